package io.logloom.search.tail;

import io.logloom.core.kafka.PartitionPosition;
import io.logloom.store.manifest.Manifest;

/**
 * The records of one partition that a read needs from Kafka.
 *
 * @param manifest names the read's files, and the events that were seen in them
 * @param start where the files end, unless Kafka's log has changed or the range {@code skips}
 * @param end the offset after the last record
 * @param skips whether records between the files and {@code start} are left out
 */
record TailRange(Manifest manifest, PartitionPosition start, long end, boolean skips) {
  int partition() {
    return manifest.partition();
  }

  boolean isEmpty() {
    return start.offset() >= end;
  }

  /** The last records of this range, at most so many. */
  TailRange last(long records) {
    if (end - start.offset() <= records) {
      return this;
    }
    PartitionPosition later =
        new PartitionPosition(start.topicId(), end - records, 0, null, start.generation());
    return new TailRange(manifest, later, end, /* skips= */ true);
  }
}
