package io.logloom.log4j2;

import io.logloom.input.AppenderTree;
import io.logloom.input.ConsoleTap;
import io.logloom.marker.Framework;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.appender.AsyncAppender;
import org.apache.logging.log4j.core.appender.ConsoleAppender;
import org.apache.logging.log4j.core.appender.FileAppender;
import org.apache.logging.log4j.core.appender.OutputStreamManager;
import org.apache.logging.log4j.core.appender.RandomAccessFileAppender;
import org.apache.logging.log4j.core.appender.RollingFileAppender;
import org.apache.logging.log4j.core.appender.RollingRandomAccessFileAppender;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.jspecify.annotations.Nullable;

/** The appenders of one configuration of Log4j 2. */
final class Log4j2Appenders extends AppenderTree<LoggerConfig, Appender> {
  private final Configuration configuration;

  Log4j2Appenders(Configuration configuration) {
    super(Framework.LOG4J_2, configuration.getRootLogger(), configuration.getLoggers().values());
    this.configuration = configuration;
  }

  @Override
  protected String nameOf(LoggerConfig logger) {
    return logger.getName();
  }

  @Override
  protected boolean isAdditive(LoggerConfig logger) {
    return logger.isAdditive();
  }

  @Override
  protected Collection<Appender> appendersOf(LoggerConfig logger) {
    return logger.getAppenders().values();
  }

  @Override
  protected Collection<Appender> nestedIn(Appender appender) {
    List<Appender> nested = new ArrayList<>();
    if (appender instanceof AsyncAppender) {
      for (String name : ((AsyncAppender) appender).getAppenderRefStrings()) {
        Appender found = configuration.getAppender(name);
        if (found != null) {
          nested.add(found);
        }
      }
    }
    return nested;
  }

  @Override
  protected @Nullable String fileOf(Appender appender) {
    if (appender instanceof FileAppender) {
      return ((FileAppender) appender).getFileName();
    } else if (appender instanceof RollingFileAppender) {
      return ((RollingFileAppender) appender).getFileName();
    } else if (appender instanceof RandomAccessFileAppender) {
      return ((RandomAccessFileAppender) appender).getFileName();
    } else if (appender instanceof RollingRandomAccessFileAppender) {
      return ((RollingRandomAccessFileAppender) appender).getFileName();
    }
    return null;
  }

  @Override
  protected boolean isLoglooms(Appender appender) {
    return appender instanceof LogloomAppender;
  }

  @Override
  protected @Nullable Object targetOf(Appender appender) {
    return appender instanceof ConsoleAppender ? ((ConsoleAppender) appender).getTarget() : null;
  }

  @Override
  protected void tap(Appender console, Path file) throws ReflectiveOperationException {
    OutputStreamManager manager = ((ConsoleAppender) console).getManager();
    ConsoleTap.insert(OutputStreamManager.class, manager, file, Framework.LOG4J_2);
  }
}
