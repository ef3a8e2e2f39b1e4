package io.logloom.search;

import com.google.common.base.Ticker;
import com.google.common.testing.FakeTicker;
import io.logloom.coordination.Checkpoint;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.LostCheckpoints;
import io.logloom.store.testing.MemoryCluster;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** What reads see of a cluster that is in memory. */
public final class MemoryClusterState implements ClusterState {
  public final Set<String> acknowledgedGaps = new HashSet<>();
  public final Map<Object, PartitionPosition> positionsBeingRead = new ConcurrentHashMap<>();

  /** The readers that have polled, as only those open a consumer. */
  public final AtomicInteger consumers = new AtomicInteger();

  public final AtomicInteger recordsFetched = new AtomicInteger();
  public Duration timeOfAPoll = Duration.ZERO;

  /** Once a poll has failed, so does each check. */
  public long pollsUntilFailure = Long.MAX_VALUE;

  public final FakeTicker ticker = new FakeTicker();

  private final LostCheckpoints lostCheckpoints = new LostCheckpoints(this);
  private final MemoryCluster cluster;

  public MemoryClusterState(MemoryCluster cluster) {
    this.cluster = cluster;
    ticker.setAutoIncrementStep(Duration.ofNanos(1));
  }

  @Override
  public SortedMap<Integer, Checkpoint> checkpoints() {
    return new TreeMap<>(Map.of(0, cluster.checkpoint));
  }

  @Override
  public LostCheckpoints lostCheckpoints() {
    return lostCheckpoints;
  }

  @Override
  public TopicState topic() {
    return cluster.topic();
  }

  @Override
  public IngestRules rules() {
    return cluster.rules();
  }

  @Override
  public Ticker ticker() {
    return ticker;
  }

  @Override
  public TopicReader openReader() {
    return new ObservedReader();
  }

  @Override
  public Runnable keepFiles(Map<Integer, Long> sequences) {
    return cluster.keepFiles(sequences.getOrDefault(0, 0L));
  }

  @Override
  public Retention retention() {
    return cluster.retention;
  }

  @Override
  public long now() {
    return cluster.now;
  }

  @Override
  public Runnable keepRecords(Map<Integer, PartitionPosition> positions) {
    Object read = new Object();
    positionsBeingRead.put(
        read, positions.getOrDefault(0, PartitionPosition.at(cluster.topicId, 0)));
    return () -> positionsBeingRead.remove(read);
  }

  @Override
  public Set<String> acknowledgedGaps() {
    return acknowledgedGaps;
  }

  private final class ObservedReader implements TopicReader {
    private final TopicReader reader = cluster.openReader();
    private boolean hasPolled;

    @Override
    public void start(int partition, PartitionPosition position) {
      reader.start(partition, position);
    }

    @Override
    public void stop(int partition) {
      reader.stop(partition);
    }

    @Override
    public TopicState check(Listener listener) throws IOException {
      failIfDown();
      return reader.check(listener);
    }

    @Override
    public void poll(Duration timeout, Listener listener) throws IOException {
      consumers.addAndGet(hasPolled ? 0 : 1);
      hasPolled = true;
      ticker.advance(timeOfAPoll);
      pollsUntilFailure--;
      failIfDown();
      reader.poll(
          timeout,
          new Listener() {
            @Override
            public void record(KafkaRecord record) throws IOException {
              recordsFetched.incrementAndGet();
              listener.record(record);
            }

            @Override
            public void reached(int partition, PartitionPosition position) throws IOException {
              listener.reached(partition, position);
            }

            @Override
            public void jumped(int partition, Discontinuity jump) throws IOException {
              listener.jumped(partition, jump);
            }
          });
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }

    private void failIfDown() throws IOException {
      if (pollsUntilFailure < 0) {
        throw new IOException("Kafka is down");
      }
    }
  }
}
