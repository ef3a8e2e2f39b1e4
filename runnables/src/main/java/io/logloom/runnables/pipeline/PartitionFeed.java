package io.logloom.runnables.pipeline;

import io.logloom.coordination.pipelines.PipelineCheckpoints.Position;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.core.intake.Intake;
import io.logloom.core.intake.IntakeRules;
import io.logloom.core.intake.SeenEvents;
import io.logloom.core.intake.SeenSource;
import io.logloom.core.intake.UndecodableRecordException;
import io.logloom.core.kafka.JournalRecord;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One partition as one pipeline reads it. */
final class PartitionFeed {

  private final String topicId;
  private final Intake intake;
  private SeenEvents seen;
  private long offset;
  private long missedRecords;
  private long lastReceived;

  /** Until then, what Kafka has deleted was before the pipeline's time. */
  private boolean begun;

  private Position committed;

  PartitionFeed(String topicId, int partition, Position from) {
    this.topicId = topicId;
    this.intake = new Intake(topicId, partition, origin -> true);
    this.seen = new SeenEvents(Map.of(), from.sources());
    this.offset = from.offsetIn(topicId);
    this.missedRecords = from.missedRecords();
    this.begun = from.topicId() != null;
    this.committed = from;
  }

  /** Appends the record's new events to the batch. */
  void decode(JournalRecord record, IntakeRules rules, EventBatch batch) throws IOException {
    try {
      intake.accept(record, seen, rules, batch);
    } catch (UndecodableRecordException e) {
      // It holds no events. The saver sets it aside, and counts it.
    }
    lastReceived = record.received();
    reached(record.offset() + 1);
  }

  void reached(long next) {
    offset = next;
    begun = true;
  }

  /** Returns how many records the pipeline has missed by this. */
  long jumped(long missing, long earliest) {
    long missed = begun ? Math.max(0, earliest - missing) : 0;
    missedRecords += missed;
    reached(earliest);
    return missed;
  }

  long offset() {
    return offset;
  }

  /** Where reading stands. Also forgets the sources that are too old for a resend. */
  Position position(Retention retention) {
    if (topicId.equals(committed.topicId()) && committed.offset() == offset) {
      return committed;
    }
    List<SeenSource> sources = seen.remembered(retention, lastReceived);
    seen = new SeenEvents(Map.of(), sources);
    return new Position(
        begun ? topicId : null, offset, missedRecords, SeenEvents.latestOf(sources));
  }

  boolean isCommitted(Position position) {
    return committed.equals(position);
  }

  void committed(Position position) {
    committed = position;
  }
}
