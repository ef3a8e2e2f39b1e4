package io.logloom.search.scan;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.logloom.core.event.EventId;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.TimeLimit;
import io.logloom.search.query.TimeBounds;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * The files and row groups that a read has yet to load, in the order in which their events begin.
 * Once a read has shown that it needs many, the next few are fetched on other threads. Only the
 * read's thread loads splits; any may add one, or drop those that were fetched ahead.
 */
public final class SplitQueue implements AutoCloseable {
  /** A first page of results is mostly done within this many, and should cost no more. */
  private static final int LOADS_BEFORE_READING_AHEAD = 3;

  private static final ExecutorService AHEAD =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("read-ahead-%d").setDaemon(true).build());

  /** The slow half of loading a split, for any thread. */
  public interface Fetch {
    Fetched fetch() throws IOException;
  }

  /** The other half, for the read's thread: adds events, or smaller splits. */
  public interface Fetched {
    void take() throws IOException;
  }

  private record Split(EventId bound, long sequence, Fetch fetch) {}

  private final Order order;
  private final ReadMemory memory;
  private final NavigableSet<Split> pending;
  private final Map<Split, FutureTask<Fetched>> ahead = new HashMap<>();

  /** The first of {@code pending}, which is looked at for every event. */
  private volatile @Nullable Split first;

  private long added;
  private int loaded;

  public SplitQueue(Order order, ReadMemory memory) {
    this.order = order;
    this.memory = memory;

    Comparator<Split> byBound = (a, b) -> order.apply(a.bound().compareTo(b.bound()));
    this.pending = new TreeSet<>(byBound.thenComparingLong(Split::sequence));
  }

  /**
   * Adds a split, none of whose events lies outside these summaries. Without any, it is left out.
   */
  void add(List<StreamSummary> summaries, Fetch fetch) {
    if (!summaries.isEmpty()) {
      add(TimeBounds.of(summaries), fetch);
    }
  }

  public void add(TimeBounds times, Fetch fetch) {
    add(boundOf(times), fetch);
  }

  /** Adds a split, none of whose events comes before the bound. */
  synchronized void add(EventId bound, Fetch fetch) {
    pending.add(new Split(bound, added++, fetch));
    first = pending.first();
  }

  /** The summary whose events may come first. */
  StreamSummary firstOf(List<StreamSummary> summaries) {
    return Collections.min(
        summaries,
        Comparator.comparing(
            summary -> boundOf(TimeBounds.of(summary)), (a, b) -> order.apply(a.compareTo(b))));
  }

  boolean isEmpty() {
    return first == null;
  }

  /** No event that is still to be loaded comes before this. */
  EventId bound() {
    return requireNonNull(first).bound();
  }

  /** Whether there is time for another split. If not, it says what the answer lacks. */
  boolean hasTimeForNext(TimeLimit limit, ReadListener listener) throws IOException {
    // A long search shows what it has so far, and ends here if its client has gone.
    listener.idle();
    if (limit.isReached()) {
      String side = order == Order.NEWEST_FIRST ? "up to " : "from ";
      limit.report("events " + side + Instant.ofEpochMilli(bound().time()), listener);
      return false;
    }

    return true;
  }

  /** Loads splits until none is left, or the time is up. */
  public void loadAll(TimeLimit limit, ReadListener listener) throws IOException {
    while (!isEmpty() && hasTimeForNext(limit, listener)) {
      loadNext();
    }
  }

  void loadNext() throws IOException {
    Split next;
    FutureTask<Fetched> begun;
    synchronized (this) {
      next = requireNonNull(pending.pollFirst());
      first = pending.isEmpty() ? null : pending.first();
      begun = ahead.remove(next);
    }
    try {
      if (++loaded > LOADS_BEFORE_READING_AHEAD) {
        memory.reclaimLookAhead();
        readAhead();
      }
      if (begun == null) {
        fetchNow(next).take();
      } else {
        // This does nothing if another thread has begun it.
        begun.run();
        begun.get().take();
      }
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The read was interrupted");
    } finally {
      memory.returnLookAhead(begun != null ? 1 : 0);
    }
  }

  /** They are fetched again when their turn comes. */
  synchronized void dropLookAhead() {
    ahead.values().forEach(task -> task.cancel(false));
    memory.returnLookAhead(ahead.size());
    ahead.clear();
  }

  @Override
  public void close() {
    dropLookAhead();
  }

  private EventId boundOf(TimeBounds times) {
    return order.boundOf(times.first(), times.last());
  }

  private Fetched fetchNow(Split split) throws IOException, InterruptedException {
    memory.loads().acquire();
    try {
      return split.fetch().fetch();
    } finally {
      memory.loads().release();
    }
  }

  private synchronized void readAhead() {
    for (Split split : Iterables.limit(pending, ReadMemory.LOOK_AHEAD_EACH)) {
      if (!ahead.containsKey(split) && memory.takeLookAhead()) {
        FutureTask<Fetched> task = new FutureTask<>(split.fetch()::fetch);
        ahead.put(split, task);
        AHEAD.execute(task);
      }
    }
  }
}
