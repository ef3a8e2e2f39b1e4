package io.logloom.search.query;

import static io.logloom.core.event.EventTimes.EARLIEST;
import static io.logloom.core.event.EventTimes.MAX_AHEAD;

import io.logloom.core.event.EventBatch;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.parquet.StreamSummary;
import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * The time range of some stored events by {@link EventBatch#timeOf}, derived from the range of
 * their claimed times, which is all that the store knows. Both ends are included.
 *
 * @param exact no event is misdated, so each end is an event's time
 */
public record TimeBounds(long first, long last, boolean exact) {
  public static TimeBounds of(StreamSummary summary) {
    return of(
        summary.firstTime(), summary.lastTime(), summary.firstReceived(), summary.lastReceived());
  }

  /** {@code date} is the day of receipt, under which the manifest has it. */
  public static TimeBounds of(String date, Manifest.Day day) {
    LocalDate receipt = LocalDate.parse(date);
    return of(day.firstTime(), day.lastTime(), startOf(receipt), startOf(receipt.plusDays(1)) - 1);
  }

  private static TimeBounds of(long first, long last, long firstReceived, long lastReceived) {
    boolean early = first < EARLIEST && lastReceived >= EARLIEST;
    if (!early && last <= firstReceived + MAX_AHEAD) {
      return new TimeBounds(first, last, true);
    }
    long believed = Math.min(last, lastReceived + MAX_AHEAD);
    return new TimeBounds(
        Math.min(first, firstReceived), early ? Math.max(believed, lastReceived) : believed, false);
  }

  private static long startOf(LocalDate day) {
    return day.atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
  }
}
