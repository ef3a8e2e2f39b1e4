package io.logloom.core.event;

import io.logloom.record.StreamId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Which events are gone: those received too long ago, and those that were deleted. Readers apply it
 * at once; savers free the space afterwards.
 *
 * @param days how long events are kept where no rule applies
 */
public record Retention(int days, List<Rule> rules, List<Deletion> deletions) {
  public static final int MAX_DAYS = 36_500;

  /** Keeps the stored form far inside a znode's limit of a megabyte. */
  private static final int MAX_ENTRIES = 1_000;

  /** So that one team cannot use them all up. */
  private static final int MAX_ENTRIES_A_NAMESPACE = 200;

  /** By then Kafka has let go of the events, and every saver has long since purged its files. */
  private static final Duration DELETION_LIFETIME = Duration.ofDays(90);

  public Retention {
    if (Math.max(rules.size(), deletions.size()) > MAX_ENTRIES) {
      throw new IllegalArgumentException(
          "There can be at most "
              + MAX_ENTRIES
              + " retention rules, and as many recent deletions; name a namespace or an application rather than its parts");
    }
  }

  /** Of the rules that contain a stream, the narrowest applies. */
  public record Rule(Scope scope, int days) {}

  /** Removes what was received before a moment, in epoch milliseconds. */
  public record Deletion(Scope scope, long before) {}

  public static Retention ofDays(int days) {
    return new Retention(days, List.of(), List.of());
  }

  /** With the scope's events kept for these days, or without its rule if none are given. */
  public Retention withRule(Scope scope, OptionalInt keptDays) {
    List<Rule> next = new ArrayList<>(rules);
    next.removeIf(rule -> rule.scope().equals(scope));
    keptDays.ifPresent(kept -> next.add(new Rule(scope, kept)));
    checkShare(next.stream().map(Rule::scope), scope);
    return new Retention(days, next, deletions);
  }

  public Retention withDeletion(Deletion deletion) {
    List<Deletion> next = new ArrayList<>(deletions);
    next.removeIf(
        earlier ->
            (deletion.scope().contains(earlier.scope()) && earlier.before() <= deletion.before())
                || earlier.before() < deletion.before() - DELETION_LIFETIME.toMillis());
    next.add(deletion);
    checkShare(next.stream().map(Deletion::scope), deletion.scope());
    return new Retention(days, rules, next);
  }

  /** With another's rules for the scopes that have none here, and with its deletions. */
  public Retention withMissingFrom(Retention other) {
    Retention merged = this;
    for (Rule rule : other.rules) {
      if (rules.stream().noneMatch(own -> own.scope().equals(rule.scope()))) {
        merged = merged.withRule(rule.scope(), OptionalInt.of(rule.days()));
      }
    }
    for (Deletion deletion : other.deletions) {
      merged = deletions.contains(deletion) ? merged : merged.withDeletion(deletion);
    }
    return merged;
  }

  /** Whether no deletion of events received from this time on can have been forgotten. */
  public boolean hasAllDeletionsSince(long received) {
    return deletions.stream()
        .noneMatch(deletion -> received < deletion.before() - DELETION_LIFETIME.toMillis());
  }

  public int daysOf(StreamId stream) {
    return daysOf(Scope.of(stream));
  }

  /** Of the scope's streams that have no narrower rule. */
  public int daysOf(Scope scope) {
    // A search asks this for every stream, so it uses no stream of Java's.
    Rule narrowest = null;
    for (Rule rule : rules) {
      if (rule.scope().contains(scope)
          && (narrowest == null || narrowest.scope().contains(rule.scope()))) {
        narrowest = rule;
      }
    }
    return narrowest == null ? days : narrowest.days();
  }

  /** At the time {@code now}, the stream's events that were received before the result are gone. */
  public long cutoff(StreamId stream, long now) {
    return Math.max(deletedBefore(stream), now - Duration.ofDays(daysOf(stream)).toMillis());
  }

  public long deletedBefore(StreamId stream) {
    long before = Long.MIN_VALUE;
    for (Deletion deletion : deletions) {
      before = deletion.scope().contains(stream) ? Math.max(before, deletion.before()) : before;
    }
    return before;
  }

  /** At the time {@code now}, everything that was received before the result is gone. */
  public long earliestCutoff(long now) {
    int longest = rules.stream().mapToInt(Rule::days).reduce(days, Math::max);
    return now - Duration.ofDays(longest).toMillis();
  }

  /** At the time {@code now}, nothing that was received from the result on is gone. */
  public long latestCutoff(long now) {
    int shortest = rules.stream().mapToInt(Rule::days).reduce(days, Math::min);
    long expired = now - Duration.ofDays(shortest).toMillis();
    return deletions.stream().mapToLong(Deletion::before).reduce(expired, Math::max);
  }

  private static void checkShare(Stream<Scope> scopes, Scope added) {
    if (scopes.filter(scope -> scope.namespace().equals(added.namespace())).count()
        > MAX_ENTRIES_A_NAMESPACE) {
      throw new IllegalArgumentException(
          "A namespace can have at most "
              + MAX_ENTRIES_A_NAMESPACE
              + " retention rules, and as many recent deletions; name it or an application rather than their parts");
    }
  }
}
