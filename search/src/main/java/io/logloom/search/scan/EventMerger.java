package io.logloom.search.scan;

import io.logloom.core.event.EventBatch;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.TimeLimit;
import java.io.Closeable;
import java.io.IOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts any number of events in order, within bounded memory. Splits are loaded only when the output
 * has come to where they begin, so the first events cost little however many follow.
 *
 * <p>One thread reads, but any may {@link #spill}. The lock is never held while the sink runs.
 */
public final class EventMerger implements BatchSink, Closeable {
  /** Rows that are given one at a time are gathered into batches of this size. */
  private static final int BATCH_BYTES = 4 << 20;

  /** Of a batch in which fewer rows than one in this many are wanted, only those are kept. */
  private static final int SPARSE = 4;

  private final Order order;
  private final ReadMemory memory;
  private final OrderedRows rows;
  private final SplitQueue splits;
  private EventBatch gathered = new EventBatch();
  private @Nullable SpillFile spill;
  private @Nullable Exception spillFailure;
  private volatile long activeAt;

  public EventMerger(Order order, ReadMemory memory) {
    this.order = order;
    this.memory = memory;
    this.activeAt = memory.ticker().read();
    this.rows = new OrderedRows(order, memory);
    this.splits = new SplitQueue(order, memory);
  }

  /** The splits that it loads when its output has come to them. */
  public SplitQueue splits() {
    return splits;
  }

  @Override
  public void add(EventBatch batch, int[] wanted) throws IOException {
    if (wanted.length * SPARSE < batch.size()) {
      addWhole(batch.only(wanted));
      return;
    }
    if (wanted.length > 0) {
      synchronized (this) {
        rows.add(batch, wanted);
      }
      activeAt = memory.ticker().read();
      memory.register(this);
      memory.enforceLimit();
    }
  }

  /** Adds a copy of one event. */
  public void addCopy(EventBatch batch, int row) throws IOException {
    gathered.add(batch, row);
    if (gathered.usedBytes() >= BATCH_BYTES) {
      addGathered();
    }
  }

  /** Gives the sink all events, in order. False if it wanted no more, or the time ran out. */
  public boolean drainTo(EventSink sink, TimeLimit limit) throws IOException {
    addGathered();
    while (true) {
      EventBatch batch = null;
      int row = 0;
      synchronized (this) {
        if (spillFailure != null) {
          throw new IOException(
              "Cannot sort events in the master's temporary directory: " + spillFailure,
              spillFailure);
        } else if (!rows.isEmpty() && !nextSplitMayComeFirst()) {
          batch = rows.batch();
          row = rows.row();
          rows.advance();
        } else if (splits.isEmpty()) {
          return true;
        }
      }
      if (batch == null && splits.hasTimeForNext(limit, sink)) {
        activeAt = memory.ticker().read();
        splits.loadNext();
      } else if (batch == null || !sink.event(batch, row)) {
        return false;
      }
    }
  }

  /** What {@link #spill} would free. */
  long spillableBytes() {
    return rows.spillableBytes();
  }

  /** When it last took events in, by the memory's ticker. */
  long activeAt() {
    return activeAt;
  }

  /** Moves its events to disk. A failure ends this read, and not the caller's. */
  synchronized void spill() {
    if (rows.spillableBytes() == 0) {
      return;
    }
    try {
      spill = spill != null ? spill : new SpillFile();
      for (SpillFile.Chunk chunk : spill.write(rows)) {
        splits.add(chunk.first(), () -> () -> addWhole(chunk.read()));
      }
    } catch (IOException | RuntimeException e) {
      spillFailure = e;
      rows.clear();
    }
  }

  void dropLookAhead() {
    splits.dropLookAhead();
  }

  @Override
  public synchronized void close() throws IOException {
    memory.unregister(this);
    splits.close();
    rows.clear();
    if (spill != null) {
      spill.close();
    }
  }

  private boolean nextSplitMayComeFirst() {
    return !splits.isEmpty()
        && order.apply(splits.bound().compareTo(rows.batch().eventId(rows.row()))) <= 0;
  }

  private void addGathered() throws IOException {
    addWhole(gathered);
    gathered = new EventBatch();
  }

  private void addWhole(EventBatch batch) throws IOException {
    add(batch, IntStream.range(0, batch.size()).toArray());
  }
}
