package io.logloom.logback;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.spi.AppenderAttachable;
import ch.qos.logback.core.spi.FilterReply;
import io.logloom.input.AppenderTree;
import io.logloom.input.ConsoleTap;
import io.logloom.marker.Framework;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;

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

  @Override
  protected @Nullable Object targetOf(Appender<?> appender) {
    return appender instanceof ConsoleAppender ? ((ConsoleAppender<?>) appender).getTarget() : null;
  }

  @Override
  protected void tap(Appender<?> console, Path file) throws ReflectiveOperationException {
    ConsoleTap.insert(OutputStreamAppender.class, console, file, Framework.LOGBACK);
  }

  /** Taps the consoles at the next logging call, since the root logger gets its appenders last. */
  static void tapConsolesLater(LoggerContext loggers) {
    loggers.addTurboFilter(
        new TurboFilter() {
          @Override
          public FilterReply decide(
              Marker marker,
              Logger logger,
              Level level,
              String format,
              Object[] arguments,
              Throwable thrown) {
            if (loggers.getLogger(Logger.ROOT_LOGGER_NAME).iteratorForAppenders().hasNext()
                && loggers.getTurboFilterList().remove(this)) {
              new LogbackAppenders(loggers).tapConsoles();
            }
            return FilterReply.NEUTRAL;
          }
        });
  }

  private static List<Appender<?>> attachedTo(AppenderAttachable<?> parent) {
    List<Appender<?>> attached = new ArrayList<>();
    parent.iteratorForAppenders().forEachRemaining(attached::add);
    return attached;
  }
}
