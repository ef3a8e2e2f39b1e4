package io.logloom.search;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Retention;
import io.logloom.core.intake.Intake;
import io.logloom.core.intake.SeenEvents;
import io.logloom.core.intake.UndecodableRecordException;
import io.logloom.core.kafka.Journal;
import io.logloom.core.kafka.JournalRecord;
import io.logloom.core.kafka.TopicState;
import io.logloom.store.Store;
import io.logloom.store.counts.Counter;
import io.logloom.store.counts.Tally;
import io.logloom.store.manifest.Manifest;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Counts what Kafka has beyond the checkpoints, just as the savers will. */
final class UnsavedCounts implements Journal.Listener {
  private static final Duration POLL_PATIENCE = Duration.ofMillis(200);
  private static final Duration STALL_LIMIT = Duration.ofSeconds(10);
  private static final int BATCH_BYTES = 4 << 20;

  private record Behind(Intake intake, SeenEvents seen, long end) {}

  private final Cluster cluster;
  private final Predicate<Origin> wanted;
  private final Consumer<String> missing;
  private final Retention retention;
  private final Map<Integer, Behind> behind = new TreeMap<>();
  private final Counter counter = new Counter();
  private final EventBatch batch = new EventBatch();
  private long progressAt;

  UnsavedCounts(Cluster cluster, Predicate<Origin> wanted, Consumer<String> missing)
      throws IOException {
    this.cluster = cluster;
    this.wanted = wanted;
    this.missing = missing;
    this.retention = cluster.retention();
  }

  Tally read(Store store, Snapshot snapshot) throws IOException {
    TopicState topic;
    try {
      topic = cluster.topic();
    } catch (IOException e) {
      missing.accept(String.valueOf(e.getMessage()));
      return Tally.NONE;
    }
    Map<Integer, Manifest> manifests = Maps.uniqueIndex(snapshot.manifests(), Manifest::partition);
    try (Journal journal = cluster.openJournal()) {
      for (int partition = 0; partition < topic.partitions(); partition++) {
        Manifest manifest = manifests.getOrDefault(partition, Manifest.empty(partition));
        Manifest.Position saved = manifest.position();
        long start = saved.topicId().equals(topic.id()) ? saved.offset() : 0;
        long end = topic.endOffsets().get(partition);
        if (start < end) {
          Intake intake = new Intake(topic.id(), partition, wanted);
          behind.put(partition, new Behind(intake, store.seenEvents(manifest), end));
          journal.start(partition, start);
        }
      }
      progressAt = System.nanoTime();
      while (!behind.isEmpty() && System.nanoTime() - progressAt < STALL_LIMIT.toNanos()) {
        journal.poll(POLL_PATIENCE, this);
      }
    }
    if (!behind.isEmpty()) {
      missing.accept("Kafka gives nothing of partitions " + behind.keySet());
    }
    counter.add(batch);
    return counter.tally();
  }

  @Override
  public void record(JournalRecord record) {
    if (!behind.containsKey(record.partition())) {
      return;
    }
    progressAt = System.nanoTime();
    Behind partition = requireNonNull(behind.get(record.partition()));
    try {
      partition.intake().accept(record, partition.seen(), retention, batch);
    } catch (UndecodableRecordException e) {
      // It holds no events.
    }
    if (batch.usedBytes() >= BATCH_BYTES) {
      counter.add(batch);
      batch.clear();
    }
  }

  @Override
  public void reached(int partition, long offset) {
    behind.computeIfPresent(partition, (same, left) -> offset >= left.end() ? null : left);
  }

  @Override
  public void jumped(int partition, long missingOffset, long earliest) {
    missing.accept(
        "Kafka no longer has offset %d of partition %d".formatted(missingOffset, partition));
    reached(partition, earliest);
  }
}
