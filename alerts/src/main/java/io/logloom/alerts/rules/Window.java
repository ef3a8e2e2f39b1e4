package io.logloom.alerts.rules;

import io.logloom.search.query.TimeRange;
import java.time.Duration;
import java.util.Optional;

/** The time range in which a rule counts events. All times are epoch milliseconds. */
public sealed interface Window {
  /** The time at which an event counts. */
  long timeOf(long logged, long arrived);

  long first(long now);

  long last(long now);

  /** The window's length, if the window simply ends now. */
  Optional<Duration> length();

  /** Completes "more than 2 events …". */
  String describe();

  /** Counts events by their arrival time, so late events count too. */
  record OfArrival(Duration span) implements Window {
    @Override
    public long timeOf(long logged, long arrived) {
      return arrived;
    }

    @Override
    public long first(long now) {
      return now - span.toMillis();
    }

    @Override
    public long last(long now) {
      return now;
    }

    @Override
    public Optional<Duration> length() {
      return Optional.of(span);
    }

    @Override
    public String describe() {
      return "received in " + Rule.text(span);
    }
  }

  /** Counts events by their own times. A time in the future counts as the arrival time. */
  record OfQuery(TimeRange range) implements Window {
    @Override
    public long timeOf(long logged, long arrived) {
      return Math.min(logged, arrived);
    }

    @Override
    public long first(long now) {
      return range.first(now);
    }

    @Override
    public long last(long now) {
      return range.last(now);
    }

    @Override
    public Optional<Duration> length() {
      return Optional.ofNullable(range.length()).map(Duration::ofMillis);
    }

    @Override
    public String describe() {
      return "in " + length().map(Rule::text).orElseGet(range::toString);
    }
  }
}
