package io.logloom.master.api.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.FlushRequests;
import io.logloom.coordination.TestZooKeeper;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.Settings;
import io.logloom.search.plan.ClusterState;
import io.logloom.store.Store;
import io.logloom.store.owner.PartitionWriter;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.storage.LocalStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Partition 0 is sealed up to offset 0, and no saver runs, so a flush of more would wait. */
@Timeout(60)
final class FlusherTest {
  private static final String TOPIC = "topic";

  @TempDir static Path directory;
  private static TestZooKeeper zooKeeper;
  private static Store store;

  @BeforeAll
  static void start() throws Exception {
    zooKeeper = TestZooKeeper.start();
    store =
        new Store(new LocalStorage(directory, new FsPermission("700"), new FsPermission("600")));
    PartitionWriter.open(
        store,
        StorePolicy.of(Settings.of(Map.of())),
        0,
        new Checkpoints(zooKeeper.coordination()).seize(0),
        TOPIC);
  }

  @AfterAll
  static void stop() throws IOException {
    zooKeeper.close();
  }

  @Test
  void doesNotWaitForRecordsThatKafkaLosesMeanwhile() throws Exception {
    assertThat(flush(new ChangingTopic(List.of(5L), List.of(0L), 0))).isOne();
  }

  @Test
  void namesAPartitionThatLosesItsLeaderMeanwhile() {
    ChangingTopic topic =
        new ChangingTopic(List.of(0L, 5L), List.of(0L, TopicState.UNAVAILABLE), 0);

    assertThatThrownBy(() -> flush(topic)).hasMessageContaining("no leader for partition 1");
  }

  @Test
  void waitsWhileTheSavedOffsetCountsInALogThatIsGone() throws Exception {
    ChangingTopic topic = new ChangingTopic(List.of(0L), List.of(0L), 2);

    flush(topic);

    assertThat(topic.checks).isEqualTo(3);
  }

  private static int flush(ClusterState cluster) throws IOException, InterruptedException {
    return new Flusher(store, cluster, new FlushRequests(zooKeeper.coordination())).run();
  }

  /** Has other ends from the first check on, and finds a jump in each of the first few. */
  private static final class ChangingTopic implements ClusterState, TopicReader {
    private final List<Long> before;
    private final List<Long> after;
    private final int jumps;
    private int checks;

    ChangingTopic(List<Long> before, List<Long> after, int jumps) {
      this.before = before;
      this.after = after;
      this.jumps = jumps;
    }

    @Override
    public TopicState topic() {
      return new TopicState(TOPIC, checks == 0 ? before : after);
    }

    @Override
    public TopicState check(Listener listener) throws IOException {
      if (checks++ < jumps) {
        PartitionPosition start = PartitionPosition.at(TOPIC, 0);
        listener.jumped(0, new Discontinuity(Discontinuity.Cause.TRUNCATED, start, start));
      }
      return topic();
    }

    @Override
    public SortedMap<Integer, Checkpoint> checkpoints() throws IOException {
      return new Checkpoints(zooKeeper.coordination()).all();
    }

    @Override
    public TopicReader openReader() {
      return this;
    }

    @Override
    public Retention retention() {
      return rules().retention();
    }

    @Override
    public IngestRules rules() {
      return IngestRules.NONE;
    }

    @Override
    public long now() {
      return 0;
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

    @Override
    public void start(int partition, PartitionPosition position) {}

    @Override
    public void stop(int partition) {}

    @Override
    public void poll(Duration patience, Listener listener) {}

    @Override
    public void close() {}
  }
}
