package io.logloom.logback;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.spi.AppenderAttachable;
import io.logloom.marker.Framework;
import io.logloom.publish.PublisherThreads;
import io.logloom.publish.SharedPublisher;
import java.util.Iterator;
import java.util.function.Predicate;

/**
 * Stays on the root logger through every reconfiguration, and ships the events that no configured
 * {@link LogloomAppender} sees. It decides for each event, because Logback 1.2 does not say when a
 * configuration is complete.
 */
public final class FallbackAppender extends UnsynchronizedAppenderBase<ILoggingEvent> {
  private final LoggerContext loggers;
  private final Logger root;
  private final SharedPublisher publisher;
  private final boolean callerData;
  private final Predicate<ILoggingEvent> wanted;
  private final ReattachingListener attachment;

  /** {@code wanted} is asked on the thread that logs. */
  public FallbackAppender(
      LoggerContext loggers,
      SharedPublisher publisher,
      boolean callerData,
      Predicate<ILoggingEvent> wanted) {
    this.loggers = loggers;
    this.root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
    this.publisher = publisher;
    this.callerData = callerData;
    this.wanted = wanted;
    this.attachment =
        new ReattachingListener(loggers, this::attach, () -> root.detachAppender(this));
    setContext(loggers);
    setName("logloom-fallback");
  }

  public void install() {
    attachment.begin();
  }

  public void uninstall() {
    attachment.end();
  }

  @Override
  protected void append(ILoggingEvent event) {
    if (!PublisherThreads.isCurrent() && wanted.test(event) && !isShipped(event.getLoggerName())) {
      LogbackAdapter.convert(event, callerData).addTo(publisher, Framework.LOGBACK);
      publisher.flushIfExiting();
    }
  }

  private boolean isShipped(String logger) {
    // Check the root first, since the appender is usually there.
    return ships(root)
        || Loggers.lineage(loggers, logger).stream().anyMatch(FallbackAppender::ships);
  }

  private static boolean ships(AppenderAttachable<?> parent) {
    for (Iterator<? extends Appender<?>> all = parent.iteratorForAppenders(); all.hasNext(); ) {
      Appender<?> appender = all.next();
      boolean leadsToLogloom =
          appender instanceof LogloomAppender
              || (appender instanceof AppenderAttachable
                  && ships((AppenderAttachable<?>) appender));
      if (leadsToLogloom && appender.isStarted()) {
        return true;
      }
    }
    return false;
  }

  private void attach() {
    start();
    root.addAppender(this);
  }
}
