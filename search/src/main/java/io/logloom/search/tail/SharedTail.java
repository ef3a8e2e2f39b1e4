package io.logloom.search.tail;

import com.google.common.io.Closer;
import io.logloom.core.ingest.IngestRules;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.ReadPlan;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Snapshot;
import io.logloom.search.plan.Target;
import io.logloom.search.plan.TimeLimit;
import io.logloom.search.scan.BatchSink;
import io.logloom.search.scan.ReadMemory;
import io.logloom.search.scan.SplitQueue;
import io.logloom.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * The unsaved events of all streams, decoded once for all of a process's reads. Nothing is fetched
 * until a read needs it. Safe for many threads.
 */
public final class SharedTail implements Closeable {
  /** How often {@link #dropIfUnused} is to be called. */
  public static final Duration CLEANUP_INTERVAL = Duration.ofSeconds(30);

  private static final Duration IDLE_TIME = Duration.ofMinutes(5);

  final ClusterState cluster;
  final Store store;
  private final ReadMemory readMemory;

  /** Reads from the checkpoints on. */
  final TailDecoder whole;

  /** Reads only the last records, for the reads that have no time to wait for the rest. */
  final TailDecoder newest;

  /** Bounds the reads that decode what {@link #whole} has no room for, each with a consumer. */
  final Semaphore overflowReaders = new Semaphore(2, /* fair= */ true);

  private volatile long usedAt;

  public SharedTail(ClusterState cluster, Store store, ReadMemory readMemory, TailLimits limits) {
    this.readMemory = readMemory;
    this.cluster = cluster;
    this.store = store;
    this.whole = new TailDecoder(cluster, store, new TailMemory(store, limits.quarters(3)));
    this.newest = new TailDecoder(cluster, store, new TailMemory(store, limits.quarters(1)));
  }

  /** Call it as soon as the plan is made. It keeps the records that the plan needs in Kafka. */
  public UnsavedEvents open(ReadPlan plan, ReadListener listener) {
    usedAt = cluster.ticker().read();
    return new UnsavedEvents(this, plan, listener);
  }

  /**
   * Gives the sink the target's events beyond the snapshot's files, in no order. Those that have
   * expired or were deleted are among them, as the savers count those too. The limit is for the
   * wait for Kafka.
   */
  public void scan(
      Snapshot snapshot, Target target, BatchSink sink, ReadListener listener, TimeLimit limit)
      throws IOException {
    EventFilter filter =
        new EventFilter(Selection.of(target), IngestRules.NONE.retention(), cluster.now());
    try (UnsavedEvents events = open(new ReadPlan(snapshot, cluster.rules(), filter), listener);
        SplitQueue splits = new SplitQueue(Order.NEWEST_FIRST, readMemory)) {
      events.addOldestTo(splits, sink, limit);
      splits.loadAll(TimeLimit.NONE, listener);
    }
  }

  /** Reads drop what has been saved. This drops the rest, once there have been none for a while. */
  public void dropIfUnused() {
    newest.clear();
    if (cluster.ticker().read() - usedAt >= IDLE_TIME.toNanos()) {
      whole.clear();
    }
  }

  @Override
  public void close() throws IOException {
    try (Closer closer = Closer.create()) {
      for (TailDecoder decoder : List.of(whole, newest)) {
        closer.register(decoder.memory);
        decoder.clear();
      }
    }
  }
}
