package io.logloom.store.counts;

import io.logloom.store.layout.Layout;
import java.time.Duration;

/** The lengths of time that counts are added up over, from fine to coarse. */
public enum Resolution {
  SECOND(1, Duration.ofHours(2), Layout.Kind.SECONDS),
  MINUTE(60, Duration.ofDays(30), Layout.Kind.MINUTES),
  HOUR(3_600, Duration.ofDays(30), Layout.Kind.HOURS),
  /** All time, with the length that CDAP gives it. */
  TOTAL(Integer.MAX_VALUE, Duration.ofSeconds(Long.MAX_VALUE), Layout.Kind.TOTALS);

  private final int seconds;
  private final Duration kept;
  private final Layout.Kind kind;

  Resolution(int seconds, Duration kept, Layout.Kind kind) {
    this.seconds = seconds;
    this.kept = kept;
    this.kind = kind;
  }

  public int seconds() {
    return seconds;
  }

  public Layout.Kind kind() {
    return kind;
  }

  /** The start of the interval that an epoch second falls in. */
  public long floor(long second) {
    return this == TOTAL ? 0 : second - Math.floorMod(second, seconds);
  }

  /** The start of the earliest interval that is still kept at the epoch second {@code now}. */
  public long keptFrom(long now) {
    return floor(now - kept.toSeconds());
  }
}
