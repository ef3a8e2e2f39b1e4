package io.logloom.core.kafka;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/** Deletes the topic's oldest records. The caller must check that the topic is ours. */
public record TopicTrimmer(Topic topic) {
  /** Brokers free their disks a whole segment at a time, and by default one lasts a week. */
  static final String SEGMENT_MILLIS = Long.toString(Duration.ofMinutes(20).toMillis());

  /**
   * What the available partitions hold.
   *
   * @param retention how long Kafka itself keeps a record; negative if for good
   */
  public record Contents(long records, OptionalLong oldestReceived, Duration retention) {}

  /** Gives the topic the short segments that it has if we created it. */
  public void shortenSegments() throws IOException {
    AlterConfigOp change =
        new AlterConfigOp(
            new ConfigEntry(TopicConfig.SEGMENT_MS_CONFIG, SEGMENT_MILLIS),
            AlterConfigOp.OpType.SET);
    topic.get(
        topic.admin().incrementalAlterConfigs(Map.of(topic.resource(), List.of(change))).all());
  }

  public boolean hasShortSegments() throws IOException {
    return topic.config().get(TopicConfig.SEGMENT_MS_CONFIG).value().equals(SEGMENT_MILLIS);
  }

  public boolean mayShortenSegments() throws IOException {
    return may(AclOperation.ALTER_CONFIGS);
  }

  /** Whether Kafka's ACLs let us trim. */
  public boolean isAllowed() throws IOException {
    return may(AclOperation.DELETE);
  }

  private boolean may(AclOperation operation) throws IOException {
    var options = new DescribeTopicsOptions().includeAuthorizedOperations(true);
    return topic
        .get(topic.admin().describeTopics(List.of(topic.name()), options).allTopicNames())
        .values()
        .stream()
        .allMatch(description -> description.authorizedOperations().contains(operation));
  }

  public Contents contents() throws IOException {
    TopicDescription description = topic.describe();
    var ends = topic.ask(description, partition -> OffsetSpec.latest()).await();
    var oldest = firstFrom(description, Maps.transformValues(ends, end -> 0L));
    return new Contents(
        ends.entrySet().stream()
            .mapToLong(
                end -> end.getValue().offset() - offsetOf(oldest.get(end.getKey()), end.getValue()))
            .sum(),
        oldest.values().stream()
            .filter(first -> first.offset() >= 0)
            .mapToLong(ListOffsetsResultInfo::timestamp)
            .min(),
        topic.retention());
  }

  /**
   * For each available partition of those given, when the first record that lies beyond the
   * position was received; {@code now} if there is none.
   */
  public Map<Integer, Long> firstUnread(Map<Integer, PartitionPosition> positions, long now)
      throws IOException {
    return Map.copyOf(
        Maps.transformValues(firstAfter(topic.describe(), positions), next -> timeOf(next, now)));
  }

  /**
   * Removes records that lie before the given positions, and no others.
   *
   * @param keptFrom given when a partition's {@link #firstUnread} record was received, the time
   *     from which on its records stay
   */
  public void trim(Map<Integer, PartitionPosition> positions, LongUnaryOperator keptFrom, long now)
      throws IOException {
    TopicDescription description = topic.describe();
    // Asked first, so that a record that arrives meanwhile lies beyond them.
    var ends = topic.ask(description, partition -> OffsetSpec.latest()).await();
    var starts = topic.ask(description, partition -> OffsetSpec.earliest()).await();
    var unread = firstAfter(description, positions);
    var kept =
        firstFrom(
            description,
            Maps.transformValues(unread, next -> keptFrom.applyAsLong(timeOf(next, now))));
    Map<TopicPartition, RecordsToDelete> cuts = new HashMap<>();
    positions.forEach(
        (partition, position) -> {
          ListOffsetsResultInfo start = starts.get(partition);
          ListOffsetsResultInfo end = ends.get(partition);
          if (start != null && end != null && kept.containsKey(partition)) {
            // In a log that was replaced, the offset counts records that were never read. Those
            // have a later receipt.
            long read = Math.min(position.offset(), offsetOf(unread.get(partition), end));
            long cut = Math.min(read, offsetOf(kept.get(partition), end));
            if (cut > start.offset()) {
              cuts.put(
                  new TopicPartition(topic.name(), partition), RecordsToDelete.beforeOffset(cut));
            }
          }
        });
    topic.get(topic.admin().deleteRecords(cuts).all());
  }

  private Map<Integer, ListOffsetsResultInfo> firstAfter(
      TopicDescription description, Map<Integer, PartitionPosition> positions) throws IOException {
    String id = description.topicId().toString();
    return firstFrom(
        description,
        Maps.transformValues(
            positions, at -> TopicState.isSameTopic(at.topicId(), id) ? at.lastReceived() + 1 : 0));
  }

  /** The first record from each partition's time on; a negative offset stands for none. */
  private Map<Integer, ListOffsetsResultInfo> firstFrom(
      TopicDescription description, Map<Integer, Long> times) throws IOException {
    // Negative times are Kafka's codes for other questions.
    Map<Integer, OffsetSpec> questions =
        Maps.transformValues(times, time -> OffsetSpec.forTimestamp(Math.max(0, time)));
    return topic.ask(description, questions::get).await();
  }

  private static long offsetOf(@Nullable ListOffsetsResultInfo found, ListOffsetsResultInfo end) {
    return found == null || found.offset() < 0
        ? end.offset()
        : Math.min(found.offset(), end.offset());
  }

  private static long timeOf(ListOffsetsResultInfo found, long now) {
    return found.offset() < 0 ? now : found.timestamp();
  }
}
