package io.logloom.master.cluster.programs;

import io.logloom.coordination.levels.LoggerLevel;
import io.logloom.coordination.levels.Threshold;
import java.util.List;

/**
 * CDAP's names for the levels of a launch, in preferences and in a program's arguments. Bad text is
 * an {@link IllegalArgumentException}.
 */
public final class LevelKeys {
  private static final String ROOT_KEY = "system.log.level";
  private static final String LOGGER_PREFIX = ROOT_KEY + ".";

  private LevelKeys() {}

  static String keyOf(String logger) {
    return logger.equals(LoggerLevel.ROOT) ? ROOT_KEY : LOGGER_PREFIX + logger;
  }

  public static String loggerOf(String key) {
    if (!isKey(key)) {
      throw new IllegalArgumentException(
          "A preference is %s or %sLOGGER, got '%s'".formatted(ROOT_KEY, LOGGER_PREFIX, key));
    }
    return key.equals(ROOT_KEY)
        ? LoggerLevel.ROOT
        : LoggerLevel.loggerName(key.substring(LOGGER_PREFIX.length()));
  }

  /** Reads {@code KEY=LEVEL}. */
  public static LoggerLevel parse(String assignment) {
    String[] parts = assignment.split("=", 2);
    if (parts.length < 2) {
      throw new IllegalArgumentException(
          "Expected KEY=LEVEL, as in %s=DEBUG, got '%s'".formatted(ROOT_KEY, assignment));
    }
    return new LoggerLevel(loggerOf(parts[0]), Threshold.parse(parts[1]));
  }

  /** The levels among a program's arguments, as {@code KEY=LEVEL} or {@code --KEY=LEVEL}. */
  static List<LoggerLevel> among(List<String> arguments) {
    return arguments.stream()
        .map(argument -> argument.replaceFirst("^--", ""))
        .filter(text -> text.contains("=") && isKey(text.substring(0, text.indexOf('='))))
        .map(LevelKeys::parse)
        .toList();
  }

  private static boolean isKey(String text) {
    return text.equals(ROOT_KEY) || text.startsWith(LOGGER_PREFIX);
  }
}
