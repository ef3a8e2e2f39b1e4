package io.logloom.search;

import io.logloom.core.IntervalTimer;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.OpenGap;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.ReadPlan;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Snapshot;
import io.logloom.search.plan.Target;
import io.logloom.search.plan.TimeLimit;
import io.logloom.search.scan.BatchSink;
import io.logloom.search.scan.EventMerger;
import io.logloom.search.scan.EventSink;
import io.logloom.search.scan.FirstEvents;
import io.logloom.search.scan.ReadMemory;
import io.logloom.search.scan.SplitQueue;
import io.logloom.search.scan.StoreScanner;
import io.logloom.search.tail.TailReader;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers reads. A read makes a {@link ReadPlan}, queues the plan's files for a {@link
 * StoreScanner}, and takes the rest from a {@link TailReader}. Each runs on its caller's thread,
 * and many can run at once.
 */
public final class LogReader {
  private static final Logger LOG = LoggerFactory.getLogger(LogReader.class);
  private static final Duration FOLLOW_REFRESH = Duration.ofSeconds(3);

  private final ClusterState cluster;
  private final Store store;
  private final ReadMemory memory;
  private final TimeLimit limit;

  public LogReader(ClusterState cluster, Store store, ReadMemory memory) {
    this(cluster, store, memory, TimeLimit.NONE);
  }

  private LogReader(ClusterState cluster, Store store, ReadMemory memory, TimeLimit limit) {
    this.cluster = cluster;
    this.store = store;
    this.memory = memory;
    this.limit = limit;
  }

  /** A reader that stops, with a notice, once this long has passed from now. Zero is no limit. */
  public LogReader within(Duration time) {
    return new LogReader(cluster, store, memory, TimeLimit.of(time, cluster.ticker()));
  }

  /** Gives the sink every selected event that Kafka had acknowledged when this was called. */
  public void read(Selection selection, Order order, EventSink sink) throws IOException {
    try (ReadPlan plan = plan(selection);
        Read read = new Read(plan, sink, /* follows= */ false)) {
      read.past(order, sink);
    }
  }

  /** Gives the sink the same events in no order, which is much quicker. */
  public void scan(Selection selection, BatchSink sink, ReadListener listener) throws IOException {
    try (ReadPlan plan = plan(selection);
        Read read = new Read(plan, listener, /* follows= */ false);
        SplitQueue splits = new SplitQueue(Order.NEWEST_FIRST, memory)) {
      read.begin(splits, sink);
      while (!splits.isEmpty() && splits.hasTimeForNext(limit, listener)) {
        splits.loadNext();
      }
    }
  }

  /** For each partition, the target's events that savers would drop if they were sent again. */
  public Map<Integer, SeenEvents> seenEvents(Target target, ReadListener listener)
      throws IOException {
    try (ReadPlan plan = plan(Selection.of(target));
        Read read = new Read(plan, listener, /* follows= */ false)) {
      read.tail.readToEnd(BatchSink.NONE, limit);
      return read.tail.seenEvents();
    }
  }

  /**
   * Reads oldest first: all past events or only the {@code last} few, and then, to {@code follow},
   * new ones as they arrive, however old their times, until the sink wants no more.
   */
  public void readLog(Selection selection, OptionalLong last, boolean follow, EventSink sink)
      throws IOException {
    try (ReadPlan plan = plan(selection);
        Read read = new Read(plan, sink, follow)) {
      boolean wantsMore =
          last.isPresent()
              ? read.latest(last.getAsLong(), sink)
              : read.past(Order.OLDEST_FIRST, sink);
      if (follow && wantsMore) {
        read.follow(sink);
      }
    }
  }

  private ReadPlan plan(Selection selection) throws IOException {
    return ReadPlan.of(cluster, Snapshot.take(cluster, store), selection);
  }

  private final class Read implements Closeable {
    private final ReadPlan plan;
    private final ReadListener listener;
    private final TailReader tail;
    private final boolean follows;

    Read(ReadPlan plan, ReadListener listener, boolean follows) throws IOException {
      this.plan = plan;
      this.listener = listener;
      this.follows = follows;
      for (String problem : plan.snapshot().problems().values()) {
        listener.notice("Some events are missing. " + problem + "; run logloom verify --repair");
      }
      this.tail = new TailReader(cluster, store, plan, listener);
      // Before the files are looked at, which can take long.
      tail.keepRecords();
    }

    /** Queues the stored events as splits, and gives the sink those that are only in Kafka. */
    void begin(SplitQueue splits, BatchSink sink) throws IOException {
      for (OpenGap open : OpenGap.in(plan.snapshot(), cluster)) {
        if (plan.filter().overlaps(open.gap())) {
          listener.gap(open.notice());
        }
      }
      StoreScanner stored = new StoreScanner(store, plan.filter(), splits, sink, listener);
      for (Manifest manifest : plan.snapshot().manifests()) {
        stored.add(manifest);
      }
      tail.readToEnd(sink, limit);
      if (!follows) {
        // A client that pauses from here on must not keep the topic from being trimmed.
        tail.close();
      }
    }

    /** It closes the plan, so that a follower keeps no files. */
    boolean past(Order order, EventSink sink) throws IOException {
      try (plan;
          EventMerger merger = new EventMerger(order, memory)) {
        begin(merger.splits(), merger);
        return merger.drainTo(sink, limit);
      }
    }

    boolean latest(long count, EventSink sink) throws IOException {
      try (plan;
          EventMerger newest = new EventMerger(Order.NEWEST_FIRST, memory);
          EventMerger found = new EventMerger(Order.OLDEST_FIRST, memory)) {
        begin(newest.splits(), newest);
        if (count > 0) {
          newest.drainTo(new FirstEvents(count, found::addCopy, listener), limit);
        }
        return found.drainTo(sink, TimeLimit.NONE);
      }
    }

    void follow(EventSink sink) throws IOException {
      boolean started = false;
      IntervalTimer refresh = new IntervalTimer(FOLLOW_REFRESH, cluster.ticker());
      for (boolean wantsMore = true; wantsMore; ) {
        sink.idle();
        if (refresh.isDue()) {
          started |= refresh(!started);
          refresh.restart();
        }
        try (EventMerger merger = new EventMerger(Order.OLDEST_FIRST, memory)) {
          tail.readNew(merger);
          wantsMore = merger.drainTo(sink, TimeLimit.NONE);
        }
      }
    }

    /** A follower outlasts an outage: it goes on from its offsets, and misses nothing. */
    private boolean refresh(boolean first) {
      try {
        tail.follow(first);
        return true;
      } catch (IOException e) {
        LOG.debug("A follower is waiting: {}", e.getMessage());
        return false;
      }
    }

    @Override
    public void close() throws IOException {
      tail.close();
    }
  }
}
