package io.logloom.core.kafka;

import java.util.List;

/**
 * The topic at one moment.
 *
 * @param id differs when a topic of the same name has been created anew
 * @param endOffsets for each partition, the offset that its next record will have
 */
public record TopicState(String id, List<Long> endOffsets) {
  public int partitions() {
    return endOffsets.size();
  }
}
