package io.logloom.record;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least level that a namespace still takes under its daily quota. */
public enum QuotaLevel {
  ALL(Level.TRACE.severity()),
  INFO(Level.INFO.severity()),
  WARN(Level.WARN.severity()),
  ERROR(Level.ERROR.severity()),
  NONE(Integer.MAX_VALUE);

  /** Its key among the log levels that a JVM is given. No logger's name there has a space. */
  public static final String KEY = "daily quota";

  private final int leastSeverity;

  QuotaLevel(int leastSeverity) {
    this.leastSeverity = leastSeverity;
  }

  /** The one of this name. Without one, or with a later master's, nothing is dropped. */
  public static QuotaLevel named(@Nullable String name) {
    return name == null
        ? ALL
        : Arrays.stream(values()).filter(each -> each.name().equals(name)).findAny().orElse(ALL);
  }

  public boolean takes(Level level) {
    return level.severity() >= leastSeverity;
  }

  /** Completes "The namespace takes …". */
  public String inWords() {
    return this == ALL ? "all levels" : this == NONE ? "nothing" : name() + " and above";
  }
}
