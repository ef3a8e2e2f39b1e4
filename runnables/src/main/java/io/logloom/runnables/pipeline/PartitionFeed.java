package io.logloom.runnables.pipeline;

import io.logloom.coordination.pipelines.PipelineCheckpoints.Position;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.SourceLookup;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.PartitionPosition;
import java.util.stream.Stream;

/** A pipeline's cursor in one partition, and the checkpoint that was last committed for it. */
final class PartitionFeed {
  private final PartitionCursor cursor;
  private long missedRecords;

  /** Until then, what Kafka has deleted was before the pipeline's time. */
  private boolean begun;

  private Position committed;

  PartitionFeed(String topicId, int partition, Position from, SourceLookup stored) {
    this.cursor =
        new PartitionCursor(
            partition,
            from.inTopic(topicId),
            SeenEvents.following(from.sources(), stored),
            origin -> true);
    this.missedRecords = from.missedRecords();
    this.begun = from.topicId() != null;
    this.committed = from;
  }

  PartitionCursor cursor() {
    return cursor;
  }

  /** Notes that Kafka has served this partition. */
  void begin() {
    begun = true;
  }

  /** Returns how many records the pipeline is known to have missed by this. */
  long jumped(Discontinuity jump) {
    boolean deleted = begun && jump.cause() == Discontinuity.Cause.DELETED;
    long missed = deleted ? jump.to().offset() - jump.from().offset() : 0;
    missedRecords += missed;
    begin();
    return missed;
  }

  /** Where reading stands. */
  Position position(Retention retention) {
    PartitionPosition at = cursor.position();
    if (!begun || (committed.topicId() != null && committed.inTopic(at.topicId()).equals(at))) {
      return committed;
    }
    return Position.of(
        at,
        missedRecords,
        SeenEvents.latestOf(Stream.of(cursor.seen()), retention, at.lastReceived()));
  }

  boolean isCommitted(Position position) {
    return committed.equals(position);
  }

  void committed(Position position) {
    committed = position;
  }
}
