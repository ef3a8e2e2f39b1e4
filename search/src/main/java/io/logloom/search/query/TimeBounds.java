package io.logloom.search.query;

import static io.logloom.core.event.EventTimes.EARLIEST;
import static io.logloom.core.event.EventTimes.MAX_AHEAD;

import io.logloom.core.event.EventBatch;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.parquet.StreamSummary;
import java.util.List;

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

  /** Of at least one summary. */
  public static TimeBounds of(List<StreamSummary> summaries) {
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    boolean exact = true;
    for (StreamSummary summary : summaries) {
      TimeBounds times = of(summary);
      first = Math.min(first, times.first);
      last = Math.max(last, times.last);
      exact &= times.exact;
    }
    return new TimeBounds(first, last, exact);
  }

  /** {@code date} is the day of receipt, under which the manifest has it. */
  public static TimeBounds of(String date, Manifest.Day day) {
    return of(day.firstTime(), day.lastTime(), Layout.startOf(date), Layout.endOf(date));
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
}
