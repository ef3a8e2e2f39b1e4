package io.logloom.core.event;

import static java.util.Comparator.comparingInt;

import io.logloom.record.StreamId;
import java.time.Duration;
import java.util.List;

/**
 * Which events are gone: those received too long ago, and those that were deleted. Readers apply it
 * at once; savers free the space afterwards.
 *
 * @param days how long events are kept where no rule applies
 */
public record Retention(int days, List<Rule> rules, List<Deletion> deletions) {
  public static final int MAX_DAYS = 36_500;

  /** Of the rules that contain a stream, the narrowest applies. */
  public record Rule(Scope scope, int days) {}

  /** Removes what was received before a moment, in epoch milliseconds. */
  public record Deletion(Scope scope, long before) {}

  public static Retention ofDays(int days) {
    return new Retention(days, List.of(), List.of());
  }

  public int daysOf(StreamId stream) {
    // Scopes that contain one stream are nested, so the narrowest has the longest name.
    return rules.stream()
        .filter(rule -> rule.scope().contains(stream))
        .max(comparingInt(rule -> rule.scope().toString().length()))
        .map(Rule::days)
        .orElse(days);
  }

  /** At the time {@code now}, the stream's events that were received before the result are gone. */
  public long cutoff(StreamId stream, long now) {
    return Math.max(deletedBefore(stream), now - Duration.ofDays(daysOf(stream)).toMillis());
  }

  public long deletedBefore(StreamId stream) {
    return deletions.stream()
        .filter(deletion -> deletion.scope().contains(stream))
        .mapToLong(Deletion::before)
        .max()
        .orElse(Long.MIN_VALUE);
  }

  /** At the time {@code now}, everything that was received before the result is gone. */
  public long earliestCutoff(long now) {
    return now
        - Duration.ofDays(rules.stream().mapToInt(Rule::days).reduce(days, Math::max)).toMillis();
  }
}
