package io.logloom.search;

import io.logloom.core.column.IntColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.record.StreamId;
import io.logloom.search.query.Condition;
import io.logloom.store.manifest.Losses;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.parquet.WordFilters;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A selection, less what retention has removed as of the time {@code now}. */
record Filter(Selection selection, Retention retention, long now) {
  private static final long UNWANTED = Long.MAX_VALUE;

  /** Those of the summaries that may hold a wanted event. */
  List<StreamSummary> candidates(List<StreamSummary> summaries, Predicate<StreamId> live) {
    return summaries.stream()
        .filter(summary -> mayMatch(summary) && live.test(summary.stream()))
        .toList();
  }

  /** The wanted rows of a batch, among those of {@code live} streams. */
  int[] rows(EventBatch batch, Predicate<StreamId> live) {
    long[] cutoffs =
        batch.origins().stream()
            .mapToLong(
                origin ->
                    selection.target().contains(origin) && live.test(origin.stream())
                        ? retention.cutoff(origin.stream(), now)
                        : UNWANTED)
            .toArray();
    IntPredicate matches = selection.condition().on(batch);
    IntColumn rows = new IntColumn();
    for (int row = 0; row < batch.size(); row++) {
      long time = batch.time.get(row);
      if (batch.received.get(row) >= cutoffs[batch.origin.get(row)]
          && batch.level.get(row) >= selection.level().ordinal()
          && time >= selection.since()
          && time < selection.until()
          && matches.test(row)) {
        rows.add(row);
      }
    }
    return rows.toArray();
  }

  /** The pages of a row group that, by its word filters, may hold a match. */
  BitSet pages(EventFile file, int group) throws IOException {
    Condition condition = selection.condition();
    BitSet pages = new BitSet();
    pages.set(0, file.pages(group));
    // A condition that can hold with no words at all has no use for filters.
    if (!condition.mayBeAmong(word -> false)) {
      WordFilters filters = file.readFilters(group);
      IntStream.range(0, file.pages(group))
          .filter(page -> !condition.mayBeAmong(word -> filters.mayContain(page, word)))
          .forEach(pages::clear);
    }
    return pages;
  }

  /** Whether events received in this span may be wanted, given that most are logged about then. */
  boolean overlaps(Losses.Gap gap) {
    return gap.until() >= Math.max(selection.since(), retention.earliestCutoff(now))
        && gap.from() < selection.until();
  }

  private boolean mayMatch(StreamSummary summary) {
    return selection.target().mayBeIn(summary)
        && selection.condition().mayBeIn(summary)
        && summary.lastTime() >= selection.since()
        && summary.firstTime() < selection.until()
        && summary.levels().stream().skip(selection.level().ordinal()).anyMatch(count -> count > 0)
        && summary.lastReceived() >= retention.cutoff(summary.stream(), now);
  }
}
