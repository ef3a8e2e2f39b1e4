package io.logloom.parsers.layout;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * Assigns days to a file's times that have no date. They are first parsed as lying in the file's
 * last 24 hours. Each time that they jump back, a day has passed.
 */
public final class DayCounter {
  /** A jump back must be larger than the one at the end of summer time. */
  private static final long BACK = Duration.ofHours(2).toNanos();

  /** A larger jump forward is a late line from the day before. */
  private static final long LATE = Duration.ofHours(23).toNanos();

  private final Supplier<ZoneId> zone;
  private final IntSupplier daysInFile;
  private boolean hasBegun;
  private long lastNanos;
  private int days;
  private int allDays;

  /**
   * @param daysInFile the value of {@link #days} at the end of the file; called at most once
   */
  public DayCounter(Supplier<ZoneId> zone, IntSupplier daysInFile) {
    this.zone = zone;
    this.daysInFile = daysInFile;
  }

  /** How many days have passed so far. */
  public int days() {
    return days;
  }

  /** Moves the next time back to its own day. */
  long place(long epochNanos) {
    if (!hasBegun) {
      hasBegun = true;
      allDays = daysInFile.getAsInt();
    } else if (lastNanos - epochNanos > BACK) {
      days++;
    } else if (epochNanos - lastNanos > LATE && days > 0) {
      days--;
    }
    lastNanos = epochNanos;
    if (days >= allDays) {
      return epochNanos;
    }
    Instant time =
        Instant.EPOCH
            .plusNanos(epochNanos)
            .atZone(zone.get())
            .minusDays(allDays - days)
            .toInstant();
    return Math.max(0, TimeUnit.SECONDS.toNanos(time.getEpochSecond()) + time.getNano());
  }
}
