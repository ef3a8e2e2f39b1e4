package io.logloom.logback;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import io.logloom.input.AppenderOptions;
import io.logloom.input.ConsoleTap;
import io.logloom.input.Shipper;
import io.logloom.marker.Framework;
import io.logloom.publish.Input;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Ships Logback's events to Logloom. It does no IO on the logging thread, so it needs no {@code
 * AsyncAppender} around it.
 */
public final class LogloomAppender extends UnsynchronizedAppenderBase<ILoggingEvent>
    implements AppenderOptions {
  static final AtomicInteger RUNNING = new AtomicInteger();

  private final Shipper<ILoggingEvent> shipper =
      new Shipper<>(Framework.LOGBACK, LogbackAdapter::convert, RUNNING, this::addError);

  @Override
  public void set(String option, String value) {
    shipper.set(option, value);
  }

  @Override
  public void start() {
    boolean hasStarted;
    if (context instanceof LoggerContext) {
      Logger root = ((LoggerContext) context).getLogger(Logger.ROOT_LOGGER_NAME);
      hasStarted =
          shipper.start(
              new LogbackAdapter(root),
              () ->
                  root.isAttached(this) && getCopyOfAttachedFiltersList().isEmpty()
                      ? new LogbackAppenders(root.getLoggerContext()).outputs(false)
                      : Collections.emptyList());
      if (ConsoleTap.isNeeded()) {
        LogbackAppenders.tapConsolesLater(root.getLoggerContext());
      }
    } else {
      hasStarted = shipper.start(new Input() {}, Collections::emptyList);
    }
    if (hasStarted) {
      super.start();
    }
  }

  @Override
  public void stop() {
    super.stop();
    shipper.stop();
  }

  @Override
  protected void append(ILoggingEvent event) {
    shipper.ship(event);
  }
}
