package io.logloom.log4j2;

import io.logloom.input.ChangedLevels;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.jspecify.annotations.Nullable;

/** Overrides levels in one context. In Log4j 2, only a configured logger can have a level. */
final class ContextLevels extends ChangedLevels<Level> {
  private final LoggerContext context;

  ContextLevels(LoggerContext context) {
    this.context = context;
  }

  @Override
  protected Level parse(String level) {
    return Level.toLevel(level);
  }

  @Override
  protected @Nullable Level levelOf(String logger) {
    LoggerConfig configured = find(logger);
    return configured == null ? null : configured.getExplicitLevel();
  }

  @Override
  protected void setLevel(String logger, @Nullable Level level) {
    LoggerConfig configured = find(logger);
    if (configured == null) {
      // It is never removed. Without a level, it passes everything on to its parent.
      context.getConfiguration().addLogger(logger, new LoggerConfig(logger, level, true));
    } else {
      configured.setLevel(level);
    }
    context.updateLoggers();
  }

  private @Nullable LoggerConfig find(String logger) {
    Configuration configuration = context.getConfiguration();
    return logger.equals(ROOT)
        ? configuration.getRootLogger()
        : configuration.getLoggers().get(logger);
  }
}
