package io.logloom.search.plan;

import static java.util.Comparator.comparing;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.core.event.Retention;
import io.logloom.record.Level;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import io.logloom.search.query.TimeBounds;
import io.logloom.store.manifest.Losses;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A selection, less what retention has removed as of the time {@code now}. Safe for many threads.
 */
public final class EventFilter {
  /** The parts of which a summary says something. */
  private static final Set<Part> SUMMARISED =
      Set.of(Part.TIME, Part.RECEIVED, Part.NUMBER, Part.ORIGIN, Part.LEVEL);

  private final Selection selection;
  private final Retention retention;
  private final long now;
  private final Condition whole;
  private final boolean goesBySummaries;

  /** Gives a batch that has at least these parts. */
  public interface Rows {
    EventBatch load(Set<Part> parts) throws IOException;
  }

  public EventFilter(Selection selection, Retention retention, long now) {
    this.selection = selection;
    this.retention = retention;
    this.now = now;
    this.whole = Condition.allOf(conditions());
    this.goesBySummaries = SUMMARISED.containsAll(whole.needs());
  }

  public Selection selection() {
    return selection;
  }

  public Condition condition() {
    return whole;
  }

  /** The same, with one more condition. */
  public EventFilter and(Condition more) {
    return new EventFilter(selection.and(more), retention, now);
  }

  public MatchCount matchCount(StreamSummary summary) {
    return whole.matchCount(summary);
  }

  /** The wanted ones among these events, if their levels alone decide which those are. */
  public Optional<StreamSummary> byLevels(StreamSummary summary) {
    if (!goesBySummaries) {
      return Optional.empty();
    }
    BitSet wanted = new BitSet();
    for (int level = 0; level < summary.levels().size(); level++) {
      int only = level;
      MatchCount matches =
          summary.levels().get(level) == 0
              ? MatchCount.NONE
              : matchCount(summary.atLevels(other -> other == only));
      if (matches == MatchCount.SOME) {
        return Optional.empty();
      }
      wanted.set(level, matches == MatchCount.ALL);
    }
    return Optional.of(summary.atLevels(wanted::get));
  }

  /** The wanted rows of a whole batch. */
  public int[] rows(EventBatch batch) throws IOException {
    return narrow(IntStream.range(0, batch.size()).toArray(), whole, parts -> batch);
  }

  public boolean overlaps(TimeBounds times) {
    return times.last() >= selection.since() && times.first() < selection.until();
  }

  /** Whether events received in this span may be wanted. They may have been logged long before. */
  public boolean overlaps(Losses.Gap gap) {
    return gap.until() >= Math.max(selection.since(), retention.earliestCutoff(now));
  }

  /** The rows that pass; the array is used up. It loads no more than it has to, messages last. */
  public static int[] narrow(int[] candidates, Condition condition, Rows source)
      throws IOException {
    List<Condition> steps =
        condition.steps().sorted(comparing(step -> step.needs().contains(Part.MESSAGE))).toList();
    int[] rows = candidates;
    for (int step = 0; step < steps.size() && rows.length > 0; step++) {
      IntPredicate test = steps.get(step).on(source.load(steps.get(step).needs()));
      int kept = 0;
      for (int i = 0; i < rows.length && test != Condition.NO_ROW; i++) {
        if (test.test(rows[i])) {
          rows[kept++] = rows[i];
        }
      }
      rows = Arrays.copyOf(rows, kept);
    }
    return rows;
  }

  /** Each is tested on every stream's summary, so those that rule nothing out are left out. */
  private List<Condition> conditions() {
    List<Condition> all = new ArrayList<>();
    all.add(Condition.fromOrigins(selection.target()::matchCount, selection.target()::contains));
    if (selection.since() != Long.MIN_VALUE || selection.until() != Long.MAX_VALUE) {
      all.add(Condition.loggedIn(selection.since(), selection.until() - 1));
    }
    if (selection.level() != Level.TRACE) {
      all.add(Condition.atLevels(level -> level.compareTo(selection.level()) >= 0));
    }
    selection.condition().steps().forEach(all::add);
    all.add(kept());
    return all;
  }

  private Condition kept() {
    long allKeptFrom = retention.latestCutoff(now);
    return Condition.of(
        Set.of(Part.ORIGIN, Part.RECEIVED),
        summary ->
            summary.firstReceived() >= allKeptFrom
                ? MatchCount.ALL
                : MatchCount.ofSpan(
                    summary.firstReceived(),
                    summary.lastReceived(),
                    retention.cutoff(summary.stream(), now),
                    Long.MAX_VALUE),
        batch -> {
          long[] cutoffs =
              batch.origins().stream()
                  .mapToLong(origin -> retention.cutoff(origin.stream(), now))
                  .toArray();
          return row -> batch.received.get(row) >= cutoffs[batch.origin.get(row)];
        });
  }
}
