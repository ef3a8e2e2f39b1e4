package io.logloom.search.aggregate;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.search.query.TimeBounds;
import io.logloom.search.scan.Aggregator;
import io.logloom.store.index.Rollup;
import io.logloom.store.parquet.StreamSummary;
import java.util.Set;

/** How many events there are. */
public final class Count implements Aggregator<Count> {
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
  public Count empty() {
    return new Count();
  }

  @Override
  public void merge(Count partial) {
    count += partial.count;
  }

  @Override
  public boolean takesRollup(Set<Part> parts, TimeBounds times) {
    return true;
  }

  @Override
  public void add(Rollup rollup, int[] rows) {
    for (int row : rows) {
      count += rollup.count(row);
    }
  }

  @Override
  public boolean addWithin(StreamSummary summary) {
    count += summary.events();
    return true;
  }
}
