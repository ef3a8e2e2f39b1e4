package io.logloom.search.tail;

import io.logloom.coordination.Checkpoint;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicState;
import io.logloom.search.plan.ClusterState;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The part of one partition that is in Kafka and not yet in files.
 *
 * @param events exact for a few records; for more, estimated from the first of them
 * @param age how long ago the oldest was received
 */
public record UnsavedRange(long records, long events, Duration age) {
  private static final int SAMPLE_RECORDS = 64;
  private static final Duration TIME_LIMIT = Duration.ofSeconds(8);
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);

  /** The range of every partition, in their order. One that is unavailable shows none. */
  public static List<UnsavedRange> measure(ClusterState cluster, TopicState topic)
      throws IOException {
    Map<Integer, Checkpoint> checkpoints = cluster.checkpoints();
    List<Sample> samples = new ArrayList<>();
    for (int partition = 0; partition < topic.partitions(); partition++) {
      long start = checkpoints.getOrDefault(partition, Checkpoint.NONE).offsetIn(topic.id());
      samples.add(new Sample(topic, partition, start));
    }
    if (!samples.stream().allMatch(Sample::isComplete)) {
      try (TopicCursor cursors = new TopicCursor(cluster.openReader())) {
        take(samples, cursors, Deadline.after(TIME_LIMIT, cluster.ticker()::read));
      }
    }
    return samples.stream().map(sample -> sample.range(cluster.now())).toList();
  }

  private static void take(List<Sample> samples, TopicCursor cursors, Deadline deadline)
      throws IOException {
    samples.stream()
        .filter(sample -> !sample.isComplete())
        .forEach(sample -> cursors.add(sample.cursor));
    TopicCursor.Listener listener =
        new TopicCursor.Listener() {
          @Override
          public void record(PartitionCursor cursor, KafkaRecord record) throws IOException {
            samples.get(cursor.partition()).add(record);
          }

          @Override
          public void confirmed(PartitionCursor cursor) {
            if (samples.get(cursor.partition()).isComplete()) {
              cursors.pause(cursor.partition());
            }
          }

          @Override
          public void jumped(PartitionCursor cursor, Discontinuity jump) {
            samples.get(cursor.partition()).start = jump.to().offset();
            confirmed(cursor);
          }
        };

    while (!samples.stream().allMatch(Sample::isComplete)) {
      if (deadline.hasPassed()) {
        throw new IOException("Kafka does not give the records that are waiting to be saved");
      }
      cursors.poll(POLL_TIMEOUT, listener);
    }
  }

  private static final class Sample {
    final PartitionCursor cursor;
    final long end;
    long start;
    long records;
    long events;
    long firstReceived = Long.MAX_VALUE;

    Sample(TopicState topic, int partition, long start) {
      this.cursor =
          new PartitionCursor(
              partition,
              PartitionPosition.at(topic.id(), start),
              SeenEvents.of(List.of()),
              origin -> true);
      this.end = topic.endOffsets().get(partition);
      this.start = start;
    }

    boolean isAtEnd() {
      return cursor.position().offset() >= end;
    }

    boolean isComplete() {
      return isAtEnd() || records >= SAMPLE_RECORDS;
    }

    void add(KafkaRecord record) throws IOException {
      if (record.offset() < end) {
        records++;
        firstReceived = Math.min(firstReceived, record.received());
        EventBatch batch = new EventBatch();
        cursor.read(record, IngestRules.NONE, batch);
        events += batch.size();
      }
    }

    UnsavedRange range(long now) {
      long all = Math.max(0, end - start);
      return new UnsavedRange(
          all,
          isAtEnd() ? events : events * all / records,
          Duration.ofMillis(now - Math.min(now, firstReceived)));
    }
  }
}
