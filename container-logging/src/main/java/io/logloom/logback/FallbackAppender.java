package io.logloom.logback;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggerContextListener;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.spi.AppenderAttachable;
import io.logloom.publish.OwnThreads;
import io.logloom.publish.SharedPublisher;
import java.util.Iterator;
import org.slf4j.ILoggerFactory;
import org.slf4j.LoggerFactory;

/**
 * Stays on the root logger through every reconfiguration, and ships the events that no configured
 * {@link LogloomAppender} sees. It decides for each event, because Logback 1.2 does not say when a
 * configuration is complete.
 */
public final class FallbackAppender extends UnsynchronizedAppenderBase<ILoggingEvent>
    implements LoggerContextListener {
  private final LoggerContext loggers;
  private final Logger root;
  private final SharedPublisher publisher;
  private final boolean callerData;

  private FallbackAppender(LoggerContext loggers, SharedPublisher publisher, boolean callerData) {
    this.loggers = loggers;
    this.root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
    this.publisher = publisher;
    this.callerData = callerData;
  }

  /** Does nothing if SLF4J is bound to something other than Logback. */
  public static void install(SharedPublisher publisher, boolean callerData) {
    ILoggerFactory factory = LoggerFactory.getILoggerFactory();
    if (factory instanceof LoggerContext) {
      LoggerContext loggers = (LoggerContext) factory;
      FallbackAppender appender = new FallbackAppender(loggers, publisher, callerData);
      appender.setContext(loggers);
      appender.setName("logloom-fallback");
      loggers.addListener(appender);
      appender.attach();
    }
  }

  @Override
  protected void append(ILoggingEvent event) {
    if (!OwnThreads.isCurrent() && !ships(root) && !shipsBelowRoot(event.getLoggerName())) {
      publisher.publish(new LogbackEvent(event, callerData));
    }
  }

  private boolean shipsBelowRoot(String name) {
    for (int end = name.length(); end > 0; end--) {
      if (end == name.length() || name.charAt(end) == '.' || name.charAt(end) == '$') {
        Logger logger = loggers.exists(name.substring(0, end));
        if (logger != null && ships(logger)) {
          return true;
        }
      }
    }
    return false;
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

  @Override
  public boolean isResetResistant() {
    return true;
  }

  @Override
  public void onReset(LoggerContext context) {
    attach();
  }

  @Override
  public void onStart(LoggerContext context) {}

  @Override
  public void onStop(LoggerContext context) {}

  @Override
  public void onLevelChange(Logger logger, Level level) {}
}
