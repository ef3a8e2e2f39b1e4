package io.logloom.logback;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;

/**
 * Overrides Logback's configured levels, as if the levels had been set on the loggers.
 *
 * <p>The loggers themselves are never changed. So there is nothing to restore, and a configuration
 * that is loaded meanwhile applies once an override is removed. Without overrides this filter is
 * not attached, and costs nothing.
 */
public final class LevelOverrides extends TurboFilter {
  private final LoggerContext loggers;
  private final BooleanSupplier appliesToThread;
  private final ReattachingListener attachment;
  private volatile Rules rules = new Rules(Collections.emptyMap());

  public LevelOverrides(LoggerContext loggers, BooleanSupplier appliesToThread) {
    this.loggers = loggers;
    this.appliesToThread = appliesToThread;
    this.attachment =
        new ReattachingListener(
            loggers,
            () -> loggers.getTurboFilterList().add(0, this),
            () -> loggers.getTurboFilterList().remove(this));
  }

  /** Replaces all overrides. The map goes from logger name, or {@code ROOT}, to level name. */
  public synchronized void set(Map<String, String> levels) {
    boolean attached = !rules.levels.isEmpty();
    rules = new Rules(levels);
    if (!attached && !levels.isEmpty()) {
      attachment.begin();
    } else if (attached && levels.isEmpty()) {
      attachment.end();
    }
  }

  @Override
  public FilterReply decide(
      @Nullable Marker marker,
      Logger logger,
      @Nullable Level level,
      @Nullable String format,
      Object @Nullable [] parameters,
      @Nullable Throwable throwable) {
    Level threshold = rules.of(logger).threshold();
    if (threshold == null || level == null || !appliesToThread.getAsBoolean()) {
      return FilterReply.NEUTRAL;
    }
    // Our reply ends the filter chain, so ask the program's own filters first: they outrank levels.
    for (TurboFilter filter : loggers.getTurboFilterList()) {
      FilterReply reply =
          filter instanceof LevelOverrides
              ? FilterReply.NEUTRAL
              : filter.decide(marker, logger, level, format, parameters, throwable);
      if (reply != FilterReply.NEUTRAL) {
        return reply;
      }
    }
    return level.isGreaterOrEqual(threshold) ? FilterReply.ACCEPT : FilterReply.DENY;
  }

  /** One set of overrides, with a cache of the rule for each logger. */
  private final class Rules {
    private final Map<String, Level> levels = new HashMap<>();
    private final Map<Logger, Rule> byLogger = new ConcurrentHashMap<>();

    Rules(Map<String, String> names) {
      // Logback has no FATAL, and bridges log such events as errors.
      names.forEach((logger, name) -> levels.put(logger, Level.toLevel(name, Level.ERROR)));
    }

    Rule of(Logger logger) {
      Rule known = byLogger.get(logger);
      return known != null ? known : byLogger.computeIfAbsent(logger, this::find);
    }

    private Rule find(Logger logger) {
      List<Logger> nearer = new ArrayList<>();
      for (Logger ancestor : Loggers.lineage(loggers, logger.getName())) {
        Level level = levels.get(ancestor.getName());
        if (level != null) {
          return new Rule(level, nearer);
        }
        nearer.add(ancestor);
      }
      return new Rule(null, Collections.emptyList());
    }
  }

  /** A logger's nearest override. It does not apply if a nearer logger has a configured level. */
  private static final class Rule {
    private final @Nullable Level level;
    private final Logger[] nearer;

    Rule(@Nullable Level level, List<Logger> nearer) {
      this.level = level;
      this.nearer = nearer.toArray(new Logger[0]);
    }

    @Nullable Level threshold() {
      for (Logger logger : nearer) {
        if (logger.getLevel() != null) {
          return null;
        }
      }
      return level;
    }
  }
}
