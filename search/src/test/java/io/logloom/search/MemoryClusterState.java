package io.logloom.search;

import com.google.common.base.Ticker;
import com.google.common.testing.FakeTicker;
import io.logloom.coordination.Checkpoint;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.LostCheckpoints;
import io.logloom.store.testing.MemoryCluster;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What reads see of a cluster that is in memory. */
public final class MemoryClusterState implements ClusterState {
  public final Set<String> acknowledgedGaps = new HashSet<>();
  public final Map<Object, PartitionPosition> positionsBeingRead = new HashMap<>();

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
    return cluster.openReader();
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
}
