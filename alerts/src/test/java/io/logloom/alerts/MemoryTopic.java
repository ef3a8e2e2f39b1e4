package io.logloom.alerts;

import io.logloom.coordination.Checkpoint;
import io.logloom.core.decorate.ChainHistory;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionLog;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import io.logloom.search.plan.ClusterState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A topic that can be down or slow, with a clock that the test moves. Partition 1 stays empty. */
final class MemoryTopic implements ClusterState {
  long now = 1_800_000_000_000L;
  boolean down;
  boolean stalled;
  boolean secondIsLeaderless;

  private final List<KafkaRecord> records = new ArrayList<>();
  private int generation;
  private int leaderEpoch;

  void append(byte[] record) {
    records.add(new KafkaRecord(0, records.size(), now, ByteBuffer.wrap(record), leaderEpoch));
  }

  /** A replica that has only the first records becomes the leader. */
  void electUncleanly(int recordsKept) {
    records.subList(recordsKept, records.size()).clear();
    leaderEpoch++;
  }

  void createAnew() {
    records.clear();
    generation++;
  }

  @Override
  public TopicState topic() throws IOException {
    if (down) {
      throw new IOException("Kafka is down");
    }
    return new TopicState(
        "topic-" + generation,
        List.of((long) records.size(), secondIsLeaderless ? TopicState.UNAVAILABLE : 0));
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public TopicReader openReader() {
    return new TopicReader() {
      private @Nullable PartitionPosition at;

      @Override
      public void start(int partition, PartitionPosition position) {
        at = partition == 0 ? position : at;
      }

      @Override
      public void stop(int partition) {
        at = partition == 0 ? null : at;
      }

      @Override
      public TopicState check(Listener listener) throws IOException {
        TopicState topic = topic();
        PartitionLog log =
            new PartitionLog(topic.id(), 0, records.size()) {
              @Override
              protected Optional<KafkaRecord> first(long offset, long limit) {
                return Optional.of(records.get((int) offset));
              }
            };
        Optional<Discontinuity> jump = at == null ? Optional.empty() : log.locate(at);
        if (jump.isPresent()) {
          at = jump.get().to();
          listener.jumped(0, jump.get());
        }
        return topic;
      }

      @Override
      public void poll(Duration patience, Listener listener) throws IOException {
        if (down || stalled) {
          return;
        }
        check(listener);
        while (at != null && at.offset() < records.size()) {
          KafkaRecord record = records.get((int) at.offset());
          at = at.after(record);
          listener.record(record);
        }
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public IngestRules rules() {
    return new IngestRules(retention(), ChainHistory.NONE);
  }

  @Override
  public Retention retention() {
    return Retention.ofDays(7);
  }

  @Override
  public SortedMap<Integer, Checkpoint> checkpoints() {
    return new TreeMap<>();
  }

  @Override
  public Runnable keepRecords(Map<Integer, PartitionPosition> positions) {
    return () -> {};
  }

  @Override
  public Set<String> acknowledgedGaps() {
    return Set.of();
  }

  @Override
  public Runnable keepFiles(Map<Integer, Long> sequences) {
    return () -> {};
  }
}
