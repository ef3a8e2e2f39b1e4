package io.logloom.logback;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.FileAppender;
import io.logloom.input.FrameworkAdapter;
import io.logloom.input.LoggedEvent;
import io.logloom.publish.Input;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One Logback context: its events, levels and files. */
public final class LogbackAdapter implements FrameworkAdapter {
  private final Logger root;
  private final LevelOverrides overrides;

  public LogbackAdapter(Object logger) {
    LoggerContext loggers = ((Logger) logger).getLoggerContext();
    root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
    overrides = new LevelOverrides(loggers, () -> true);
  }

  @Override
  public boolean hasAppender() {
    return LogloomAppender.RUNNING.get() > 0;
  }

  @Override
  public @Nullable LoggedEvent take(Object logger, Object event, boolean callerData) {
    return endsInAnAppenderOfRoot((Logger) logger)
        ? LogbackEvents.convert((ILoggingEvent) event, callerData)
        : null;
  }

  private boolean endsInAnAppenderOfRoot(Logger logger) {
    if (logger.getName().equals(Logger.ROOT_LOGGER_NAME)) {
      return true;
    } else if (logger.isAdditive()) {
      return false;
    }
    for (Iterator<Appender<ILoggingEvent>> all = logger.iteratorForAppenders(); all.hasNext(); ) {
      if (root.isAttached(all.next())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void setLevels(Map<String, String> levels) {
    overrides.set(levels);
  }

  /** An input that only lists the files, for a caller that sets the levels itself. */
  public Input filesOnly() {
    return new Input() {
      @Override
      public Collection<Path> loggedFiles() {
        return LogbackAdapter.this.loggedFiles();
      }
    };
  }

  @Override
  public Collection<Path> loggedFiles() {
    List<Path> files = new ArrayList<>();
    root.iteratorForAppenders()
        .forEachRemaining(
            appender -> {
              if (appender instanceof FileAppender && appender.isStarted()) {
                files.add(Paths.get(((FileAppender<?>) appender).getFile()));
              }
            });
    return files;
  }
}
