package io.logloom.search.aggregate;

import io.logloom.core.event.EventBatch;
import io.logloom.record.Level;
import io.logloom.store.index.Rollup;

/** How often something was logged, when, and how severely. */
final class Occurrences {
  private static final int ERROR = Level.ERROR.ordinal();

  long count;
  long errors;
  long first = Long.MAX_VALUE;
  long last = Long.MIN_VALUE;
  int worstLevel;

  /** Reads the row's time and level. */
  void add(EventBatch batch, int row) {
    add(1, batch.level.get(row), batch.timeOf(row), batch.timeOf(row));
  }

  void add(Rollup rollup, int row) {
    add(
        rollup.count(row),
        rollup.batch().level.get(row),
        rollup.firstTime(row),
        rollup.lastTime(row));
  }

  private void add(int events, int level, long firstTime, long lastTime) {
    count += events;
    errors += level >= ERROR ? events : 0;
    first = Math.min(first, firstTime);
    last = Math.max(last, lastTime);
    worstLevel = Math.max(worstLevel, level);
  }

  void add(Occurrences other) {
    count += other.count;
    errors += other.errors;
    first = Math.min(first, other.first);
    last = Math.max(last, other.last);
    worstLevel = Math.max(worstLevel, other.worstLevel);
  }
}
