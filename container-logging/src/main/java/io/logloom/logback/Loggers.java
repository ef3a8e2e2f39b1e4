package io.logloom.logback;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.ILoggerFactory;
import org.slf4j.LoggerFactory;

/** Logback's tree of loggers. */
public final class Loggers {
  private Loggers() {}

  /** Empty if SLF4J is bound to something other than Logback. */
  public static Optional<LoggerContext> ofThisJvm() {
    ILoggerFactory factory = LoggerFactory.getILoggerFactory();
    return factory instanceof LoggerContext
        ? Optional.of((LoggerContext) factory)
        : Optional.empty();
  }

  /** The logger of this name and its ancestors, nearest first, so ending with the root. */
  public static List<Logger> lineage(LoggerContext loggers, String name) {
    List<Logger> lineage = new ArrayList<>();
    for (int end = name.length(); end > 0; end--) {
      if (end == name.length() || name.charAt(end) == '.' || name.charAt(end) == '$') {
        Logger logger = loggers.exists(name.substring(0, end));
        if (logger != null && !logger.getName().equals(Logger.ROOT_LOGGER_NAME)) {
          lineage.add(logger);
        }
      }
    }
    lineage.add(loggers.getLogger(Logger.ROOT_LOGGER_NAME));
    return lineage;
  }
}
