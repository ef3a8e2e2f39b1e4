package io.logloom.store.parquet;

import io.logloom.core.column.IntColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.record.Level;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/**
 * How much was logged.
 *
 * @param errors the events at ERROR or above
 * @param bytes of their messages, throwables and field values, however well those compress
 */
public record Totals(long events, long errors, long bytes) {
  public static final Totals NONE = new Totals(0, 0, 0);

  /** The parts of a batch that totals are made from. */
  public static final Set<Part> NEEDS =
      Set.of(Part.LEVEL, Part.MESSAGE, Part.THROWABLE, Part.FIELDS);

  /** Gives the totals of each run of rows that have the same id in a column, with that id. */
  public static void ofRuns(
      EventBatch batch, int[] rows, IntColumn ids, ObjIntConsumer<Totals> action) {
    for (int from = 0; from < rows.length; ) {
      int id = ids.get(rows[from]);
      long errors = 0;
      long bytes = 0;
      int to = from;
      for (; to < rows.length && ids.get(rows[to]) == id; to++) {
        errors += batch.level.get(rows[to]) >= Level.ERROR.ordinal() ? 1 : 0;
        bytes += batch.textBytes(rows[to]);
      }
      action.accept(new Totals(to - from, errors, bytes), id);
      from = to;
    }
  }

  public Totals plus(Totals other) {
    return new Totals(events + other.events, errors + other.errors, bytes + other.bytes);
  }

  public Totals minus(Totals other) {
    return new Totals(events - other.events, errors - other.errors, bytes - other.bytes);
  }
}
