package io.logloom.search.tail;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.SeenSource;
import io.logloom.core.ingest.SourceLookup;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicState;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.ReadPlan;
import io.logloom.search.plan.TimeLimit;
import io.logloom.search.scan.BatchSink;
import io.logloom.store.LatestSources;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.storage.UnreadableFileException;
import io.logloom.time.Deadline;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;

/**
 * A consumer of one reader's own, which decodes only that reader's target and keeps nothing. It is
 * for a follower's new events, for questions that need no events, and for the records that the
 * {@link SharedTail} has no room for.
 */
public final class TailReader implements Closeable {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(200);

  /** How long Kafka may give nothing that it is known to have, before a read goes on without. */
  static final Duration STALL_LIMIT = Duration.ofSeconds(10);

  static final String UNSAVED = "events that have not been saved yet";
  static final String MISSING = "Events that have not been saved yet are missing";

  /**
   * Where a reader begins in a partition.
   *
   * @param sources the seen events that {@code manifest}'s source files lack
   */
  record Start(Manifest manifest, PartitionPosition position, List<SeenSource> sources) {
    static Start after(Manifest manifest) {
      return new Start(manifest, manifest.position(), manifest.sources());
    }
  }

  private final ClusterState cluster;
  private final ReadListener listener;
  private final TopicCursor cursors;
  private final LatestSources latestSources;
  private final RecordFilter wanted;
  private final Map<Integer, Manifest> manifests = new HashMap<>();
  private EventBatch batch = new EventBatch();
  private EventFilter filter;
  private IngestRules rules;

  private Runnable releaseRecords = () -> {};

  /** The partitions without a leader that the listener has been told of. */
  private List<Integer> unavailable;

  /** Each partition is read from where the plan's files end. */
  public TailReader(ClusterState cluster, Store store, ReadPlan plan, ReadListener listener) {
    this(
        cluster,
        store,
        plan,
        Lists.transform(plan.snapshot().manifests(), Start::after),
        RecordFilter.ALL,
        List.of(),
        listener);
  }

  /** It also reads the records that are not {@code wanted}, to recognise resends. */
  TailReader(
      ClusterState cluster,
      Store store,
      ReadPlan plan,
      Collection<Start> starts,
      RecordFilter wanted,
      List<Integer> unavailable,
      ReadListener listener) {
    this.wanted = wanted;
    this.unavailable = unavailable;
    this.cluster = cluster;
    this.rules = plan.rules();
    this.filter = plan.filter();
    this.listener = listener;
    this.latestSources =
        new LatestSources(store, cluster::checkpoints, cluster.ticker(), listener::notice);
    this.cursors = new TopicCursor(cluster.openReader());
    for (Start start : starts) {
      Manifest manifest = start.manifest();
      manifests.put(manifest.partition(), manifest);
      add(
          manifest.partition(),
          start.position(),
          seenAt(manifest, start.sources(), store, listener));
    }
  }

  /** A failed lookup makes the answer incomplete. It is the last, since each may take seconds. */
  static SeenEvents seenAt(
      Manifest manifest, List<SeenSource> sources, Store store, ReadListener listener) {
    SourceLookup stored = store.sources().lookup(manifest);
    AtomicBoolean failed = new AtomicBoolean();
    return SeenEvents.at(
        sources,
        (key, usable) -> {
          try {
            return failed.get() ? null : stored.find(key, usable);
          } catch (UnreadableFileException e) {
            failed.set(true);
            listener.notice(
                "Events that were sent again may appear twice, because " + e.getMessage());
            return null;
          }
        });
  }

  /** Gives the sink everything up to the topic's present end, or says that it cannot. */
  public void readToEnd(BatchSink sink, TimeLimit limit) throws IOException {
    keepRecords();
    TopicState topic;
    try {
      topic = check();
    } catch (IOException e) {
      listener.notice(MISSING + ". " + e.getMessage());
      return;
    }
    unavailable = topic.unavailable();
    if (!unavailable.isEmpty()) {
      listener.notice(missingOf(topic));
    }
    Set<Integer> behind = new TreeSet<>();
    IntPredicate atEnd =
        partition ->
            cursors.get(partition).position().offset() >= topic.endOffsets().get(partition);
    for (int partition : cursors.partitions().keySet()) {
      if (atEnd.test(partition)) {
        cursors.pause(partition);
      } else {
        behind.add(partition);
      }
    }
    Deadline stall = Deadline.after(STALL_LIMIT, cluster.ticker()::read);
    while (!behind.isEmpty() && !stall.hasPassed()) {
      listener.idle();
      if (limit.isReached()) {
        limit.report(UNSAVED, listener);
        behind.clear();
      } else if (poll(sink)) {
        stall = Deadline.after(STALL_LIMIT, cluster.ticker()::read);
      }
      for (int partition : behind.stream().filter(atEnd::test).toList()) {
        behind.remove(partition);
        cursors.pause(partition);
      }
    }
    if (!behind.isEmpty()) {
      listener.notice(stallOf(behind));
    }
    flushTo(sink);
  }

  /** For each partition, the events that it has taken up to where it has been read. */
  public Map<Integer, SeenEvents> seenEvents() {
    return Map.copyOf(Maps.transformValues(cursors.partitions(), PartitionCursor::seen));
  }

  /**
   * Reads all partitions from now on. Call it every few seconds, to take up new rules and
   * partitions.
   */
  public void follow() throws IOException {
    // A follower outlives the files of its plan.
    for (PartitionCursor cursor : cursors.partitions().values()) {
      if (!cursor.seen().isFollowing()) {
        cursor.replaceSeen(
            SeenEvents.following(cursor.seen().changed(), latestSources.of(cursor.partition())));
      }
    }
    keepRecords();
    rules = cluster.rules();
    filter = new EventFilter(filter.selection(), rules.retention(), cluster.now());
    TopicState topic = check();
    if (!unavailable.containsAll(topic.unavailable())) {
      listener.delay(missingOf(topic));
    }
    unavailable = topic.unavailable();
  }

  static String missingOf(TopicState topic) {
    return MISSING + ": " + topic.problem().orElseThrow();
  }

  static String stallOf(Collection<Integer> partitions) {
    return MISSING + ": Kafka gives nothing of partitions " + partitions;
  }

  static String gapOf(int partition, Discontinuity jump) {
    return "Some events of partition %d may be missing. %s".formatted(partition, jump.describe());
  }

  /** Gives the sink what has arrived, after waiting a moment if that is nothing. */
  public void readNew(BatchSink sink) throws IOException {
    poll(sink);
    flushTo(sink);
  }

  @Override
  public void close() throws IOException {
    releaseRecords.run();
    cursors.close();
  }

  /** Just past what has been given. */
  public Map<Integer, PartitionPosition> positions() {
    return Map.copyOf(Maps.transformValues(cursors.partitions(), PartitionCursor::position));
  }

  /** For another reader to go on from here. */
  Map<Integer, Start> ends() {
    Map<Integer, Start> ends = new HashMap<>();
    for (PartitionCursor cursor : cursors.partitions().values()) {
      Manifest manifest = manifests.computeIfAbsent(cursor.partition(), Manifest::empty);
      ends.put(cursor.partition(), new Start(manifest, cursor.position(), cursor.seen().changed()));
    }
    return ends;
  }

  /** Keeps the topic from being trimmed past the cursors, until the next call or the end. */
  private void keepRecords() {
    Runnable earlier = releaseRecords;
    releaseRecords = cluster.keepRecords(positions());
    earlier.run();
  }

  private void add(int partition, PartitionPosition position, SeenEvents seen) {
    cursors.add(
        new PartitionCursor(partition, position, seen, filter.selection().target()::contains));
  }

  /** Brings the cursors in line with the topic. Added partitions are read from their start. */
  private TopicState check() throws IOException {
    CursorListener records = new CursorListener(BatchSink.NONE);
    TopicState topic = cursors.check(records);
    List.copyOf(cursors.partitions().tailMap(topic.partitions()).keySet()).forEach(cursors::remove);
    for (int partition = 0; partition < topic.partitions(); partition++) {
      if (!cursors.partitions().containsKey(partition)) {
        add(partition, PartitionPosition.at(topic.id(), 0), SeenEvents.of(List.of()));
      }
    }
    records.reportJumps();
    return topic;
  }

  /** True if any partition has moved on. */
  private boolean poll(BatchSink sink) throws IOException {
    long before = totalOffsets();
    CursorListener records = new CursorListener(sink);
    cursors.poll(POLL_TIMEOUT, records);
    records.reportJumps();
    return totalOffsets() != before;
  }

  private long totalOffsets() {
    return cursors.partitions().values().stream()
        .mapToLong(cursor -> cursor.position().offset())
        .sum();
  }

  private void flushTo(BatchSink sink) throws IOException {
    EventBatch full = batch;
    batch = new EventBatch();
    sink.add(full, filter.rows(full));
  }

  private final class CursorListener implements TopicCursor.Listener {
    private final BatchSink sink;
    private final Map<Integer, Discontinuity> jumps = new TreeMap<>();

    CursorListener(BatchSink sink) {
      this.sink = sink;
    }

    @Override
    public void record(PartitionCursor cursor, KafkaRecord record) throws IOException {
      int rows = batch.size();
      cursor.read(record, rules, batch);
      if (!wanted.test(record.partition(), record.offset(), record.received())) {
        batch.truncate(rows);
      }
      if (batch.usedBytes() >= Page.FULL_BYTES) {
        flushTo(sink);
      }
    }

    @Override
    public void jumped(PartitionCursor cursor, Discontinuity jump) {
      jumps.put(cursor.partition(), jump);
    }

    /** It leaves out partitions that the topic no longer has, or every read would report them. */
    void reportJumps() throws IOException {
      for (var jump : jumps.entrySet()) {
        if (cursors.partitions().containsKey(jump.getKey())) {
          listener.gap(gapOf(jump.getKey(), jump.getValue()));
        }
      }
    }
  }
}
