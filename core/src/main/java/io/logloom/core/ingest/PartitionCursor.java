package io.logloom.core.ingest;

import io.logloom.core.decorate.RemovalListener;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * Where one reader stands in one partition: its position, and the events that it has seen. Savers,
 * searches, alerts and pipelines all decode through this, so they agree on which events exist. For
 * one thread.
 */
public final class PartitionCursor {
  private final int partition;
  private final Predicate<Origin> wanted;
  private final RemovalListener removed;
  private final BiConsumer<KafkaRecord, UndecodableRecordException> undecodable;
  private PartitionPosition position;
  private SeenEvents seen;
  private Ingester ingester;

  /**
   * For a reader that stores nothing. It decodes only the events of {@code wanted} origins, and
   * passes over undecodable records, which the saver sets aside and counts.
   */
  public PartitionCursor(
      int partition, PartitionPosition position, SeenEvents seen, Predicate<Origin> wanted) {
    this(partition, position, seen, wanted, RemovalListener.IGNORED, (record, failure) -> {});
  }

  /** For the saver, which has to account for all that a record held and its events do not. */
  public PartitionCursor(
      int partition,
      PartitionPosition position,
      SeenEvents seen,
      Predicate<Origin> wanted,
      RemovalListener removed,
      BiConsumer<KafkaRecord, UndecodableRecordException> undecodable) {
    this.partition = partition;
    this.position = position;
    this.seen = seen;
    this.wanted = wanted;
    this.removed = removed;
    this.undecodable = undecodable;
    this.ingester = new Ingester(position.logId(), partition, wanted, removed);
  }

  public int partition() {
    return partition;
  }

  public PartitionPosition position() {
    return position;
  }

  public SeenEvents seen() {
    return seen;
  }

  /** Goes on with another view of the same seen events, as when they have just been stored. */
  public void replaceSeen(SeenEvents copy) {
    seen = copy;
  }

  /**
   * Appends the record's new events to the batch, and moves past the record. If it throws, neither
   * the cursor nor the batch has changed.
   */
  public void read(KafkaRecord record, IngestRules rules, EventBatch batch) throws IOException {
    try {
      ingester.accept(record, seen, rules, batch);
    } catch (UndecodableRecordException e) {
      undecodable.accept(record, e);
    }
    position = position.after(record);
  }

  /** Moves on within the same log, past offsets that hold no record. */
  void advanceTo(PartitionPosition next) {
    position = next;
  }

  /** The seen events stay, since their sources may send them again to the new log. */
  void jump(Discontinuity jump) {
    position = jump.to();
    // Events without a source are named by log and offset, and the offsets may now be used again.
    ingester = new Ingester(position.logId(), partition, wanted, removed);
  }
}
