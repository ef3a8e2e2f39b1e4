package io.logloom.store.index;

import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import org.jspecify.annotations.Nullable;

/**
 * Events counted by some of their parts. Each row of its batch stands for all events that agree
 * with it in those parts, so a condition on them tests the rollup as it would the events. Never
 * changed.
 */
public final class Rollup {
  private static final TextColumn NO_TEMPLATES = new TextColumn();

  private final EventBatch batch;
  private final int @Nullable [] counts;
  private final long @Nullable [] lastTimes;
  private final TextColumn templates;

  /** The batch's times are those of the first events. */
  Rollup(
      EventBatch batch,
      int @Nullable [] counts,
      long @Nullable [] lastTimes,
      TextColumn templates) {
    this.batch = batch;
    this.counts = counts;
    this.lastTimes = lastTimes;
    this.templates = templates;
  }

  /** In which each row stands for itself. */
  public static Rollup of(EventBatch events) {
    return new Rollup(events, null, null, NO_TEMPLATES);
  }

  public EventBatch batch() {
    return batch;
  }

  public int count(int row) {
    return counts == null ? 1 : counts[row];
  }

  /** By {@link EventBatch#timeOf}. */
  public long firstTime(int row) {
    return batch.timeOf(row);
  }

  public long lastTime(int row) {
    return lastTimes == null ? batch.timeOf(row) : lastTimes[row];
  }

  /** The texts of the ids in {@link EventBatch#template}. */
  public TextColumn templates() {
    return templates;
  }

  long bytes() {
    return batch.allocatedBytes() + (long) (Integer.BYTES + Long.BYTES) * batch.size();
  }
}
