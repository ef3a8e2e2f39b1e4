package io.logloom.search.tail;

import com.google.common.collect.Range;
import io.logloom.core.column.LongColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.search.query.TimeBounds;
import java.util.Arrays;

/**
 * The events of consecutive records, at least one. Many threads read it, so nothing may change it.
 *
 * @param offsets for each row, of its record
 */
record Page(int partition, EventBatch batch, LongColumn offsets, TimeBounds times) {
  /** Small, since the batch that a stalled client is being sent cannot be spilled. */
  static final int FULL_BYTES = 512 << 10;

  static Page of(int partition, EventBatch batch, LongColumn offsets) {
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    for (int row = 0; row < batch.size(); row++) {
      first = Math.min(first, batch.timeOf(row));
      last = Math.max(last, batch.timeOf(row));
    }
    return new Page(partition, batch, offsets, new TimeBounds(first, last, true));
  }

  /** Of its records. */
  Range<Long> range() {
    return Range.closedOpen(offsets.get(0), offsets.get(offsets.size() - 1) + 1);
  }

  long bytes() {
    return batch.allocatedBytes() + offsets.allocatedBytes();
  }

  boolean isSmall() {
    return batch.usedBytes() < FULL_BYTES / 8;
  }

  /** A copy of this page and the next. */
  Page plus(Page next) {
    EventBatch events = new EventBatch();
    LongColumn both = new LongColumn();
    for (Page page : new Page[] {this, next}) {
      for (int row = 0; row < page.batch.size(); row++) {
        events.add(page.batch, row);
        both.add(page.offsets.get(row));
      }
    }
    return of(partition, events, both);
  }

  /** Those of the rows that belong to these records. */
  int[] within(RecordFilter records, int[] rows) {
    int[] kept = new int[rows.length];
    int count = 0;
    for (int row : rows) {
      if (records.test(partition, offsets.get(row), batch.received.get(row))) {
        kept[count++] = row;
      }
    }
    return count == rows.length ? rows : Arrays.copyOf(kept, count);
  }
}
