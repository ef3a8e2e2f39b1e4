package io.logloom.coordination.levels;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A level for one logger and those below it. Bad text is an {@link IllegalArgumentException}. */
public record LoggerLevel(String logger, Threshold level) {
  public static final String ROOT = "ROOT";

  private static final int MAX_NAME_LENGTH = 200;

  public LoggerLevel {
    logger = loggerName(logger);
  }

  /** Reads {@code LOGGER=LEVEL}, or the root logger's {@code LEVEL}. */
  public static LoggerLevel parse(String text) {
    int equals = text.lastIndexOf('=');
    return new LoggerLevel(
        equals < 0 ? ROOT : text.substring(0, equals), Threshold.parse(text.substring(equals + 1)));
  }

  /** The name as Logloom keeps it. */
  public static String loggerName(String text) {
    if (!text.matches("[^\\s\\p{Cntrl}=*]{1," + MAX_NAME_LENGTH + "}") || text.endsWith(".")) {
      throw new IllegalArgumentException(
          ("A logger is ROOT, or a name like com.shop of up to %d characters, which covers the"
                  + " loggers below it; got '%.300s'")
              .formatted(MAX_NAME_LENGTH, text));
    }
    return text.equalsIgnoreCase(ROOT) ? ROOT : text;
  }

  /** The last level of each logger, in the order of their names. */
  public static Map<String, Threshold> byLogger(List<LoggerLevel> levels) {
    return levels.stream()
        .collect(
            toMap(LoggerLevel::logger, LoggerLevel::level, (first, last) -> last, TreeMap::new));
  }
}
