package io.logloom.search.tail;

import io.logloom.coordination.Checkpoint;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.Ingester;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import io.logloom.search.plan.ClusterState;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What of one partition is in Kafka and not yet in files.
 *
 * @param events exact for a few records; for more, estimated from the first of them
 * @param age how long ago the oldest was received
 */
public record UnsavedRange(long records, long events, Duration age) {
  private static final int SAMPLE_RECORDS = 64;
  private static final Duration PATIENCE = Duration.ofSeconds(8);
  private static final Duration POLL_PATIENCE = Duration.ofMillis(100);

  /** The lag of every partition, in their order. One that is unavailable shows none. */
  public static List<UnsavedRange> measure(ClusterState cluster, TopicState topic)
      throws IOException {
    Map<Integer, Checkpoint> checkpoints = cluster.checkpoints();
    List<Sample> samples = new ArrayList<>();
    for (int partition = 0; partition < topic.partitions(); partition++) {
      long start = checkpoints.getOrDefault(partition, Checkpoint.NONE).offsetIn(topic.id());
      samples.add(new Sample(topic, partition, start));
    }
    if (!samples.stream().allMatch(Sample::isComplete)) {
      try (TopicReader reader = cluster.openReader()) {
        take(samples, topic.id(), reader);
      }
    }
    return samples.stream().map(sample -> sample.lag(cluster.now())).toList();
  }

  private static void take(List<Sample> samples, String topicId, TopicReader reader)
      throws IOException {
    samples.stream()
        .filter(sample -> !sample.isComplete())
        .forEach(
            sample -> reader.start(sample.partition, PartitionPosition.at(topicId, sample.start)));
    TopicReader.Listener listener =
        new TopicReader.Listener() {
          @Override
          public void record(KafkaRecord record) throws IOException {
            samples.get(record.partition()).add(record);
          }

          @Override
          public void reached(int partition, PartitionPosition position) {
            samples.get(partition).next = position.offset();
            if (samples.get(partition).isComplete()) {
              reader.stop(partition);
            }
          }

          @Override
          public void jumped(int partition, Discontinuity jump) {
            samples.get(partition).start = jump.to().offset();
            reached(partition, jump.to());
          }
        };
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!samples.stream().allMatch(Sample::isComplete)) {
      if (System.nanoTime() - deadline > 0) {
        throw new IOException("Kafka does not give the records that are waiting to be saved");
      }
      reader.poll(POLL_PATIENCE, listener);
    }
  }

  private static final class Sample {
    final int partition;
    final long end;
    final Ingester ingester;
    final SeenEvents seen = new SeenEvents(Map.of(), List.of());
    long start;
    long next;
    long records;
    long events;
    long firstReceived = Long.MAX_VALUE;

    Sample(TopicState topic, int partition, long start) {
      this.partition = partition;
      this.end = topic.endOffsets().get(partition);
      this.ingester = new Ingester(topic.id(), partition, origin -> true);
      this.start = start;
      this.next = start;
    }

    boolean isComplete() {
      return next >= end || records >= SAMPLE_RECORDS;
    }

    void add(KafkaRecord record) throws IOException {
      if (record.offset() < end) {
        records++;
        firstReceived = Math.min(firstReceived, record.received());
        EventBatch batch = new EventBatch();
        try {
          ingester.accept(record, seen, IngestRules.NONE, batch);
        } catch (UndecodableRecordException e) {
          // It holds no events.
        }
        events += batch.size();
      }
    }

    UnsavedRange lag(long now) {
      long all = Math.max(0, end - start);
      return new UnsavedRange(
          all,
          next >= end ? events : events * all / records,
          Duration.ofMillis(now - Math.min(now, firstReceived)));
    }
  }
}
