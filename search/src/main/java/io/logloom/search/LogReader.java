package io.logloom.search;

import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.plan.OpenGap;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.ReadListener;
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

/** Answers reads. Each runs on its caller's thread, and many can run at once. */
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
    return new LogReader(cluster, store, memory, TimeLimit.of(time));
  }

  /** Gives the sink every selected event that Kafka had acknowledged when this was called. */
  public void read(Selection selection, Order order, EventSink sink) throws IOException {
    try (Read read = new Read(selection, sink, /* follows= */ false)) {
      read.past(order, sink);
    }
  }

  /** Gives a tally the same events, which is much quicker than putting them in order. */
  public void scan(Selection selection, BatchSink tally, ReadListener progress) throws IOException {
    try (Read read = new Read(selection, progress, /* follows= */ false);
        SplitQueue pieces = new SplitQueue(Order.NEWEST_FIRST, memory)) {
      read.begin(pieces, tally);
      while (!pieces.isEmpty() && limit.allowsNext(pieces, Order.NEWEST_FIRST, progress)) {
        pieces.loadNext();
      }
    }
  }

  /** For each partition, the target's events that savers would drop if they were sent again. */
  public Map<Integer, SeenEvents> seenEvents(Target target, ReadListener progress)
      throws IOException {
    try (Read read = new Read(Selection.of(target), progress, /* follows= */ false)) {
      read.beginTail();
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
    try (Read read = new Read(selection, sink, follow)) {
      boolean wantsMore =
          last.isPresent()
              ? read.latest(last.getAsLong(), sink)
              : read.past(Order.OLDEST_FIRST, sink);
      if (follow && wantsMore) {
        read.follow(sink);
      }
    }
  }

  private final class Read implements Closeable {
    private final ReadListener progress;
    private final Snapshot snapshot;
    private final EventFilter filter;
    private final TailReader tail;
    private final boolean follows;

    Read(Selection selection, ReadListener progress, boolean follows) throws IOException {
      this.progress = progress;
      this.follows = follows;
      this.snapshot = Snapshot.take(cluster, store);
      IngestRules rules;
      try {
        rules = cluster.rules();
      } catch (IOException e) {
        snapshot.close();
        throw e;
      }
      this.filter = new EventFilter(selection, rules.retention(), cluster.now());
      this.tail = new TailReader(cluster, filter, rules, progress);
    }

    void beginTail() throws IOException {
      for (String problem : snapshot.problems().values()) {
        progress.notice("Some events are missing. " + problem + "; run logloom verify --repair");
      }
      for (Manifest manifest : snapshot.manifests()) {
        tail.begin(store, manifest);
      }
      // Before the files are looked at, which can take long.
      tail.keepRecords();
    }

    /** Gives the tally what is in Kafka, and leaves what is stored to the pieces. */
    void begin(SplitQueue pieces, BatchSink tally) throws IOException {
      beginTail();
      for (OpenGap open : OpenGap.in(snapshot, cluster)) {
        if (filter.overlaps(open.gap())) {
          progress.gap(open.notice());
        }
      }
      StoreScanner stored = new StoreScanner(store, filter, pieces, tally, progress);
      for (Manifest manifest : snapshot.manifests()) {
        stored.add(manifest);
      }
      tail.readToEnd(tally, limit);
      if (!follows) {
        // A client that pauses from here on must not keep the topic from being trimmed.
        tail.close();
      }
    }

    boolean past(Order order, EventSink sink) throws IOException {
      try (snapshot;
          EventMerger merger = new EventMerger(order, memory)) {
        begin(merger.pieces(), merger);
        return merger.drainTo(sink, limit);
      }
    }

    boolean latest(long count, EventSink sink) throws IOException {
      try (snapshot;
          EventMerger newest = new EventMerger(Order.NEWEST_FIRST, memory);
          EventMerger found = new EventMerger(Order.OLDEST_FIRST, memory)) {
        begin(newest.pieces(), newest);
        if (count > 0) {
          newest.drainTo(new FirstEvents(count, found::addCopy, progress), limit);
        }
        return found.drainTo(sink, TimeLimit.NONE);
      }
    }

    void follow(EventSink sink) throws IOException {
      boolean started = false;
      long refreshAt = System.nanoTime();
      for (boolean wantsMore = true; wantsMore; ) {
        sink.idle();
        if (System.nanoTime() - refreshAt >= 0) {
          started |= refresh(!started);
          refreshAt = System.nanoTime() + FOLLOW_REFRESH.toNanos();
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
      snapshot.close();
      tail.close();
    }
  }
}
