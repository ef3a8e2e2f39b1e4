package io.logloom.master.quota;

import io.logloom.record.Level;
import io.logloom.record.QuotaLevel;
import java.util.Arrays;
import java.util.List;

/** The bytes that one namespace has stored in a day, by level. */
final class DayUsage {
  private final double[] byLevel = new double[Level.values().length];
  private long bytes;

  /** A summary has no bytes for each level, so each of its events counts alike. */
  void add(long partBytes, List<Long> eventsByLevel) {
    long events = eventsByLevel.stream().mapToLong(Long::longValue).sum();
    bytes += partBytes;
    for (int level = 0; level < byLevel.length; level++) {
      byLevel[level] += (double) partBytes * eventsByLevel.get(level) / events;
    }
  }

  long bytes() {
    return bytes;
  }

  /**
   * Past the quota, each higher level has a share of its own, so that a flood of DEBUG does not
   * cost the errors. The shares add up to one more quota.
   */
  QuotaLevel levelUnder(long quota) {
    if (bytes < quota) {
      return QuotaLevel.ALL;
    } else if (from(Level.ERROR) >= quota / 4.0) {
      return QuotaLevel.NONE;
    } else if (from(Level.WARN) >= quota / 4.0) {
      return QuotaLevel.ERROR;
    }
    return from(Level.INFO) >= quota / 2.0 ? QuotaLevel.WARN : QuotaLevel.INFO;
  }

  private double from(Level least) {
    return Arrays.stream(byLevel, least.ordinal(), byLevel.length).sum();
  }
}
