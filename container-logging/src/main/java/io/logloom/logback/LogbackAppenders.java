package io.logloom.logback;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.spi.AppenderAttachable;
import io.logloom.input.AppenderTree;
import io.logloom.marker.Framework;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The appenders of one Logback context. */
final class LogbackAppenders extends AppenderTree<Logger, Appender<?>> {
  LogbackAppenders(LoggerContext loggers) {
    super(Framework.LOGBACK, loggers.getLogger(Logger.ROOT_LOGGER_NAME), loggers.getLoggerList());
  }

  @Override
  protected String nameOf(Logger logger) {
    return logger.getName();
  }

  @Override
  protected boolean isAdditive(Logger logger) {
    return logger.isAdditive();
  }

  @Override
  protected Collection<Appender<?>> appendersOf(Logger logger) {
    return attachedTo(logger);
  }

  @Override
  protected Collection<Appender<?>> nestedIn(Appender<?> appender) {
    return appender instanceof AppenderAttachable
        ? attachedTo((AppenderAttachable<?>) appender)
        : Collections.emptyList();
  }

  @Override
  protected @Nullable String fileOf(Appender<?> appender) {
    return appender instanceof FileAppender && appender.isStarted()
        ? ((FileAppender<?>) appender).getFile()
        : null;
  }

  @Override
  protected boolean isLoglooms(Appender<?> appender) {
    return appender instanceof LogloomAppender;
  }

  private static List<Appender<?>> attachedTo(AppenderAttachable<?> parent) {
    List<Appender<?>> attached = new ArrayList<>();
    parent.iteratorForAppenders().forEachRemaining(attached::add);
    return attached;
  }
}
