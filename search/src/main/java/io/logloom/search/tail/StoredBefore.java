package io.logloom.search.tail;

import com.google.common.collect.Range;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.ReadPlan;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import io.logloom.store.manifest.Manifest;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the stored events that came before a position in the topic. Stored events have no offsets,
 * so their receipts decide. That leaves a doubt about the few records that lie after the position
 * and were not received after it, and those are read from Kafka again.
 */
public final class StoredBefore implements TopicCursor.Listener {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(200);
  private static final Duration STALL_LIMIT = Duration.ofSeconds(10);

  /** How far receipts may step back when a partition moves to another broker. */
  private static final long CLOCK_SKEW_MILLIS = 5_000;

  private static final int MAX_RECEIPTS = 100_000;

  /** With the receipt, so that a resend is not taken for the event that was stored earlier. */
  private record Receipt(long source, long received) {}

  private final TopicPosition position;
  private final TopicCursor cursors;
  private final ReadListener listener;
  private final Map<Integer, Long> savedUpTo = new HashMap<>();
  private final Map<Receipt, Range<Long>> laterNumbers = new HashMap<>();
  private final EventBatch batch = new EventBatch();
  private long firstReceipt = Long.MAX_VALUE;
  private long records;

  private StoredBefore(TopicPosition position, TopicCursor cursors, ReadListener listener) {
    this.position = position;
    this.cursors = cursors;
    this.listener = listener;
  }

  /** The condition holds for the events of the plan's files only. */
  public static Condition of(
      TopicPosition position, ClusterState cluster, ReadPlan plan, ReadListener listener)
      throws IOException {
    try (TopicCursor cursors = new TopicCursor(cluster.openReader())) {
      StoredBefore before = new StoredBefore(position, cursors, listener);
      before.readLaterRecords(cluster, plan);
      return Condition.allOf(
          List.of(
              Condition.receivedIn(Long.MIN_VALUE, position.received()),
              Condition.not(before.inLaterRecords())));
    }
  }

  private void readLaterRecords(ClusterState cluster, ReadPlan plan) throws IOException {
    for (Manifest manifest : plan.snapshot().manifests()) {
      PartitionPosition saved = manifest.position();
      long offset = position.offset(manifest.partition());
      if (offset < saved.offset()) {
        savedUpTo.put(manifest.partition(), saved.offset());
        cursors.add(
            new PartitionCursor(
                manifest.partition(),
                new PartitionPosition(saved.topicId(), offset, 0, null, saved.generation()),
                SeenEvents.of(List.of()),
                plan.filter().selection().target()::contains));
      }
    }
    Deadline stall = Deadline.after(STALL_LIMIT, cluster.ticker()::read);
    while (!savedUpTo.isEmpty()) {
      long before = records;
      cursors.poll(POLL_TIMEOUT, this);
      listener.idle();
      if (records > before) {
        stall = Deadline.after(STALL_LIMIT, cluster.ticker()::read);
      } else if (stall.hasPassed()) {
        throw new IOException("Kafka gives nothing of partitions " + savedUpTo.keySet());
      }
    }
  }

  @Override
  public void record(PartitionCursor cursor, KafkaRecord record) throws IOException {
    records++;
    batch.clear();
    cursor.read(record, IngestRules.NONE, batch);
    if (record.received() <= position.received()) {
      firstReceipt = Math.min(firstReceipt, record.received());
      for (int row = 0; row < batch.size(); row++) {
        laterNumbers.merge(
            receiptOf(batch, row), Range.singleton(batch.number.get(row)), Range::span);
      }
    }
    if (laterNumbers.size() > MAX_RECEIPTS) {
      giveUp(cursor, "The follower was too far behind");
    } else if (record.received() - CLOCK_SKEW_MILLIS > position.received()) {
      finish(cursor);
    }
    confirmed(cursor);
  }

  @Override
  public void confirmed(PartitionCursor cursor) {
    if (cursor.position().offset() >= savedUpTo.getOrDefault(cursor.partition(), 0L)) {
      finish(cursor);
    }
  }

  @Override
  public void jumped(PartitionCursor cursor, Discontinuity jump) throws IOException {
    giveUp(cursor, jump.describe());
  }

  private void giveUp(PartitionCursor cursor, String reason) throws IOException {
    finish(cursor);
    listener.notice(
        "Some events of partition %d may have been missed. %s"
            .formatted(cursor.partition(), reason));
  }

  private void finish(PartitionCursor cursor) {
    savedUpTo.remove(cursor.partition());
    cursors.pause(cursor.partition());
  }

  private Condition inLaterRecords() {
    return Condition.of(
        Set.of(Part.ORIGIN, Part.RECEIVED, Part.NUMBER),
        summary -> MatchCount.of(summary.lastReceived() >= firstReceipt, false),
        stored ->
            row -> {
              Range<Long> numbers = laterNumbers.get(receiptOf(stored, row));
              return numbers != null && numbers.contains(stored.number.get(row));
            });
  }

  private static Receipt receiptOf(EventBatch events, int row) {
    return new Receipt(events.originOf(row).source(), events.received.get(row));
  }
}
