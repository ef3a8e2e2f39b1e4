package io.logloom.search.query;

import com.google.common.collect.RangeSet;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;

/**
 * A test of the texts of one part, whose words are in the files' word indexes. It equals only
 * itself, so that an {@link IndexLookup} can remember what it has found for it.
 */
final class TextCondition implements Condition {
  final Part part;
  final ValueTest test;
  final RequiredWords required;
  private final Function<EventBatch, IntPredicate> rows;

  TextCondition(Part part, ValueTest test, Function<EventBatch, IntPredicate> rows) {
    this.part = part;
    this.test = test;
    this.required = test.requiredWords();
    this.rows = rows;
  }

  @Override
  public IntPredicate on(EventBatch batch) {
    return rows.apply(batch);
  }

  @Override
  public Set<Part> needs() {
    return Set.of(part);
  }

  @Override
  public void mark(Part marked, String text, RangeSet<Integer> marks) {
    if (marked == part) {
      test.mark(text, marks);
    }
  }
}
