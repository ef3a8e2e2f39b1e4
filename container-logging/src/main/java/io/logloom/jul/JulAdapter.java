package io.logloom.jul;

import io.logloom.input.ChangedLevels;
import io.logloom.input.FrameworkAdapter;
import io.logloom.input.LoggedEvent;
import io.logloom.marker.Framework;
import java.util.HashMap;
import java.util.Map;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.XMLFormatter;
import org.jspecify.annotations.Nullable;

/** The adapter for {@code java.util.logging}, which does not reveal the files that it writes. */
public final class JulAdapter implements FrameworkAdapter {
  /** Only for {@code formatMessage}. A SimpleFormatter would fix its format too early on Java 8. */
  private static final Formatter MESSAGES = new XMLFormatter();

  private final Levels levels = new Levels();

  /** The JVM has only one tree of loggers, so the argument is not needed. */
  public JulAdapter(Object logger) {}

  @Override
  public Framework framework() {
    return Framework.JAVA_LOGGING;
  }

  @Override
  public boolean hasAppender() {
    return LogloomHandler.RUNNING.get() > 0;
  }

  @Override
  public @Nullable LoggedEvent take(Object logger, Object event, boolean callerData) {
    Logger link = (Logger) logger;
    // The order matters: Java creates the configured handlers when they are first asked for.
    return "".equals(link.getName()) && !isBridged(link) && !hasAppender()
        ? convert((LogRecord) event, callerData)
        : null;
  }

  @Override
  public void setLevels(Map<String, String> byLogger) {
    levels.apply(byLogger);
  }

  static LoggedEvent convert(LogRecord record, boolean callerData) {
    LoggedEvent logged =
        new LoggedEvent(
                record.getMillis(),
                levelOf(record.getLevel().intValue()),
                record.getLoggerName(),
                Thread.currentThread().getName(),
                MESSAGES.formatMessage(record))
            .thrown(record.getThrown());
    return callerData
        ? logged.caller(record.getSourceClassName(), record.getSourceMethodName(), 0)
        : logged;
  }

  /** SLF4J's and Log4j's bridges hand records to another framework, which ships them. */
  private static boolean isBridged(Logger root) {
    for (Handler handler : root.getHandlers()) {
      if (handler.getClass().getName().endsWith("BridgeHandler")) {
        return true;
      }
    }
    return false;
  }

  private static io.logloom.record.Level levelOf(int value) {
    if (value >= Level.WARNING.intValue()) {
      return value >= Level.SEVERE.intValue()
          ? io.logloom.record.Level.ERROR
          : io.logloom.record.Level.WARN;
    }
    if (value >= Level.CONFIG.intValue()) {
      return io.logloom.record.Level.INFO;
    }
    return value >= Level.FINE.intValue()
        ? io.logloom.record.Level.DEBUG
        : io.logloom.record.Level.TRACE;
  }

  private static final class Levels extends ChangedLevels<Level> {
    /** Strong references, since Java would garbage-collect a logger and lose its level. */
    private final Map<String, Logger> held = new HashMap<>();

    @Override
    protected Level parse(String level) {
      switch (level) {
        case "TRACE":
          return Level.FINEST;
        case "DEBUG":
          return Level.FINE;
        case "WARN":
          return Level.WARNING;
        case "ERROR":
        case "FATAL":
          return Level.SEVERE;
        default:
          return Level.parse(level);
      }
    }

    @Override
    protected @Nullable Level levelOf(String logger) {
      return named(logger).getLevel();
    }

    @Override
    protected void setLevel(String logger, @Nullable Level level) {
      named(logger).setLevel(level);
    }

    private Logger named(String name) {
      return held.computeIfAbsent(name.equals(ROOT) ? "" : name, Logger::getLogger);
    }
  }
}
