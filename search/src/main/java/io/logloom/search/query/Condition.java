package io.logloom.search.query;

import com.google.common.collect.RangeSet;
import io.logloom.core.column.IntColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.record.Level;
import io.logloom.store.parquet.StreamSummary;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What an event must satisfy. Its prefilters may give false positives, but never false negatives.
 */
public interface Condition {
  Condition ALWAYS = allOf(List.of());
  Condition NEVER = anyOf(List.of());

  /** What {@link #on} may give when it sees at once that no row passes. */
  IntPredicate NO_ROW = row -> false;

  /** A test of the rows that this batch has now, for one thread. */
  IntPredicate on(EventBatch batch);

  /** The parts of a batch that the test reads. */
  default Set<Part> needs() {
    return Part.ALL;
  }

  /** For how many of the summarised events it holds. */
  default MatchCount matchCount(StreamSummary summary) {
    return MatchCount.SOME;
  }

  /**
   * With each of its parts that is no combination of others replaced. If that decides it, the
   * result is {@link #ALWAYS} or {@link #NEVER} itself.
   */
  default Condition simplified(UnaryOperator<Condition> leaves) {
    return leaves.apply(this);
  }

  /** For events that these summaries cover, of which there is at least one. */
  default Condition given(List<StreamSummary> summaries) {
    return simplified(
        leaf -> {
          MatchCount first = leaf.matchCount(summaries.get(0));
          for (int i = 1; i < summaries.size() && first != MatchCount.SOME; i++) {
            first = leaf.matchCount(summaries.get(i)) == first ? first : MatchCount.SOME;
          }
          return switch (first) {
            case ALL -> ALWAYS;
            case NONE -> NEVER;
            case SOME -> leaf;
          };
        });
  }

  /** Conditions that together are this one, so that the cheap ones can be tested first. */
  default Stream<Condition> steps() {
    return Stream.of(this);
  }

  /** Adds the places in an event's message or throwable that it looks for. */
  default void mark(Part part, String text, RangeSet<Integer> marks) {}

  static Condition allOf(List<Condition> parts) {
    return new BooleanCondition(parts, false);
  }

  static Condition anyOf(List<Condition> parts) {
    return new BooleanCondition(parts, true);
  }

  static Condition not(Condition part) {
    return new NotCondition(part);
  }

  /** A condition that word indexes say nothing about. */
  static Condition of(
      Set<Part> needs,
      Function<StreamSummary, MatchCount> matchCounts,
      Function<EventBatch, IntPredicate> rows) {
    return new Condition() {
      @Override
      public IntPredicate on(EventBatch batch) {
        return rows.apply(batch);
      }

      @Override
      public Set<Part> needs() {
        return needs;
      }

      @Override
      public MatchCount matchCount(StreamSummary summary) {
        return matchCounts.apply(summary);
      }
    };
  }

  /** A test of rows by their ids, which tests each of the ids below {@code count} once. */
  static IntPredicate byId(IntColumn ids, int count, IntPredicate test) {
    BitSet passed = new BitSet();
    IntStream.range(0, count).filter(test).forEach(passed::set);
    return passed.isEmpty() ? NO_ROW : row -> passed.get(ids.get(row));
  }

  /** Events that reads put from {@code first} to {@code last}, both included. */
  static Condition loggedIn(long first, long last) {
    return of(
        Set.of(Part.TIME),
        summary -> {
          TimeBounds times = TimeBounds.of(summary);
          return MatchCount.ofSpan(times.first(), times.last(), first, last);
        },
        batch -> row -> first <= batch.timeOf(row) && batch.timeOf(row) <= last);
  }

  /** Events that reads put at one of these times, which ascend. */
  static Condition loggedAt(long[] times) {
    return of(
        Set.of(Part.TIME),
        summary -> {
          TimeBounds bounds = TimeBounds.of(summary);
          int found = Arrays.binarySearch(times, bounds.first());
          int next = found >= 0 ? found : -found - 1;
          return MatchCount.of(next < times.length && times[next] <= bounds.last(), false);
        },
        batch -> row -> Arrays.binarySearch(times, batch.timeOf(row)) >= 0);
  }

  /** Events that claim a time from {@code first} to {@code last}, believed or not. */
  static Condition claimedIn(long first, long last) {
    return of(
        Set.of(Part.TIME),
        summary -> MatchCount.ofSpan(summary.firstTime(), summary.lastTime(), first, last),
        batch -> row -> first <= batch.time.get(row) && batch.time.get(row) <= last);
  }

  /** Events that were received from {@code first} to {@code last}, both included. */
  static Condition receivedIn(long first, long last) {
    return of(
        Set.of(Part.RECEIVED),
        summary -> MatchCount.ofSpan(summary.firstReceived(), summary.lastReceived(), first, last),
        batch -> row -> first <= batch.received.get(row) && batch.received.get(row) <= last);
  }

  /** Events of the levels that are accepted. */
  static Condition atLevels(Predicate<Level> accepted) {
    BitSet levels = new BitSet();
    Arrays.stream(Level.values()).filter(accepted).forEach(level -> levels.set(level.ordinal()));
    if (levels.isEmpty()) {
      return NEVER;
    }
    return of(
        Set.of(Part.LEVEL),
        summary -> {
          long events = 0;
          for (int level = levels.nextSetBit(0); level >= 0; level = levels.nextSetBit(level + 1)) {
            events += summary.levels().get(level);
          }
          return MatchCount.of(events > 0, events == summary.events());
        },
        batch -> row -> levels.get(batch.level.get(row)));
  }

  /** Rows of a file that have one of these of its templates. */
  static Condition withTemplates(BitSet ids) {
    return of(
        Set.of(Part.TEMPLATE),
        summary -> MatchCount.SOME,
        batch -> row -> ids.get(batch.template.get(row)));
  }

  /** Events of the origins that are accepted. */
  static Condition fromOrigins(
      Function<StreamSummary, MatchCount> matchCounts, Predicate<Origin> accepted) {
    return of(
        Set.of(Part.ORIGIN),
        matchCounts,
        batch ->
            byId(
                batch.origin,
                batch.origins().size(),
                id -> accepted.test(batch.origins().get(id))));
  }

  /** The events that a search, newest first, gives after this one. */
  static Condition before(EventId id) {
    return of(
        Part.ID,
        summary -> {
          TimeBounds times = TimeBounds.of(summary);
          return MatchCount.of(times.first() <= id.time(), times.last() < id.time());
        },
        batch -> row -> batch.eventId(row).compareTo(id) < 0);
  }

  /** The events that a read, oldest first, gives after this one. */
  static Condition after(EventId id) {
    return of(
        Part.ID,
        summary -> {
          TimeBounds times = TimeBounds.of(summary);
          return MatchCount.of(times.last() >= id.time(), times.first() > id.time());
        },
        batch -> row -> batch.eventId(row).compareTo(id) > 0);
  }
}
