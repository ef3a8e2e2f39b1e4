package io.logloom.search.plan;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.core.event.Retention;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import io.logloom.search.query.TimeBounds;
import io.logloom.store.manifest.Losses;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.parquet.WordFilters;
import java.io.IOException;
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
  private final Selection selection;
  private final Retention retention;
  private final long now;
  private final Condition whole;
  private final List<Condition> steps;

  /** Gives a batch that has at least these parts. */
  public interface Rows {
    EventBatch load(Set<Part> parts) throws IOException;
  }

  public EventFilter(Selection selection, Retention retention, long now) {
    this.selection = selection;
    this.retention = retention;
    this.now = now;
    this.whole =
        Condition.allOf(
            List.of(
                Condition.fromOrigins(selection.target()::matchCount, selection.target()::contains),
                Condition.loggedIn(selection.since(), selection.until() - 1),
                Condition.atLevels(level -> level.compareTo(selection.level()) >= 0),
                selection.condition(),
                kept()));
    this.steps =
        whole.steps().sorted(comparing(step -> step.needs().contains(Part.MESSAGE))).toList();
  }

  public Selection selection() {
    return selection;
  }

  public MatchCount matchCount(StreamSummary summary) {
    return whole.matchCount(summary);
  }

  /** The wanted ones among these events, if their levels alone decide which those are. */
  public Optional<StreamSummary> byLevels(StreamSummary summary) {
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
    return narrow(IntStream.range(0, batch.size()).toArray(), steps, parts -> batch);
  }

  /** The tests that rows which these summaries cover have yet to pass, the cheap ones first. */
  public List<Condition> stepsFor(List<StreamSummary> summaries) {
    return steps.stream()
        .filter(
            step ->
                summaries.stream().anyMatch(summary -> step.matchCount(summary) != MatchCount.ALL))
        .toList();
  }

  /** A condition that can hold with no words at all has no use for word filters. */
  public boolean needsWords() {
    return !whole.mayBeAmong(Set.of(), word -> false);
  }

  /** Tells the pages in which a row of these streams may be wanted. */
  public IntPredicate pagesOf(WordFilters filters, List<StreamSummary> streams) {
    Set<String> namespaces =
        streams.stream().map(summary -> summary.stream().namespace()).collect(toSet());
    return page -> whole.mayBeAmong(namespaces, word -> filters.mayContain(page, word));
  }

  public boolean overlaps(TimeBounds times) {
    return times.last() >= selection.since() && times.first() < selection.until();
  }

  /** Whether events received in this span may be wanted. They may have been logged long before. */
  public boolean overlaps(Losses.Gap gap) {
    return gap.until() >= Math.max(selection.since(), retention.earliestCutoff(now));
  }

  /** The rows that pass every step; the array is used up. It loads no more than it has to. */
  public static int[] narrow(int[] candidates, List<Condition> steps, Rows source)
      throws IOException {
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

  private Condition kept() {
    return Condition.of(
        Set.of(Part.ORIGIN, Part.RECEIVED),
        summary ->
            MatchCount.ofSpan(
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
