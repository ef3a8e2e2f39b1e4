package io.logloom.search.aggregate;

import io.logloom.core.event.EventBatch;
import io.logloom.record.Level;

/** How often something was logged, when, and how severely. */
final class Occurrences {
  long count;
  long errors;
  long first = Long.MAX_VALUE;
  long last = Long.MIN_VALUE;
  int worstLevel;

  /** Reads the row's time and level. */
  void add(EventBatch batch, int row) {
    count++;
    errors += batch.level.get(row) >= Level.ERROR.ordinal() ? 1 : 0;
    first = Math.min(first, batch.timeOf(row));
    last = Math.max(last, batch.timeOf(row));
    worstLevel = Math.max(worstLevel, batch.level.get(row));
  }

  void add(Occurrences other) {
    count += other.count;
    errors += other.errors;
    first = Math.min(first, other.first);
    last = Math.max(last, other.last);
    worstLevel = Math.max(worstLevel, other.worstLevel);
  }
}
