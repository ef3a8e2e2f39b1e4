package io.logloom.log4j1;

import io.logloom.input.AppenderOptions;
import io.logloom.input.ConsoleTap;
import io.logloom.input.Shipper;
import io.logloom.marker.Framework;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Logger;
import org.apache.log4j.helpers.LogLog;
import org.apache.log4j.spi.LoggingEvent;

/** Ships the events of Log4j 1.2 or reload4j to Logloom. It does no IO on the logging thread. */
public final class LogloomAppender extends AppenderSkeleton implements AppenderOptions {
  static final AtomicInteger RUNNING = new AtomicInteger();

  private final Shipper<LoggingEvent> shipper =
      new Shipper<>(Framework.LOG4J_1, Log4j1Adapter::convert, RUNNING, LogLog::error);
  private boolean hasAppended;

  @Override
  public void set(String option, String value) {
    shipper.set(option, value);
  }

  @Override
  public void activateOptions() {
    Logger root = Logger.getRootLogger();
    shipper.start(
        new Log4j1Adapter(root),
        () ->
            root.isAttached(this) && getThreshold() == null && getFilter() == null
                ? new Log4j1Appenders(root.getLoggerRepository()).outputs(false)
                : Collections.emptyList());
    tapConsoles();
  }

  @Override
  protected void append(LoggingEvent event) {
    if (!hasAppended) {
      hasAppended = true;
      tapConsoles(); // Those that follow this appender did not exist at its start.
    }
    shipper.ship(event);
  }

  private static void tapConsoles() {
    if (ConsoleTap.isNeeded()) {
      new Log4j1Appenders(Logger.getRootLogger().getLoggerRepository()).tapConsoles();
    }
  }

  @Override
  public void close() {
    closed = true;
    shipper.stop();
  }

  @Override
  public boolean requiresLayout() {
    return false;
  }
}
