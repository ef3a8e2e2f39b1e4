package io.logloom.search.tail;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.scan.BatchSink;
import io.logloom.search.scan.SplitQueue;
import io.logloom.search.scan.StoreScanner;
import io.logloom.store.Store;
import java.io.IOException;

/**
 * Gives a sink the events of segments that a filter wants. Its splits name records, and not pages,
 * so a read that is stalled keeps no segment from leaving the heap.
 */
record SegmentScanner(
    Store store,
    EventFilter filter,
    RecordFilter wanted,
    SplitQueue splits,
    BatchSink sink,
    ReadListener listener) {

  /** Queues the records from this offset on. */
  void add(Segment.Extent extent, long start) {
    if (filter.overlaps(extent.times())) {
      Scan scan = new Scan(extent.segment(), extent.offsets().intersection(Range.atLeast(start)));
      splits.add(extent.times(), () -> scan::begin);
    }
  }

  private final class Scan {
    private final Segment segment;

    /** The offsets of the records that the sink has yet to get. For the read's thread. */
    private final RangeSet<Long> left = TreeRangeSet.create();

    Scan(Segment segment, Range<Long> offsets) {
      this.segment = segment;
      left.add(offsets);
    }

    void begin() throws IOException {
      if (segment.content() instanceof Segment.Pages pages) {
        for (Page page : pages.list()) {
          if (filter.overlaps(page.times())
              && page.batch().origins().stream().anyMatch(filter.selection().target()::contains)) {
            for (Range<Long> offsets : left.subRangeSet(page.range()).asRanges()) {
              splits.add(page.times(), () -> fetch(offsets));
            }
          }
        }
      } else {
        addFile();
      }
    }

    /** The offsets were one page's. That may since have been joined to the next, or spilled. */
    private SplitQueue.Fetched fetch(Range<Long> offsets) throws IOException {
      if (!(segment.content() instanceof Segment.Pages pages)) {
        return this::addFile;
      }
      Page page =
          pages.list().stream()
              .filter(each -> each.range().encloses(offsets))
              .findFirst()
              .orElseThrow();
      int[] matches = filter.rows(page.batch());
      int[] rows =
          wanted == RecordFilter.ALL && offsets.equals(page.range())
              ? matches
              : page.within(recordsIn(ImmutableRangeSet.of(offsets)), matches);
      return () -> {
        if (left.encloses(offsets)) {
          left.remove(offsets);
          sink.add(page.batch(), rows);
        }
      };
    }

    /** Gives all that is left. The split at hand is the first, so none of that is overdue. */
    private void addFile() throws IOException {
      if (!left.isEmpty() && segment.content() instanceof SegmentFile file) {
        boolean isWhole = wanted == RecordFilter.ALL && left.encloses(segment.extent().offsets());
        EventFilter some = isWhole ? filter : filter.and(file.eventsOf(recordsIn(left)));
        left.clear();
        new StoreScanner(store, some, splits, sink, listener).add(file.events());
      }
    }

    private RecordFilter recordsIn(RangeSet<Long> offsets) {
      return (partition, offset, received) ->
          offsets.contains(offset) && wanted.test(partition, offset, received);
    }
  }
}
