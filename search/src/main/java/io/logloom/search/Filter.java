package io.logloom.search;

import static java.util.Comparator.comparing;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.core.event.Retention;
import io.logloom.search.query.Condition;
import io.logloom.search.query.Share;
import io.logloom.store.manifest.Losses;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.parquet.WordFilters;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A selection, less what retention has removed as of the time {@code now}. Safe for many threads.
 */
final class Filter {
  private final Selection selection;
  private final Retention retention;
  private final long now;
  private final Condition whole;
  private final List<Condition> steps;

  /** Gives a batch that has at least these parts of these rows. */
  interface Rows {
    EventBatch load(Set<Part> parts, int[] rows) throws IOException;
  }

  Filter(Selection selection, Retention retention, long now) {
    this.selection = selection;
    this.retention = retention;
    this.now = now;
    this.whole =
        Condition.allOf(
            List.of(
                Condition.fromOrigins(selection.target()::shareOf, selection.target()::contains),
                Condition.loggedIn(selection.since(), selection.until() - 1),
                Condition.atLevels(level -> level.compareTo(selection.level()) >= 0),
                selection.condition(),
                kept()));
    this.steps =
        whole.steps().sorted(comparing(step -> step.needs().contains(Part.MESSAGE))).toList();
  }

  Selection selection() {
    return selection;
  }

  Share shareOf(StreamSummary summary) {
    return whole.shareOf(summary);
  }

  /** The wanted rows of a whole batch. */
  int[] rows(EventBatch batch) throws IOException {
    return narrow(
        IntStream.range(0, batch.size()).toArray(), (parts, rows) -> batch, step -> false);
  }

  /** The wanted ones among rows that these summaries cover. It loads no more than it has to. */
  int[] rows(int[] candidates, List<StreamSummary> summaries, Rows source) throws IOException {
    return narrow(
        candidates,
        source,
        step -> summaries.stream().allMatch(summary -> step.shareOf(summary) == Share.ALL));
  }

  /** Removes the pages of a row group that, by its word filters, hold no match. */
  void narrowPages(EventFile file, int group, BitSet pages) throws IOException {
    // A condition that can hold with no words at all has no use for filters.
    if (!whole.mayBeAmong(word -> false)) {
      WordFilters filters = file.readFilters(group);
      for (int page : pages.stream().toArray()) {
        pages.set(page, whole.mayBeAmong(word -> filters.mayContain(page, word)));
      }
    }
  }

  /** Whether events received in this span may be wanted, given that most are logged about then. */
  boolean overlaps(Losses.Gap gap) {
    return gap.until() >= Math.max(selection.since(), retention.earliestCutoff(now))
        && gap.from() < selection.until();
  }

  private int[] narrow(int[] rows, Rows source, Predicate<Condition> holdsForAll)
      throws IOException {
    for (Condition step : steps) {
      if (rows.length > 0 && !holdsForAll.test(step)) {
        IntPredicate test = step.on(source.load(step.needs(), rows));
        int kept = 0;
        for (int row : rows) {
          if (test.test(row)) {
            rows[kept++] = row;
          }
        }
        rows = Arrays.copyOf(rows, kept);
      }
    }
    return rows;
  }

  private Condition kept() {
    return Condition.of(
        Set.of(Part.ORIGIN, Part.RECEIVED),
        summary ->
            Share.ofSpan(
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
