package io.logloom.search;

import static java.util.Objects.requireNonNull;

import io.logloom.core.event.EventBatch;
import io.logloom.core.intake.Intake;
import io.logloom.core.intake.IntakeRules;
import io.logloom.core.intake.SeenEvents;
import io.logloom.core.intake.UndecodableRecordException;
import io.logloom.core.kafka.Journal;
import io.logloom.core.kafka.JournalRecord;
import io.logloom.core.kafka.TopicState;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.storage.UnreadableFileException;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The events that are in Kafka beyond the checkpoints, decoded just as the savers will. */
final class Tail implements Closeable {
  private static final Duration POLL_PATIENCE = Duration.ofMillis(200);

  /** How long Kafka may give nothing that it is known to have, before a read goes on without. */
  private static final Duration STALL_LIMIT = Duration.ofSeconds(10);

  private static final int BATCH_BYTES = 4 << 20;

  private final Cluster cluster;
  private final Progress progress;
  private final Map<Integer, Cursor> cursors = new TreeMap<>();
  private EventBatch batch = new EventBatch();
  private Filter filter;
  private IntakeRules rules;
  private @Nullable Journal journal;

  /** How far one partition has been read. */
  private static final class Cursor {
    final String topicId;
    final Intake intake;
    final SeenEvents seen;
    long offset;

    Cursor(String topicId, int partition, long offset, SeenEvents seen, Target target) {
      this.topicId = topicId;
      this.intake = new Intake(topicId, partition, target::contains);
      this.seen = seen;
      this.offset = offset;
    }
  }

  Tail(Cluster cluster, Filter filter, IntakeRules rules, Progress progress) {
    this.rules = rules;
    this.cluster = cluster;
    this.filter = filter;
    this.progress = progress;
  }

  /** Begins a partition where its stored events end. */
  void begin(Store store, Manifest manifest) throws IOException {
    SeenEvents seen;
    try {
      seen = store.seenEvents(manifest);
    } catch (UnreadableFileException e) {
      progress.notice("Events that were sent again may appear twice, because " + e.getMessage());
      seen = new SeenEvents(Map.of(), manifest.sources());
    }
    begin(manifest.partition(), manifest.position().topicId(), manifest.position().offset(), seen);
  }

  private void begin(int partition, String topicId, long offset, SeenEvents seen) {
    cursors.put(
        partition, new Cursor(topicId, partition, offset, seen, filter.selection().target()));
  }

  /** Gives the tally everything up to the topic's present end, or says that it cannot. */
  void readToEnd(Tally tally, TimeLimit limit) throws IOException {
    TopicState topic;
    try {
      topic = cluster.topic();
    } catch (IOException e) {
      progress.notice("Events that have not been saved yet are missing. " + e.getMessage());
      return;
    }
    adaptTo(topic);
    Set<Integer> behind = new TreeSet<>();
    IntPredicate atEnd = partition -> cursor(partition).offset >= topic.endOffsets().get(partition);
    for (int partition : cursors.keySet()) {
      if (!atEnd.test(partition)) {
        behind.add(partition);
        journal().start(partition, cursor(partition).offset);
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
        journal().stop(partition);
      }
    }
    if (!behind.isEmpty()) {
      progress.notice(
          "Events that have not been saved yet are missing: Kafka gives nothing of partitions "
              + behind);
    }
    handOver(tally);
  }

  /** Reads all partitions from now on, under present conditions. To be repeated now and then. */
  void follow(boolean first) throws IOException {
    rules = cluster.rules();
    filter = new Filter(filter.selection(), rules.retention(), cluster.now());
    if (adaptTo(cluster.topic()) || first) {
      for (int partition : cursors.keySet()) {
        journal().start(partition, cursor(partition).offset);
      }
    }
  }

  /** Gives the tally what has arrived, after waiting a moment if that is nothing. */
  void readNew(Tally tally) throws IOException {
    poll(tally);
    handOver(tally);
  }

  @Override
  public void close() throws IOException {
    if (journal != null) {
      journal.close();
    }
  }

  /**
   * Added partitions, and all those of a topic that was created anew, are read from their start.
   */
  private boolean adaptTo(TopicState topic) {
    for (int gone :
        cursors.keySet().stream().filter(partition -> partition >= topic.partitions()).toList()) {
      cursors.remove(gone);
      Optional.ofNullable(journal).ifPresent(open -> open.stop(gone));
    }
    boolean changed = false;
    for (int partition = 0; partition < topic.partitions(); partition++) {
      Cursor known = cursors.get(partition);
      if (known == null || !known.topicId.equals(topic.id())) {
        begin(
            partition,
            topic.id(),
            0,
            known != null ? known.seen : new SeenEvents(Map.of(), List.of()));
        changed = true;
      }
    }
    return changed;
  }

  /** True if any partition has moved on. */
  private boolean poll(Tally tally) throws IOException {
    long before = totalOffsets();
    journal().poll(POLL_PATIENCE, new Reader(tally));
    return totalOffsets() != before;
  }

  private long totalOffsets() {
    return cursors.values().stream().mapToLong(cursor -> cursor.offset).sum();
  }

  private void handOver(Tally tally) throws IOException {
    EventBatch full = batch;
    batch = new EventBatch();
    tally.add(full, filter.rows(full));
  }

  private Cursor cursor(int partition) {
    return requireNonNull(cursors.get(partition));
  }

  private Journal journal() throws IOException {
    if (journal == null) {
      journal = cluster.openJournal();
    }
    return journal;
  }

  private final class Reader implements Journal.Listener {
    private final Tally tally;

    Reader(Tally tally) {
      this.tally = tally;
    }

    @Override
    public void record(JournalRecord record) throws IOException {
      Cursor cursor = cursor(record.partition());
      try {
        cursor.intake.accept(record, cursor.seen, rules, batch);
      } catch (UndecodableRecordException e) {
        // It holds no events. The saver sets it aside, and counts it.
      }
      if (batch.usedBytes() >= BATCH_BYTES) {
        handOver(tally);
      }
    }

    @Override
    public void reached(int partition, long offset) {
      cursor(partition).offset = offset;
    }

    @Override
    public void jumped(int partition, long missing, long earliest) throws IOException {
      cursor(partition).offset = earliest;
      progress.notice(
          "Some events may be missing: Kafka no longer has offset %d of partition %d"
              .formatted(missing, partition));
    }
  }
}
