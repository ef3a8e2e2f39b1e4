package io.logloom.search.tail;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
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
import io.logloom.search.aggregate.Aggregator;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.TimeLimit;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.storage.UnreadableFileException;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The events that are in Kafka beyond the checkpoints, decoded just as the savers will. */
public final class TailReader implements Closeable {
  private static final Duration POLL_PATIENCE = Duration.ofMillis(200);

  /** How long Kafka may give nothing that it is known to have, before a read goes on without. */
  private static final Duration STALL_LIMIT = Duration.ofSeconds(10);

  /** Small, since the batch that a stalled client is being sent cannot be spilled. */
  private static final int BATCH_BYTES = 1 << 20;

  private final ClusterState cluster;
  private final ReadListener progress;
  private final SortedMap<Integer, Cursor> cursors = new TreeMap<>();
  private EventBatch batch = new EventBatch();
  private EventFilter filter;
  private IngestRules rules;
  private @Nullable TopicReader reader;
  private Runnable releaseRecords = () -> {};

  /** As last told to the reader. */
  private List<Integer> unavailable = List.of();

  /** How far one partition has been read. */
  private final class Cursor {
    final SeenEvents seen;
    final Ingester ingester;
    PartitionPosition position;

    Cursor(int partition, PartitionPosition position, SeenEvents seen) {
      this.ingester =
          new Ingester(position.logId(), partition, filter.selection().target()::contains);
      this.seen = seen;
      this.position = position;
    }
  }

  public TailReader(
      ClusterState cluster, EventFilter filter, IngestRules rules, ReadListener progress) {
    this.rules = rules;
    this.cluster = cluster;
    this.filter = filter;
    this.progress = progress;
  }

  /** Begins a partition where its stored events end. */
  public void begin(Store store, Manifest manifest) throws IOException {
    SeenEvents seen;
    try {
      seen = store.seenEvents(manifest);
    } catch (UnreadableFileException e) {
      progress.notice("Events that were sent again may appear twice, because " + e.getMessage());
      seen = new SeenEvents(Map.of(), manifest.sources());
    }
    cursors.put(manifest.partition(), new Cursor(manifest.partition(), manifest.position(), seen));
  }

  /** Gives the tally everything up to the topic's present end, or says that it cannot. */
  public void readToEnd(Aggregator tally, TimeLimit limit) throws IOException {
    keepRecords();
    TopicState topic;
    try {
      startAll();
      topic = check();
    } catch (IOException e) {
      progress.notice("Events that have not been saved yet are missing. " + e.getMessage());
      return;
    }
    Set<Integer> behind = new TreeSet<>();
    IntPredicate atEnd =
        partition -> cursor(partition).position.offset() >= topic.endOffsets().get(partition);
    for (int partition : cursors.keySet()) {
      if (atEnd.test(partition)) {
        reader().stop(partition);
      } else {
        behind.add(partition);
      }
    }
    long movedAt = System.nanoTime();
    while (!behind.isEmpty() && System.nanoTime() - movedAt < STALL_LIMIT.toNanos()) {
      progress.idle();
      if (limit.isReached()) {
        limit.report("events that have not been saved yet", progress);
        behind.clear();
      } else if (poll(tally)) {
        movedAt = System.nanoTime();
      }
      for (int partition : behind.stream().filter(atEnd::test).toList()) {
        behind.remove(partition);
        reader().stop(partition);
      }
    }
    if (!behind.isEmpty()) {
      progress.notice(
          "Events that have not been saved yet are missing: Kafka gives nothing of partitions "
              + behind);
    }
    handOver(tally);
  }

  /** For each partition, the events that it has taken up to where it has been read. */
  public Map<Integer, SeenEvents> seenEvents() {
    return Map.copyOf(Maps.transformValues(cursors, cursor -> cursor.seen));
  }

  /** Reads all partitions from now on, under present conditions. To be repeated now and then. */
  public void follow(boolean first) throws IOException {
    keepRecords();
    rules = cluster.rules();
    filter = new EventFilter(filter.selection(), rules.retention(), cluster.now());
    if (first) {
      startAll();
    }
    check();
  }

  /** Gives the tally what has arrived, after waiting a moment if that is nothing. */
  public void readNew(Aggregator tally) throws IOException {
    poll(tally);
    handOver(tally);
  }

  @Override
  public void close() throws IOException {
    releaseRecords.run();
    if (reader != null) {
      reader.close();
    }
  }

  /** Keeps the topic from being trimmed past the cursors, until the next call or the end. */
  public void keepRecords() {
    Runnable earlier = releaseRecords;
    releaseRecords =
        cluster.keepRecords(Map.copyOf(Maps.transformValues(cursors, cursor -> cursor.position)));
    earlier.run();
  }

  private void startAll() throws IOException {
    for (int partition : cursors.keySet()) {
      reader().start(partition, cursor(partition).position);
    }
  }

  /** Brings the cursors in line with the topic. Added partitions are read from their start. */
  private TopicState check() throws IOException {
    Reader reader = new Reader();
    TopicState topic = reader().check(reader);
    for (int gone : List.copyOf(cursors.tailMap(topic.partitions()).keySet())) {
      cursors.remove(gone);
      reader().stop(gone);
    }
    for (int partition = 0; partition < topic.partitions(); partition++) {
      if (!cursors.containsKey(partition)) {
        PartitionPosition start = PartitionPosition.at(topic.id(), 0);
        cursors.put(partition, new Cursor(partition, start, new SeenEvents(Map.of(), List.of())));
        reader().start(partition, start);
      }
    }
    reader.tellOfJumps();
    if (!unavailable.containsAll(topic.unavailable())) {
      progress.notice(
          "Events that have not been saved yet are missing: " + topic.problem().orElseThrow());
    }
    unavailable = topic.unavailable();
    return topic;
  }

  /** True if any partition has moved on. */
  private boolean poll(Aggregator tally) throws IOException {
    long before = totalOffsets();
    Reader reader =
        new Reader() {
          @Override
          public void record(KafkaRecord record) throws IOException {
            super.record(record);
            if (batch.usedBytes() >= BATCH_BYTES) {
              handOver(tally);
            }
          }
        };
    reader().poll(POLL_PATIENCE, reader);
    reader.tellOfJumps();
    return totalOffsets() != before;
  }

  private long totalOffsets() {
    return cursors.values().stream().mapToLong(cursor -> cursor.position.offset()).sum();
  }

  private void handOver(Aggregator tally) throws IOException {
    EventBatch full = batch;
    batch = new EventBatch();
    tally.add(full, filter.rows(full));
  }

  private Cursor cursor(int partition) {
    return requireNonNull(cursors.get(partition));
  }

  private TopicReader reader() throws IOException {
    if (reader == null) {
      reader = cluster.openReader();
    }
    return reader;
  }

  private class Reader implements TopicReader.Listener {
    private final Map<Integer, Discontinuity> jumps = new TreeMap<>();

    @Override
    public void record(KafkaRecord record) throws IOException {
      Cursor cursor = cursor(record.partition());
      try {
        cursor.ingester.accept(record, cursor.seen, rules, batch);
      } catch (UndecodableRecordException e) {
        // It holds no events. The saver sets it aside, and counts it.
      }
    }

    @Override
    public void reached(int partition, PartitionPosition position) {
      cursor(partition).position = position;
    }

    @Override
    public void jumped(int partition, Discontinuity jump) {
      cursors.put(partition, new Cursor(partition, jump.to(), cursor(partition).seen));
      jumps.put(partition, jump);
    }

    /** Not of partitions that the topic no longer has: every read would find those again. */
    void tellOfJumps() throws IOException {
      for (var jump : jumps.entrySet()) {
        if (cursors.containsKey(jump.getKey())) {
          progress.gap(
              "Some events of partition %d may be missing. %s"
                  .formatted(jump.getKey(), jump.getValue().describe()));
        }
      }
    }
  }
}
