package io.logloom.search.query;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.store.parquet.StreamSummary;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** A condition made of its parts. */
record Clause(
    Set<Part> needs, Function<StreamSummary, Share> shares, Function<EventBatch, IntPredicate> rows)
    implements Condition {
  @Override
  public IntPredicate on(EventBatch batch) {
    return rows.apply(batch);
  }

  @Override
  public Share shareOf(StreamSummary summary) {
    return shares.apply(summary);
  }
}
