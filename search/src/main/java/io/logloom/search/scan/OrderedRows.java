package io.logloom.search.scan;

import io.logloom.core.event.EventBatch;
import io.logloom.search.plan.Order;
import java.util.PriorityQueue;

/**
 * A cursor over rows of several batches, in order. A source's rows are nearly always in order
 * already, so nothing is sorted: the ascending runs are merged.
 */
final class OrderedRows {
  private final Order order;
  private final ReadMemory memory;
  private final PriorityQueue<Run> runs;
  private long heldBytes;
  private int heldBatches;
  private volatile long spillableBytes;

  /** A batch that has rows to come. */
  private static final class Held {
    final EventBatch batch;
    final int[] rows;
    int runs;

    Held(EventBatch batch, int[] rows) {
      this.batch = batch;
      this.rows = rows;
    }
  }

  /** Goes through {@code held.rows} from {@code next} to {@code last}, up or down. */
  private static final class Run {
    final Held held;
    final int last;
    int next;

    /** Of the next row, kept here because it decides nearly every comparison. */
    long time;

    Run(Held held, int next, int last) {
      this.held = held;
      this.last = last;
      moveTo(next);
    }

    void moveTo(int index) {
      next = index;
      time = held.batch.timeOf(row());
    }

    int compareTo(Run other) {
      return time != other.time
          ? Long.compare(time, other.time)
          : held.batch.compare(row(), other.held.batch, other.row());
    }

    int row() {
      return held.rows[next];
    }
  }

  OrderedRows(Order order, ReadMemory memory) {
    this.order = order;
    this.memory = memory;
    this.runs = new PriorityQueue<>((a, b) -> order.apply(a.compareTo(b)));
  }

  /** Takes these rows in. The batch must not change afterwards. */
  void add(EventBatch batch, int[] rows) {
    if (rows.length == 0) {
      return;
    }
    Held held = new Held(batch, rows);
    for (int from = 0; from < rows.length; held.runs++) {
      int last = from;
      while (last + 1 < rows.length && batch.compare(rows[last], batch, rows[last + 1]) <= 0) {
        last++;
      }
      runs.add(order == Order.OLDEST_FIRST ? new Run(held, from, last) : new Run(held, last, from));
      from = last + 1;
    }
    heldBatches++;
    hold(batch.allocatedBytes());
  }

  boolean isEmpty() {
    return runs.isEmpty();
  }

  /** With {@link #row}, the event that comes next. */
  EventBatch batch() {
    return runs.element().held.batch;
  }

  int row() {
    return runs.element().row();
  }

  void advance() {
    Run run = runs.remove();
    if (run.next != run.last) {
      run.moveTo(run.next + order.apply(1));
      runs.add(run);
    } else if (--run.held.runs == 0) {
      heldBatches--;
      hold(-run.held.batch.allocatedBytes());
    }
  }

  /** For any thread. A single batch does not count, as its first rows are needed right back. */
  long spillableBytes() {
    return spillableBytes;
  }

  /** Forgets all rows. */
  void clear() {
    runs.clear();
    heldBatches = 0;
    hold(-heldBytes);
  }

  private void hold(long bytes) {
    heldBytes += bytes;
    spillableBytes = heldBatches > 1 ? heldBytes : 0;
    memory.add(bytes);
  }
}
