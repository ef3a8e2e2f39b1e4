package io.logloom.runnables.pipeline;

import io.logloom.coordination.pipelines.PipelineCheckpoints.Position;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.Ingester;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.SeenSource;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One partition as one pipeline reads it. */
final class PartitionFeed {

  private final int partition;
  private Ingester ingester;
  private SeenEvents seen;
  private PartitionPosition at;
  private long missedRecords;

  /** Until then, what Kafka has deleted was before the pipeline's time. */
  private boolean begun;

  private Position committed;

  PartitionFeed(String topicId, int partition, Position from) {
    this.partition = partition;
    this.at = from.inTopic(topicId);
    this.ingester = new Ingester(at.logId(), partition, origin -> true);
    this.seen = new SeenEvents(Map.of(), from.sources());

    this.missedRecords = from.missedRecords();
    this.begun = from.topicId() != null;
    this.committed = from;
  }

  /** Appends the record's new events to the batch. */
  void decode(KafkaRecord record, IngestRules rules, EventBatch batch) throws IOException {
    try {
      ingester.accept(record, seen, rules, batch);
    } catch (UndecodableRecordException e) {
      // It holds no events. The saver sets it aside, and counts it.
    }
    reached(at.after(record));
  }

  void reached(PartitionPosition next) {
    at = next;
    begun = true;
  }

  /** Returns how many records the pipeline is known to have missed by this. */
  long jumped(Discontinuity jump) {
    boolean deleted = begun && jump.cause() == Discontinuity.Cause.DELETED;
    long missed = deleted ? jump.to().offset() - jump.from().offset() : 0;
    missedRecords += missed;
    reached(jump.to());
    ingester = new Ingester(at.logId(), partition, origin -> true);
    return missed;
  }

  PartitionPosition at() {
    return at;
  }

  /** Where reading stands. Also forgets the sources that are too old for a resend. */
  Position position(Retention retention) {
    if (!begun || (committed.topicId() != null && committed.inTopic(at.topicId()).equals(at))) {
      return committed;
    }
    List<SeenSource> sources = seen.remembered(retention, at.lastReceived());
    seen = new SeenEvents(Map.of(), sources);
    return Position.of(at, missedRecords, SeenEvents.latestOf(sources));
  }

  boolean isCommitted(Position position) {
    return committed.equals(position);
  }

  void committed(Position position) {
    committed = position;
  }
}
