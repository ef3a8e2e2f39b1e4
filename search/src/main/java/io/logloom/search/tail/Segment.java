package io.logloom.search.tail;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Range;
import io.logloom.search.query.TimeBounds;
import java.util.ArrayList;
import java.util.List;

/**
 * Consecutive pages of one partition, which leave the heap together. Only {@link TailMemory}
 * changes it. Any thread may ask for its present content.
 */
final class Segment {
  /** Where the events are. */
  sealed interface Content permits Pages, SegmentFile {}

  /** They are in the heap. */
  record Pages(List<Page> list) implements Content {
    long bytes() {
      return list.stream().mapToLong(Page::bytes).sum();
    }

    /** Small pages are joined, or every read that finds a new record would leave a page. */
    Pages plus(Page page) {
      List<Page> more = new ArrayList<>(list);
      boolean joins = page.isSmall() && more.get(more.size() - 1).isSmall();
      more.add(joins ? more.remove(more.size() - 1).plus(page) : page);
      return new Pages(ImmutableList.copyOf(more));
    }
  }

  /** A segment's records as of one moment, and their events' times. */
  record Extent(Segment segment, Range<Long> offsets, TimeBounds times, long firstReceived) {
    Extent plus(Page page) {
      TimeBounds both =
          new TimeBounds(
              Math.min(times.first(), page.times().first()),
              Math.max(times.last(), page.times().last()),
              true);
      return new Extent(segment, offsets.span(page.range()), both, firstReceived);
    }
  }

  private volatile Content content;
  private volatile Extent extent;

  Segment(Page first) {
    content = new Pages(List.of(first));
    extent = new Extent(this, first.range(), first.times(), first.batch().received.get(0));
  }

  Content content() {
    return content;
  }

  Extent extent() {
    return extent;
  }

  /** Only while it is in the heap. */
  void add(Page page) {
    content = ((Pages) content).plus(page);
    extent = extent.plus(page);
  }

  void moveTo(SegmentFile file) {
    content = file;
  }
}
