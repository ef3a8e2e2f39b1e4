package io.logloom.store.parquet;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import com.google.common.primitives.Ints;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The order of rows in a row group: by stream, job, run, host and source, and then by number. A
 * source's events arrive in that order, so it costs next to nothing, and it compresses better than
 * interleaving by time.
 */
final class RowOrder {
  private static final Comparator<Origin> ORIGINS =
      comparing(Origin::yarnApplication)
          .thenComparing(Origin::run)
          .thenComparing(Origin::host)
          .thenComparingLong(Origin::source);

  private RowOrder() {}

  /** The rows of each stream, in the order of streams. */
  static List<int[]> byStream(EventBatch batch) {
    List<Origin> origins = batch.origins();
    int[][] rowsOf = rowsByOrigin(batch);
    SortedMap<StreamId, List<int[]>> streams = new TreeMap<>();
    IntStream.range(0, origins.size())
        .filter(id -> rowsOf[id].length > 0)
        .boxed()
        .sorted(comparing(origins::get, ORIGINS))
        .forEachOrdered(
            id ->
                streams
                    .computeIfAbsent(origins.get(id).stream(), stream -> new ArrayList<>())
                    .add(byNumber(batch, rowsOf[id])));
    return streams.values().stream()
        .map(parts -> Ints.concat(parts.toArray(int[][]::new)))
        .toList();
  }

  private static int[][] rowsByOrigin(EventBatch batch) {
    int[] counts = new int[batch.origins().size()];
    for (int row = 0; row < batch.size(); row++) {
      counts[batch.origin.get(row)]++;
    }
    int[][] rowsOf = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
    for (int row = batch.size() - 1; row >= 0; row--) {
      int origin = batch.origin.get(row);
      rowsOf[origin][--counts[origin]] = row;
    }
    return rowsOf;
  }

  private static int[] byNumber(EventBatch batch, int[] rows) {
    for (int i = 1; i < rows.length; i++) {
      if (batch.number.get(rows[i]) < batch.number.get(rows[i - 1])) {
        return Arrays.stream(rows)
            .boxed()
            .sorted(comparingLong(batch.number::get))
            .mapToInt(Integer::intValue)
            .toArray();
      }
    }
    return rows;
  }
}
