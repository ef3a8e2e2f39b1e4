package io.logloom.search.query;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.store.parquet.StreamSummary;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;

/**
 * What an event must satisfy. Its two ways to skip data may say "perhaps", but never a wrong no.
 */
public interface Condition {
  Condition ALWAYS = batch -> row -> true;

  /** A test of this batch's rows, for one thread. */
  IntPredicate on(EventBatch batch);

  /** False only if none of the summarised events can match. */
  default boolean mayBeIn(StreamSummary summary) {
    return true;
  }

  /** False only if no event can match whose words' hashes are all among these. */
  default boolean mayBeAmong(LongPredicate words) {
    return true;
  }

  static Condition allOf(List<Condition> parts) {
    return new Junction(parts, false);
  }

  static Condition anyOf(List<Condition> parts) {
    return new Junction(parts, true);
  }

  static Condition not(Condition part) {
    return batch -> part.on(batch).negate();
  }

  /** The events that a search, newest first, gives after this one. */
  static Condition before(EventId id) {
    return new Hinted(
        batch -> row -> batch.eventId(row).compareTo(id) < 0,
        summary -> summary.firstTime() <= id.time(),
        words -> true);
  }
}
