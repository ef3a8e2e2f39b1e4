package io.logloom.search.tail;

import io.logloom.core.kafka.PartitionPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A place in all partitions at once, which parts the records before it from those after it.
 *
 * @param received no record before it was received later. So it stays right if Kafka uses an offset
 *     again, and it tells where it lies among stored events, which have no offsets
 * @param offsets of each partition's first record after it
 */
public record TopicPosition(long received, List<Long> offsets) {
  /** Before all records. */
  public static final TopicPosition START = new TopicPosition(0, List.of());

  /** Whether it lies after this record. */
  boolean isAfter(int partition, long offset, long recordReceived) {
    return offset < offset(partition) && recordReceived <= received;
  }

  long offset(int partition) {
    return partition < offsets.size() ? offsets.get(partition) : 0;
  }

  /** Moved on to where a reader stands, in the partitions in which that is further. */
  TopicPosition advancedTo(Map<Integer, PartitionPosition> reader, long now) {
    List<Long> further = new ArrayList<>(offsets);
    long latest = received;
    for (var partition : reader.entrySet()) {
      while (further.size() <= partition.getKey()) {
        further.add(0L);
      }
      PartitionPosition at = partition.getValue();
      if (at.offset() > offset(partition.getKey()) || at.lastReceived() > received) {
        further.set(partition.getKey(), at.offset());
        latest = Math.max(latest, at.lastReceived() > 0 ? at.lastReceived() : now);
      }
    }
    return new TopicPosition(latest, List.copyOf(further));
  }
}
