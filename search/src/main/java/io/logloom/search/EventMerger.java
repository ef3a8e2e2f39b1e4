package io.logloom.search;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.store.parquet.StreamSummary;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts any number of events in order, within bounded memory. Files and row groups are loaded only
 * when the output has come to where they begin, so the first events cost little however many
 * follow.
 */
final class EventMerger implements Closeable {
  /** Rows that are given one at a time are gathered into batches of this size. */
  private static final int BATCH_BYTES = 4 << 20;

  /** Of a batch in which fewer rows than one in this many are wanted, only those are kept. */
  private static final int SPARSE = 4;

  /** Adds events, or smaller pieces, to the merger. */
  interface Loader {
    void load() throws IOException;
  }

  private record Piece(EventId bound, Loader loader) {}

  private final Order order;
  private final OrderedRows rows;
  private final PriorityQueue<Piece> pending;
  private EventBatch gathered = new EventBatch();
  private @Nullable Spill spill;

  EventMerger(Order order, ReadMemory memory) {
    this.order = order;
    this.rows = new OrderedRows(order, memory);
    this.pending = new PriorityQueue<>((a, b) -> order.apply(a.bound().compareTo(b.bound())));
  }

  /**
   * Adds a piece, none of whose events lies outside these summaries. Without any, it is left out.
   */
  void addLazily(List<StreamSummary> summaries, Loader loader) {
    if (!summaries.isEmpty()) {
      pending.add(new Piece(order.boundOf(summaries), loader));
    }
  }

  /** Adds some rows of a batch, which must not change afterwards. */
  void add(EventBatch batch, int[] wanted) throws IOException {
    if (wanted.length * SPARSE < batch.size()) {
      EventBatch few = new EventBatch();
      Arrays.stream(wanted).forEach(row -> few.add(batch, row));
      addAll(few);
      return;
    }
    rows.add(batch, wanted);
    if (rows.shouldSpill()) {
      spill = spill != null ? spill : new Spill();
      for (Spill.Chunk chunk : spill.write(rows)) {
        pending.add(new Piece(chunk.first(), () -> addAll(chunk.read())));
      }
    }
  }

  /** Adds a copy of one event. */
  void addCopy(EventBatch batch, int row) throws IOException {
    gathered.add(batch, row);
    if (gathered.usedBytes() >= BATCH_BYTES) {
      addGathered();
    }
  }

  /** Gives the sink all events, in order. False if it wanted no more. */
  boolean drainTo(EventSink sink) throws IOException {
    addGathered();
    while (!pending.isEmpty() || !rows.isEmpty()) {
      if (rows.isEmpty() || nextPieceMayComeFirst()) {
        pending.remove().loader().load();
      } else if (sink.event(rows.batch(), rows.row())) {
        rows.advance();
      } else {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    rows.close();
    if (spill != null) {
      spill.close();
    }
  }

  private boolean nextPieceMayComeFirst() {
    return !pending.isEmpty()
        && order.apply(pending.element().bound().compareTo(rows.batch().eventId(rows.row()))) <= 0;
  }

  private void addGathered() throws IOException {
    addAll(gathered);
    gathered = new EventBatch();
  }

  private void addAll(EventBatch batch) throws IOException {
    add(batch, IntStream.range(0, batch.size()).toArray());
  }
}
