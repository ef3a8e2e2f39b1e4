package io.logloom.search;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.logloom.core.event.EventId;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/**
 * The files and row groups that a read has yet to load, in the order in which their events begin.
 * Once a read has shown that it needs many, the next few are fetched on other threads.
 */
final class Pieces implements AutoCloseable {
  /** A first page of results is mostly done within this many, and should cost no more. */
  private static final int LOADS_BEFORE_READING_AHEAD = 3;

  private static final ExecutorService AHEAD =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("read-ahead-%d").setDaemon(true).build());

  /** The slow half of loading a piece, for any thread. */
  interface Fetch {
    Arrival fetch() throws IOException;
  }

  /** The other half, for the read's thread: adds events, or smaller pieces. */
  interface Arrival {
    Arrival NOTHING = () -> {};

    void take() throws IOException;
  }

  private record Piece(EventId bound, long sequence, FutureTask<Arrival> task) {}

  private final Order order;
  private final ReadMemory memory;
  private final NavigableSet<Piece> pending;
  private final Set<Piece> ahead = new HashSet<>();
  private long added;
  private int loaded;

  Pieces(Order order, ReadMemory memory) {
    this.order = order;
    this.memory = memory;
    Comparator<Piece> byBound = (a, b) -> order.apply(a.bound().compareTo(b.bound()));
    this.pending = new TreeSet<>(byBound.thenComparingLong(Piece::sequence));
  }

  /**
   * Adds a piece, none of whose events lies outside these summaries. Without any, it is left out.
   */
  void add(List<StreamSummary> summaries, Fetch fetch) {
    if (!summaries.isEmpty()) {
      add(order.boundOf(summaries), fetch);
    }
  }

  void add(Manifest.Day day, Fetch fetch) {
    add(order.boundOf(day.firstTime(), day.lastTime()), fetch);
  }

  /** Adds a piece, none of whose events comes before the bound. */
  void add(EventId bound, Fetch fetch) {
    pending.add(new Piece(bound, added++, new FutureTask<>(fetch::fetch)));
  }

  boolean isEmpty() {
    return pending.isEmpty();
  }

  /** No event that is still to be loaded comes before this. */
  EventId bound() {
    return pending.first().bound();
  }

  void loadNext() throws IOException {
    Piece next = requireNonNull(pending.pollFirst());
    if (++loaded > LOADS_BEFORE_READING_AHEAD) {
      readAhead();
    }
    try {
      // This does nothing if another thread has begun it.
      next.task().run();
      next.task().get().take();
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The read was interrupted");
    } finally {
      memory.returnLookAhead(ahead.remove(next) ? 1 : 0);
    }
  }

  @Override
  public void close() {
    ahead.forEach(piece -> piece.task().cancel(false));
    memory.returnLookAhead(ahead.size());
    ahead.clear();
  }

  private void readAhead() {
    for (Piece piece : Iterables.limit(pending, ReadMemory.LOOK_AHEAD_EACH)) {
      if (!ahead.contains(piece) && memory.takeLookAhead()) {
        ahead.add(piece);
        AHEAD.execute(piece.task());
      }
    }
  }
}
