package io.logloom.alerts.rules;

import io.logloom.search.query.TimeRange;
import java.time.Duration;
import java.util.Optional;

/**
 * The time range in which a rule counts events. All times are epoch milliseconds.
 *
 * @param byArrival whether events count at their arrival times, so that late events count too
 */
public record Window(TimeRange range, boolean byArrival) {
  /** The time at which an event counts. A time in the future counts as the arrival time. */
  public long timeOf(long logged, long arrived) {
    return byArrival ? arrived : Math.min(logged, arrived);
  }

  public long first(long now) {
    return range.first(now);
  }

  public long last(long now) {
    return range.last(now);
  }

  /** The window's length, if the window simply ends now. */
  public Optional<Duration> length() {
    return Optional.ofNullable(range.length()).map(Duration::ofMillis);
  }

  /** Completes "more than 2 events …". */
  public String describe() {
    return (byArrival ? "received in " : "in ")
        + length().map(Rule::text).orElseGet(range::toString);
  }
}
