package io.logloom.search.plan;

import io.logloom.core.event.EventId;
import io.logloom.search.query.TimeBounds;
import io.logloom.store.parquet.StreamSummary;
import java.util.List;
import java.util.LongSummaryStatistics;

/** The direction of a read. */
public enum Order {
  OLDEST_FIRST,
  NEWEST_FIRST;

  /** Turns an ascending comparison into one in this order. */
  public int apply(int ascending) {
    return this == OLDEST_FIRST ? ascending : -ascending;
  }

  /** An id that, in this order, comes no later than any of the summarised events. */
  public EventId boundOf(List<StreamSummary> summaries) {
    LongSummaryStatistics times = new LongSummaryStatistics();
    for (StreamSummary summary : summaries) {
      TimeBounds bounds = TimeBounds.of(summary);
      times.accept(bounds.first());
      times.accept(bounds.last());
    }
    return boundOf(times.getMin(), times.getMax());
  }

  public EventId boundOf(long firstTime, long lastTime) {
    return this == OLDEST_FIRST ? EventId.before(firstTime) : EventId.after(lastTime);
  }
}
