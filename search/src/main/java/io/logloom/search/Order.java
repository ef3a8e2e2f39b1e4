package io.logloom.search;

import io.logloom.core.event.EventId;
import io.logloom.store.parquet.StreamSummary;
import java.util.List;

/** The direction of a read. */
public enum Order {
  OLDEST_FIRST,
  NEWEST_FIRST;

  /** Turns an ascending comparison into one in this order. */
  int apply(int ascending) {
    return this == OLDEST_FIRST ? ascending : -ascending;
  }

  /** An id that, in this order, comes no later than any of the summarised events. */
  EventId boundOf(List<StreamSummary> summaries) {
    return boundOf(
        summaries.stream().mapToLong(StreamSummary::firstTime).min().orElseThrow(),
        summaries.stream().mapToLong(StreamSummary::lastTime).max().orElseThrow());
  }

  EventId boundOf(long firstTime, long lastTime) {
    return this == OLDEST_FIRST ? EventId.before(firstTime) : EventId.after(lastTime);
  }
}
