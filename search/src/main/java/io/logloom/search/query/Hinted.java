package io.logloom.search.query;

import io.logloom.core.event.EventBatch;
import io.logloom.store.parquet.StreamSummary;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** A condition, with what is known about where it cannot hold. */
record Hinted(Condition rows, Predicate<StreamSummary> summaries, Predicate<LongPredicate> filters)
    implements Condition {
  @Override
  public IntPredicate on(EventBatch batch) {
    return rows.on(batch);
  }

  @Override
  public boolean mayBeIn(StreamSummary summary) {
    return summaries.test(summary);
  }

  @Override
  public boolean mayBeAmong(LongPredicate words) {
    return filters.test(words);
  }
}
