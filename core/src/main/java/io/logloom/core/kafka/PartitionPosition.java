package io.logloom.core.kafka;

import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a reader stands in a partition, with enough about the last record to recognise the log.
 *
 * @param offset of the first record that has not been read
 * @param lastReceived the time of receipt of the last record that has; 0 if that is not known
 * @param leaderEpoch of that record, if it is known
 * @param generation how often this reader has seen the topic's offsets being given out again
 */
public record PartitionPosition(
    String topicId, long offset, long lastReceived, @Nullable Integer leaderEpoch, int generation) {

  /** A position that only the topic's id and the log's length can contradict. */
  public static PartitionPosition at(String topicId, long offset) {
    return new PartitionPosition(topicId, offset, 0, null, 0);
  }

  /** For each partition that any of the readers is in, a position that none of them lies before. */
  public static Map<Integer, PartitionPosition> earliestOf(
      Collection<Map<Integer, PartitionPosition>> readers) {
    Map<Integer, PartitionPosition> earliest = new TreeMap<>();
    readers.forEach(
        reader -> reader.forEach((id, at) -> earliest.merge(id, at, PartitionPosition::earlier)));
    return earliest;
  }

  private PartitionPosition earlier(PartitionPosition other) {
    if (!TopicState.isSameTopic(topicId, other.topicId)) {
      return at(topicId, 0);
    }
    long received = Math.min(lastReceived, other.lastReceived);
    return new PartitionPosition(topicId, Math.min(offset, other.offset), received, null, 0);
  }

  public PartitionPosition after(KafkaRecord record) {
    return new PartitionPosition(
        topicId, record.offset() + 1, record.received(), record.leaderEpoch(), generation);
  }

  public PartitionPosition movedTo(long next) {
    return new PartitionPosition(topicId, next, lastReceived, leaderEpoch, generation);
  }

  /** Names a log in which no offset is used twice. Events without a source get one from it. */
  public String logId() {
    return generation == 0 ? topicId : topicId + "#" + generation;
  }

  /** Whether a record at an earlier offset was appended after this position was reached. */
  boolean predates(KafkaRecord record) {
    Integer recordEpoch = record.leaderEpoch();
    return (leaderEpoch != null && recordEpoch != null && recordEpoch > leaderEpoch)
        || (lastReceived > 0 && record.received() > lastReceived);
  }
}
