package io.logloom.store.parquet;

import com.fasterxml.jackson.annotation.JsonAlias;
import java.util.BitSet;
import java.util.List;

/**
 * What Logloom knows of a row group beyond Parquet's own metadata.
 *
 * @param busy whether it is large, of one namespace, and has no stream with only a few rows, so
 *     that it need never be encoded again
 * @param trailerBytes the length of what follows the last column chunk: the rows' template ids, or
 *     in version 1 the word filters
 * @param pageBytes for each column, the lengths of its pages with their headers
 * @param streams in the order of their rows
 */
public record GroupIndex(
    boolean busy,
    @JsonAlias("filterBytes") int trailerBytes,
    int[][] pageBytes,
    List<StreamSummary> streams) {
  /** With these bytes shared among its streams, by their events. */
  GroupIndex taking(long bytes) {
    long rows = streams.stream().mapToLong(StreamSummary::events).sum();
    return new GroupIndex(
        busy,
        trailerBytes,
        pageBytes,
        streams.stream().map(stream -> stream.withBytes(bytes * stream.events() / rows)).toList());
  }

  /** The rows of some of its streams, which are given in their order. */
  public BitSet rowsOf(List<StreamSummary> some) {
    BitSet rows = new BitSet();
    int found = 0;
    int start = 0;
    for (StreamSummary stream : streams) {
      int end = start + (int) stream.events();
      if (found < some.size() && some.get(found).stream().equals(stream.stream())) {
        rows.set(start, end);
        found++;
      }
      start = end;
    }
    return rows;
  }
}
