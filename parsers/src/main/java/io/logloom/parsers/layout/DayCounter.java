package io.logloom.parsers.layout;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * Follows a file's times of day, which have all been read as lying in its last 24 hours. Each time
 * that they start over, a day has passed.
 */
public final class DayCounter {
  /** More than the end of summer time sets a clock back. */
  private static final long BACK = Duration.ofHours(2).toNanos();

  /** A thread's late line from just before the times started over. */
  private static final long LATE = Duration.ofHours(23).toNanos();

  private final Supplier<ZoneId> zone;
  private final IntSupplier daysInFile;
  private boolean hasBegun;
  private long lastNanos;
  private int days;
  private int allDays;

  /**
   * @param daysInFile what {@link #days} is at the end of the file. It is asked once, if at all
   */
  public DayCounter(Supplier<ZoneId> zone, IntSupplier daysInFile) {
    this.zone = zone;
    this.daysInFile = daysInFile;
  }

  /** How often the times have started over so far. */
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
