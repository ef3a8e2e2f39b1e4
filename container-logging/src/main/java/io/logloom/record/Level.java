package io.logloom.record;

/** How severe an event is, from least to most. */
public enum Level {
  TRACE(1),
  DEBUG(5),
  INFO(9),
  WARN(13),
  ERROR(17),
  FATAL(21);

  private static final Level[] ALL = values();
  private static final int SEVERITIES_PER_LEVEL = 4;

  private final int severity;

  Level(int severity) {
    this.severity = severity;
  }

  /** This level as an OTLP severity number. */
  public int severity() {
    return severity;
  }

  /** The level of an OTLP severity number. One that OTLP does not define counts as INFO. */
  public static Level ofSeverity(int severity) {
    boolean defined = severity >= 1 && severity <= ALL.length * SEVERITIES_PER_LEVEL;
    return defined ? ALL[(severity - 1) / SEVERITIES_PER_LEVEL] : INFO;
  }
}
