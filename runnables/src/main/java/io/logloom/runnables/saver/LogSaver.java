package io.logloom.runnables.saver;

import com.google.common.base.Ticker;
import io.logloom.coordination.ActiveReads;
import io.logloom.coordination.Assignment;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.FlushRequests;
import io.logloom.coordination.Member;
import io.logloom.coordination.MemberReports;
import io.logloom.coordination.Members;
import io.logloom.coordination.Ownership;
import io.logloom.core.IntervalTimer;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.KafkaTopicReader;
import io.logloom.core.kafka.Topic;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.pipeline.PipelineHost;
import io.logloom.runnables.pipeline.Pipelines;
import io.logloom.runnables.service.Service;
import io.logloom.store.Store;
import io.logloom.store.owner.PartitionSaver;
import io.logloom.store.owner.PartitionWriter;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.storage.Storage;
import io.logloom.store.storage.StorageActivity;
import io.logloom.store.vault.LiveRules;
import io.logloom.store.vault.Vault;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * A log saver. It outlasts failures of Kafka, ZooKeeper and HDFS, and reports them. One thread does
 * everything, so while files are being written nothing is fetched, and buffers cannot grow.
 */
public final class LogSaver implements Service {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);
  private static final Duration BROKER_WAIT = Duration.ofMillis(200);
  private static final Duration REFRESH_INTERVAL = Duration.ofMillis(500);
  private static final Duration MAINTENANCE_INTERVAL = Duration.ofMillis(100);
  private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(30);

  /** Enough that the other work of a step no longer shows. */
  private static final int STEP_BYTES = 256 << 10;

  private final Settings settings;
  private final Member member;
  private final Configuration hadoop;
  private final InstantSource clock = InstantSource.system();
  private final Ticker ticker = Ticker.systemTicker();
  private volatile boolean stopping;

  /** {@code hadoop} describes the cluster that the store is in. */
  public LogSaver(Settings settings, Member member, Configuration hadoop) {
    this.settings = settings;
    this.member = member;
    this.hadoop = hadoop;
  }

  /** Saves until {@link #stop} is called. Throws if it cannot even start. */
  @Override
  public void run() throws IOException, InterruptedException {
    StorageActivity activity = new StorageActivity(ticker::read);
    try (Coordination coordination = Coordination.connect(settings);
        Store store = new Store(activity.watch(Storage.open(settings, hadoop)));
        Vault vault = Vault.open(settings, hadoop, activity::watch);
        Topic topic = new Topic(settings);
        TopicCursor cursor =
            new TopicCursor(KafkaTopicReader.inBulk(settings, topic, BROKER_WAIT));
        Closeable membership = new Members(coordination).join(member);
        Heartbeat heartbeat =
            new Heartbeat(
                activity, report -> new MemberReports(coordination).publish(member, report));
        Pipelines pipelines =
            new Pipelines(
                new PipelineHost(settings, member, hadoop, coordination, store, topic, ticker),
                new LiveRules(settings, hadoop, coordination, vault))) {
      heartbeat.start();
      new Loop(coordination, store, vault, cursor).run(heartbeat);
    }
  }

  /** Asks {@link #run} to commit what it holds and return. For any thread. */
  @Override
  public void stop() {
    stopping = true;
  }

  private final class Loop {
    private final Coordination coordination;
    private final Store store;
    private final TopicCursor cursor;
    private final Vault vault;
    private final LiveRules rules;
    private final SaverFailures failures = new SaverFailures(ticker);
    private final OwnedPartitions partitions;
    private final IntervalTimer refresh = new IntervalTimer(REFRESH_INTERVAL, ticker);
    private final IntervalTimer sweep = new IntervalTimer(SWEEP_INTERVAL, ticker);
    private TopicState topicState = new TopicState("", List.of());
    private long topicTime;
    private List<TopicState> flushes = List.of();
    private boolean maintenanceBusy;
    private long maintenanceAt = ticker.read();

    Loop(Coordination coordination, Store store, Vault vault, TopicCursor cursor) {
      this.coordination = coordination;
      this.store = store;
      this.cursor = cursor;
      this.vault = vault;
      this.rules = new LiveRules(settings, hadoop, coordination, vault);
      this.partitions = new OwnedPartitions(settings, cursor, this::claim, failures, ticker);
    }

    void run(Heartbeat heartbeat) throws InterruptedException {
      while (!stopping) {
        if (!failures.attempt("Reaching Kafka, ZooKeeper and the store", this::step)) {
          Thread.sleep(POLL_TIMEOUT.toMillis());
        }
        heartbeat.update(partitions.total(PartitionSaver::bufferedBytes), failures.descriptions());
      }
      partitions.checkpointAll();
    }

    private void step() throws IOException {
      if (refresh.isDue()) {
        refresh();
        refresh.restart();
      }
      boolean received = poll(maintenanceBusy ? Duration.ZERO : POLL_TIMEOUT);
      partitions.checkpointWhereDue(flushes);
      long now = ticker.read();
      if (now - maintenanceAt >= 0 || (maintenanceBusy && !received)) {
        maintenanceBusy = partitions.maintain(topicState, topicTime, flushes);
        // While both have work, saving gets as much time as maintenance has just taken.
        long done = ticker.read();
        maintenanceAt = done + (maintenanceBusy ? done - now : MAINTENANCE_INTERVAL.toNanos());
      }
      if (sweep.tick()) {
        partitions.sweep(new ActiveReads(coordination).oldest());
      }
    }

    /** Whether any record came. A poll gives only a few, so small records need several. */
    private boolean poll(Duration timeout) throws IOException {
      long first = partitions.takenBytes();
      long before;
      do {
        before = partitions.takenBytes();
        cursor.poll(before == first ? timeout : Duration.ZERO, partitions);
      } while (partitions.takenBytes() > before && partitions.takenBytes() - first < STEP_BYTES);
      return partitions.takenBytes() > first;
    }

    private void refresh() throws IOException {
      long asked = clock.millis();
      TopicState earlier = topicState;
      topicState = cursor.check(partitions);
      if (topicState.partitions() < earlier.partitions()) {
        // The topic was created anew, and nobody will read the missing partitions again.
        partitions.checkpointAll();
      }
      topicTime = asked;
      flushes = new FlushRequests(coordination).pending();
      partitions.adapt(rules.current());
      partitions.assign(
          Assignment.current(coordination).partitionsOf(member).stream()
              .filter(partition -> partition < topicState.partitions())
              .toList());
    }

    private Optional<PartitionSaver> claim(int partition) throws IOException {
      Optional<Ownership> ownership = new Checkpoints(coordination).claim(partition, member);
      if (ownership.isEmpty()) {
        return Optional.empty();
      }
      StorePolicy policy = StorePolicy.of(settings);
      PartitionWriter writer =
          PartitionWriter.open(store, policy, partition, ownership.get(), topicState.id());
      return Optional.of(new PartitionSaver(writer, vault, cursor, this::latestRules, clock));
    }

    private IngestRules latestRules() throws IOException {
      coordination.catchUp();
      return rules.current();
    }
  }
}
