package io.logloom.core.event;

import java.time.Duration;
import java.time.Instant;

/**
 * Decides which event times can be trusted. An event is <em>misdated</em> if its time is well after
 * its receipt, or comes from a clock that was never set. It is stored unchanged, but reads use its
 * time of receipt. All times are epoch milliseconds.
 */
public final class EventTimes {
  /** As much as Kerberos lets clocks differ. */
  public static final long MAX_AHEAD = Duration.ofMinutes(5).toMillis();

  /** A clock that was never set counts from 1970, and so does a time in too large a unit. */
  public static final long EARLIEST = Instant.parse("1980-01-01T00:00:00Z").toEpochMilli();

  private EventTimes() {}

  /** The time by which reads order, select and count an event. */
  public static long of(long claimed, long received) {
    return claimed > received + MAX_AHEAD || (claimed < EARLIEST && received >= EARLIEST)
        ? received
        : claimed;
  }

  /** Whether no event that has been received by {@code now} can be put in this range. */
  public static boolean isImpossible(long first, long last, long now) {
    return first > now + MAX_AHEAD || last < EARLIEST;
  }
}
