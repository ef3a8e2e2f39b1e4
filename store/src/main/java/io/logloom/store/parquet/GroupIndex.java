package io.logloom.store.parquet;

import com.google.common.collect.Range;
import java.util.ArrayList;
import java.util.List;

/**
 * What Logloom knows of a row group beyond Parquet's own metadata.
 *
 * @param busy whether one stream had enough rows to fill it, so that it need never be encoded again
 * @param filterBytes the length of the word filters, which follow the last column chunk
 * @param streams in the order of their rows
 */
public record GroupIndex(boolean busy, int filterBytes, List<StreamSummary> streams) {
  /** Where the rows of some of its streams lie. They are given in their order. */
  public List<Range<Integer>> rowsOf(List<StreamSummary> some) {
    List<Range<Integer>> ranges = new ArrayList<>();
    int start = 0;
    for (StreamSummary stream : streams) {
      int end = start + (int) stream.events();
      if (ranges.size() < some.size() && some.get(ranges.size()).stream().equals(stream.stream())) {
        ranges.add(Range.closedOpen(start, end));
      }
      start = end;
    }
    return ranges;
  }
}
