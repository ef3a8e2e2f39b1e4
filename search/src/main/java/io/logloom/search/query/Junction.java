package io.logloom.search.query;

import io.logloom.core.event.EventBatch;
import io.logloom.store.parquet.StreamSummary;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** Any of several conditions, or all of them. */
record Junction(List<Condition> parts, boolean any) implements Condition {
  @Override
  public IntPredicate on(EventBatch batch) {
    IntPredicate[] tests = parts.stream().map(part -> part.on(batch)).toArray(IntPredicate[]::new);
    return row -> {
      for (IntPredicate test : tests) {
        if (test.test(row) == any) {
          return any;
        }
      }
      return !any;
    };
  }

  @Override
  public boolean mayBeIn(StreamSummary summary) {
    return holds(part -> part.mayBeIn(summary));
  }

  @Override
  public boolean mayBeAmong(LongPredicate words) {
    return holds(part -> part.mayBeAmong(words));
  }

  private boolean holds(Predicate<Condition> test) {
    return any ? parts.stream().anyMatch(test) : parts.stream().allMatch(test);
  }
}
