package io.logloom.search.plan;

import io.logloom.coordination.AcknowledgedGaps;
import io.logloom.coordination.ActiveReads;
import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Watched;
import io.logloom.core.PeriodicTask;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.kafka.KafkaTopicReader;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.Topic;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.Settings;
import io.logloom.store.vault.LiveRules;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;

/** The cluster as Kafka and ZooKeeper tell it. Safe for many threads. */
public final class LiveClusterState implements ClusterState, Closeable {
  /** Short, because a partition that a follower has just started waits behind an idle fetch. */
  private static final Duration BROKER_WAIT = Duration.ofMillis(200);

  /** Every read has a consumer, whose last fetch stays in memory while its client is stalled. */
  private static final int BYTES_PER_FETCH = 2 << 20;

  private final PeriodicTask announcer;
  private final Settings settings;
  private final Coordination coordination;
  private final Topic topic;
  private final LiveRules rules;
  private final ActiveReads reads;
  private final Watched<SortedMap<Integer, Checkpoint>> checkpoints;
  private final Watched<IngestRules> ingestRules;
  private final LostCheckpoints lostCheckpoints = new LostCheckpoints(this);

  public LiveClusterState(
      Settings settings, Coordination coordination, Topic topic, LiveRules rules) {
    this.rules = rules;
    this.settings = settings;
    this.coordination = coordination;
    this.topic = topic;
    this.reads = new ActiveReads(coordination);
    this.checkpoints = new Checkpoints(coordination).watched();
    this.ingestRules = rules.watched(coordination);
    this.announcer =
        new PeriodicTask("announce the active reads", reads::announce)
            .every(ActiveReads.ANNOUNCE_INTERVAL);
  }

  @Override
  public SortedMap<Integer, Checkpoint> checkpoints() throws IOException {
    coordination.catchUp();
    return checkpoints.get();
  }

  @Override
  public LostCheckpoints lostCheckpoints() {
    return lostCheckpoints;
  }

  @Override
  public TopicState topic() throws IOException {
    return topic.state();
  }

  @Override
  public Retention retention() throws IOException {
    return rules.retention().current();
  }

  @Override
  public IngestRules rules() throws IOException {
    return ingestRules.get();
  }

  @Override
  public Set<String> acknowledgedGaps() throws IOException {
    return new AcknowledgedGaps(coordination).current();
  }

  @Override
  public long now() {
    return System.currentTimeMillis();
  }

  @Override
  public TopicReader openReader() {
    return new KafkaTopicReader(settings, topic, BROKER_WAIT, BYTES_PER_FETCH);
  }

  @Override
  public Runnable keepFiles(Map<Integer, Long> sequences) {
    return reads.begin(sequences);
  }

  @Override
  public Runnable keepRecords(Map<Integer, PartitionPosition> positions) {
    return reads.beginAt(positions);
  }

  @Override
  public void close() {
    announcer.close();
  }
}
