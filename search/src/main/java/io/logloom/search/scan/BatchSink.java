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

  /** The same, where the summary's times may reach beyond its events'. */
  default boolean addWithin(StreamSummary summary) {
    return false;
  }
}
