package io.logloom.parsers;

import io.logloom.record.Level;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What logging libraries and syslog call their levels. */
public final class LevelNames {
  private LevelNames() {}

  /** The level of this name, in any case, or null if it is none. */
  public static @Nullable Level named(String name) {
    return switch (name.strip().toUpperCase(Locale.ROOT)) {
      case "TRACE", "FINEST", "FINER", "VERBOSE" -> Level.TRACE;
      case "DEBUG", "FINE" -> Level.DEBUG;
      case "INFO", "INFORMATION", "NOTICE", "CONFIG" -> Level.INFO;
      case "WARN", "WARNING" -> Level.WARN;
      case "ERROR", "ERR", "SEVERE" -> Level.ERROR;
      case "FATAL", "CRITICAL", "CRIT", "ALERT", "EMERG", "EMERGENCY", "PANIC" -> Level.FATAL;
      default -> null;
    };
  }
}
