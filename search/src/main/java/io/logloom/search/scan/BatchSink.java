package io.logloom.search.scan;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.util.Set;

/** Takes a read's events in bulk and in no order, on the read's thread. */
public interface BatchSink {
  /** Keeps nothing. */
  BatchSink NONE = (batch, rows) -> {};

  /** The parts of a batch that {@link #add} reads. The others may be missing. */
  default Set<Part> needs() {
    return Part.ALL;
  }

  /** Takes these rows, which are ascending. The batch does not change afterwards. */
  void add(EventBatch batch, int[] rows) throws IOException;

  /** Takes all the summarised events without seeing them, or returns false to be given them. */
  default boolean addAll(StreamSummary summary) {
    return addWithin(summary);
  }

  /**
   * Whether {@link #addAll} will take this summary of a stream's whole day, so that the day's files
   * need not be listed. Any thread may ask.
   */
  default boolean takesDay(StreamSummary summary) {
    return false;
  }

  /** The same as {@link #addAll}, where the summary's times may reach beyond its events'. */
  default boolean addWithin(StreamSummary summary) {
    return false;
  }
}
