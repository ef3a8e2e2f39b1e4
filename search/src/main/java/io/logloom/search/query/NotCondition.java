package io.logloom.search.query;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.store.parquet.StreamSummary;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/** The opposite of a condition. */
record NotCondition(Condition part) implements Condition {
  @Override
  public IntPredicate on(EventBatch batch) {
    return part.on(batch).negate();
  }

  @Override
  public Set<Part> needs() {
    return part.needs();
  }

  @Override
  public MatchCount matchCount(StreamSummary summary) {
    return part.matchCount(summary).opposite();
  }

  @Override
  public Condition simplified(UnaryOperator<Condition> leaves) {
    Condition simpler = part.simplified(leaves);
    if (simpler == ALWAYS || simpler == NEVER) {
      return simpler == ALWAYS ? NEVER : ALWAYS;
    }
    return new NotCondition(simpler);
  }
}
