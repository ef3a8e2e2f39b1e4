package io.logloom.log4j1;

import io.logloom.input.AppenderTree;
import io.logloom.marker.Framework;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.apache.log4j.Appender;
import org.apache.log4j.FileAppender;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.AppenderAttachable;
import org.apache.log4j.spi.LoggerRepository;
import org.jspecify.annotations.Nullable;

/** The appenders of one hierarchy of Log4j 1's loggers. */
final class Log4j1Appenders extends AppenderTree<Logger, Appender> {
  Log4j1Appenders(LoggerRepository loggers) {
    super(
        Framework.LOG4J_1,
        loggers.getRootLogger(),
        listOf(loggers.getCurrentLoggers(), Logger.class));
  }

  @Override
  protected String nameOf(Logger logger) {
    return logger.getName();
  }

  @Override
  protected boolean isAdditive(Logger logger) {
    return logger.getAdditivity();
  }

  @Override
  protected Collection<Appender> appendersOf(Logger logger) {
    return listOf(logger.getAllAppenders(), Appender.class);
  }

  @Override
  protected Collection<Appender> nestedIn(Appender appender) {
    return appender instanceof AppenderAttachable
        ? listOf(((AppenderAttachable) appender).getAllAppenders(), Appender.class)
        : Collections.emptyList();
  }

  @Override
  protected @Nullable String fileOf(Appender appender) {
    return appender instanceof FileAppender ? ((FileAppender) appender).getFile() : null;
  }

  @Override
  protected boolean isLoglooms(Appender appender) {
    return appender instanceof LogloomAppender;
  }

  @SuppressWarnings("JdkObsolete") // Log4j offers nothing else.
  private static <T> List<T> listOf(@Nullable Enumeration<?> all, Class<T> type) {
    List<T> list = new ArrayList<>();
    while (all != null && all.hasMoreElements()) {
      list.add(type.cast(all.nextElement()));
    }
    return list;
  }
}
