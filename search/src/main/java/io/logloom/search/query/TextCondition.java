package io.logloom.search.query;

import com.google.common.collect.RangeSet;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;

/** A condition on the texts whose words are in the files' word filters. */
record TextCondition(Condition rows, ValueTest test, long[] requiredWords) implements Condition {
  TextCondition(Condition rows, ValueTest test) {
    this(rows, test, test.requiredWords());
  }

  @Override
  public IntPredicate on(EventBatch batch) {
    return rows.on(batch);
  }

  @Override
  public Set<Part> needs() {
    return rows.needs();
  }

  @Override
  public boolean mayBeAmong(Set<String> namespaces, LongPredicate words) {
    for (long word : requiredWords) {
      if (!words.test(word)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void mark(Part part, String text, RangeSet<Integer> marks) {
    if (needs().contains(part)) {
      test.mark(text, marks);
    }
  }
}
