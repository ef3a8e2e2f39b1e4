package io.logloom.search.aggregate;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.search.scan.BatchSink;
import io.logloom.store.parquet.StreamSummary;
import java.util.Set;

/** How many events there are. */
public final class Count implements BatchSink {
  private long count;

  public long count() {
    return count;
  }

  @Override
  public Set<Part> needs() {
    return Set.of();
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    count += rows.length;
  }

  @Override
  public boolean addWithin(StreamSummary summary) {
    count += summary.events();
    return true;
  }
}
