package io.logloom.search.query;

import io.logloom.core.column.IntColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.store.parquet.StreamSummary;
import java.util.BitSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A condition made of its parts. */
record Clause(
    Set<Part> needs,
    Function<StreamSummary, MatchCount> matchCounts,
    Function<EventBatch, IntPredicate> rows)
    implements Condition {
  @Override
  public IntPredicate on(EventBatch batch) {
    return rows.apply(batch);
  }

  @Override
  public MatchCount matchCount(StreamSummary summary) {
    return matchCounts.apply(summary);
  }

  /** A test of rows by their ids, which tests each of the ids below {@code count} once. */
  static IntPredicate byId(IntColumn ids, int count, IntPredicate test) {
    BitSet passed = new BitSet();
    IntStream.range(0, count).filter(test).forEach(passed::set);
    return passed.isEmpty() ? NO_ROW : row -> passed.get(ids.get(row));
  }
}
