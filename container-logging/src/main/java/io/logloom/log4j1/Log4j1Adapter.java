package io.logloom.log4j1;

import io.logloom.input.ChangedLevels;
import io.logloom.input.FrameworkAdapter;
import io.logloom.input.LoggedEvent;
import io.logloom.marker.Framework;
import io.logloom.marker.ShippedOutput;
import io.logloom.record.Level;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.log4j.Appender;
import org.apache.log4j.Category;
import org.apache.log4j.Logger;
import org.apache.log4j.Priority;
import org.apache.log4j.spi.LocationInfo;
import org.apache.log4j.spi.LoggerRepository;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.spi.ThrowableInformation;
import org.jspecify.annotations.Nullable;

/** One hierarchy of Log4j 1's loggers: its events, levels and files. */
public final class Log4j1Adapter implements FrameworkAdapter {
  private final LoggerRepository loggers;
  private final Map<String, Logger> found = new ConcurrentHashMap<>();
  private final Levels levels = new Levels();

  public Log4j1Adapter(Object logger) {
    loggers = ((Category) logger).getLoggerRepository();
  }

  @Override
  public Framework framework() {
    return Framework.LOG4J_1;
  }

  @Override
  public boolean hasAppender() {
    return LogloomAppender.RUNNING.get() > 0;
  }

  /** Log4j 1 calls once for an event, before it walks up to the root. */
  @Override
  public @Nullable LoggedEvent take(Object logger, Object event, boolean callerData) {
    for (Category link = (Category) logger; link.getParent() != null; link = link.getParent()) {
      if (!link.getAdditivity()) {
        return sharesAnAppenderWithRoot(link) ? convert((LoggingEvent) event, callerData) : null;
      }
    }
    return convert((LoggingEvent) event, callerData);
  }

  private boolean sharesAnAppenderWithRoot(Category logger) {
    Enumeration<?> appenders = logger.getAllAppenders();
    return Collections.list(appenders).stream()
        .anyMatch(appender -> loggers.getRootLogger().isAttached((Appender) appender));
  }

  @Override
  public void setLevels(Map<String, String> byLogger) {
    // Look the loggers up before taking our lock. Log4j holds its own lock when it closes our
    // appender and calls this, so the other order could deadlock.
    byLogger.keySet().forEach(this::named);
    levels.apply(byLogger);
  }

  @Override
  public List<ShippedOutput> outputs() {
    return new Log4j1Appenders(loggers).outputs(true);
  }

  static LoggedEvent convert(LoggingEvent event, boolean callerData) {
    LoggedEvent logged =
        new LoggedEvent(
                event.getTimeStamp(),
                levelOf(event.getLevel().toInt()),
                event.getLoggerName(),
                event.getThreadName(),
                event.getRenderedMessage())
            .fields(event.getProperties());
    if (event.getNDC() != null) {
      logged.field("ndc", event.getNDC());
    }
    ThrowableInformation thrown = event.getThrowableInformation();
    if (thrown != null && thrown.getThrowable() != null) {
      logged.thrown(thrown.getThrowable());
    } else if (thrown != null) {
      logged.trace(String.join("\n", thrown.getThrowableStrRep()));
    }
    if (callerData) {
      LocationInfo call = event.getLocationInformation();
      String line = call.getLineNumber();
      logged.caller(
          call.getClassName(),
          call.getMethodName(),
          line.matches("\\d+") ? Integer.parseInt(line) : 0);
    }
    return logged;
  }

  private Logger named(String name) {
    return name.equals(ChangedLevels.ROOT)
        ? loggers.getRootLogger()
        : found.computeIfAbsent(name, loggers::getLogger);
  }

  private static Level levelOf(int log4j) {
    if (log4j >= Priority.ERROR_INT) {
      return log4j >= Priority.FATAL_INT ? Level.FATAL : Level.ERROR;
    }
    if (log4j >= Priority.INFO_INT) {
      return log4j >= Priority.WARN_INT ? Level.WARN : Level.INFO;
    }
    return log4j >= Priority.DEBUG_INT ? Level.DEBUG : Level.TRACE;
  }

  private final class Levels extends ChangedLevels<org.apache.log4j.Level> {
    @Override
    protected org.apache.log4j.Level parse(String level) {
      return org.apache.log4j.Level.toLevel(level);
    }

    @Override
    protected org.apache.log4j.@Nullable Level levelOf(String logger) {
      return named(logger).getLevel();
    }

    @Override
    protected void setLevel(String logger, org.apache.log4j.@Nullable Level level) {
      named(logger).setLevel(level);
    }
  }
}
