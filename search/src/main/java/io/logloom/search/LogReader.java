package io.logloom.search;

import io.logloom.core.IntervalTimer;
import io.logloom.core.event.EventId;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.plan.OpenGap;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.ReadPlan;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Snapshot;
import io.logloom.search.plan.Target;
import io.logloom.search.plan.TimeLimit;
import io.logloom.search.query.Condition;
import io.logloom.search.scan.BatchSink;
import io.logloom.search.scan.EventMerger;
import io.logloom.search.scan.EventSink;
import io.logloom.search.scan.FirstEvents;
import io.logloom.search.scan.ReadMemory;
import io.logloom.search.scan.SplitQueue;
import io.logloom.search.scan.StoreScanner;
import io.logloom.search.tail.Round;
import io.logloom.search.tail.SharedTail;
import io.logloom.search.tail.StoredBefore;
import io.logloom.search.tail.TailLimits;
import io.logloom.search.tail.TailReader;
import io.logloom.search.tail.TopicPosition;
import io.logloom.search.tail.UnsavedEvents;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers reads. A read makes a {@link ReadPlan}, queues the plan's files for a {@link
 * StoreScanner}, and takes the rest from a {@link SharedTail}. Each runs on its caller's thread,
 * and many can run at once.
 */
public final class LogReader {
  private static final Logger LOG = LoggerFactory.getLogger(LogReader.class);
  private static final Duration FOLLOW_REFRESH = Duration.ofSeconds(3);

  private final ClusterState cluster;
  private final Store store;
  private final ReadMemory memory;
  private final SharedTail tail;
  private final TimeLimit limit;

  /** For a process that has no other reader to share the tail with. */
  public LogReader(ClusterState cluster, Store store, ReadMemory memory) {
    this(cluster, store, memory, new SharedTail(cluster, store, memory, TailLimits.ofHeap()));
  }

  public LogReader(ClusterState cluster, Store store, ReadMemory memory, SharedTail tail) {
    this(cluster, store, memory, tail, TimeLimit.NONE);
  }

  private LogReader(
      ClusterState cluster, Store store, ReadMemory memory, SharedTail tail, TimeLimit limit) {
    this.tail = tail;
    this.cluster = cluster;
    this.store = store;
    this.memory = memory;
    this.limit = limit;
  }

  /** A reader that stops, with a notice, once this long has passed from now. Zero is no limit. */
  public LogReader within(Duration time) {
    return new LogReader(cluster, store, memory, tail, TimeLimit.of(time, cluster.ticker()));
  }

  /** Gives the sink every selected event that Kafka had acknowledged when this was called. */
  public void read(Selection selection, Order order, EventSink sink) throws IOException {
    try (ReadPlan plan = plan(selection);
        Read read = new Read(plan, sink, /* follows= */ false)) {
      read.past(order, sink, () -> {});
    }
  }

  /** Gives the sink the same events in no order, which is much quicker. */
  public void scan(Selection selection, BatchSink sink, ReadListener listener) throws IOException {
    try (ReadPlan plan = plan(selection);
        Read read = new Read(plan, listener, /* follows= */ false);
        SplitQueue splits = new SplitQueue(Order.NEWEST_FIRST, memory)) {
      splits.loadAll(read.begin(splits, sink), listener);
    }
  }

  /** For each partition, the target's events that savers would drop if they were sent again. */
  public Map<Integer, SeenEvents> seenEvents(Target target, ReadListener listener)
      throws IOException {
    try (ReadPlan plan = plan(Selection.of(target));
        TailReader own = new TailReader(cluster, store, plan, listener)) {
      reportProblems(plan, listener);
      own.readToEnd(BatchSink.NONE, limit);
      return own.seenEvents();
    }
  }

  /** Reads oldest first: all past events, or only the {@code last} few. */
  public void readLog(Selection selection, OptionalLong last, EventSink sink) throws IOException {
    try (ReadPlan plan = plan(selection);
        Read read = new Read(plan, sink, /* follows= */ false)) {
      read.oldestFirst(last, sink, () -> {});
    }
  }

  /**
   * Reads like {@link #readLog}, and then gives new events as they arrive, however old their times,
   * until the follower wants no more or is complete.
   *
   * @param reached the last round that the follower began, perhaps with another master
   * @param after the last event that it got in that round, if it got any
   */
  public void follow(
      Selection selection,
      OptionalLong last,
      Round reached,
      @Nullable EventId after,
      Follower follower)
      throws IOException {
    if (!reached.from().equals(reached.to())) {
      Selection rest = after == null ? selection : selection.and(Condition.after(after));
      boolean hasHadNothing = after == null && reached.from().equals(TopicPosition.START);
      try (ReadPlan plan = plan(rest);
          Read read = new Read(plan, follower, /* follows= */ false)) {
        read.narrow(reached.from(), reached.to());
        if (!read.oldestFirst(hasHadNothing ? last : OptionalLong.empty(), follower, () -> {})) {
          return;
        }
      }
    }
    try (ReadPlan plan = plan(selection);
        Read read = new Read(plan, follower, /* follows= */ true)) {
      read.narrow(reached.to(), null);
      read.follow(
          reached.to().equals(TopicPosition.START) ? last : OptionalLong.empty(),
          reached,
          follower);
    }
  }

  private ReadPlan plan(Selection selection) throws IOException {
    return ReadPlan.of(cluster, Snapshot.take(cluster, store), selection);
  }

  private static void reportProblems(ReadPlan plan, ReadListener listener) throws IOException {
    for (String problem : plan.snapshot().problems().values()) {
      listener.notice("Some events are missing. " + problem + "; run logloom verify --repair");
    }
  }

  private final class Read implements Closeable {
    private final ReadPlan plan;
    private final ReadListener listener;
    private final UnsavedEvents unsaved;
    private final boolean follows;

    /** Of the stored events. The tail goes by its records' offsets instead. */
    private EventFilter storedFilter;

    private Round round = Round.none(0);

    Read(ReadPlan plan, ReadListener listener, boolean follows) throws IOException {
      this.plan = plan;
      this.listener = listener;
      this.follows = follows;
      this.storedFilter = plan.filter();
      reportProblems(plan, listener);
      // Before the files are looked at, which can take long.
      this.unsaved = tail.open(plan, listener);
    }

    /** Leaves out the events before {@code from}, and those after {@code to} if that is given. */
    void narrow(TopicPosition from, @Nullable TopicPosition to) throws IOException {
      if (to != null) {
        storedFilter = storedFilter.and(StoredBefore.of(to, cluster, plan, listener));
      }
      if (!from.equals(TopicPosition.START)) {
        storedFilter =
            storedFilter.and(Condition.not(StoredBefore.of(from, cluster, plan, listener)));
      }
      unsaved.narrow(from, to);
    }

    /** Queues the stored and the unsaved events as splits. Returns the limit for loading those. */
    TimeLimit begin(SplitQueue splits, BatchSink sink) throws IOException {
      for (OpenGap open : OpenGap.in(plan.snapshot(), cluster)) {
        if (plan.filter().overlaps(open.gap())) {
          listener.gap(open.notice());
        }
      }
      StoreScanner stored = new StoreScanner(store, storedFilter, splits, sink, listener);
      for (Manifest manifest : plan.snapshot().manifests()) {
        stored.add(manifest);
      }
      TimeLimit rest = unsaved.addTo(splits, sink, follows ? TimeLimit.NONE : limit);
      if (!follows) {
        // A client that pauses from here on must not keep the topic from being trimmed.
        unsaved.releaseRecords();
      }
      return rest;
    }

    /** It closes the plan, so that a follower keeps no files. */
    boolean past(Order order, EventSink sink, Runnable beforeEvents) throws IOException {
      try (plan;
          EventMerger merger = new EventMerger(order, memory)) {
        TimeLimit rest = begin(merger.splits(), merger);
        beforeEvents.run();
        return merger.drainTo(sink, rest);
      }
    }

    boolean oldestFirst(OptionalLong last, EventSink sink, Runnable beforeEvents)
        throws IOException {
      if (last.isEmpty()) {
        return past(Order.OLDEST_FIRST, sink, beforeEvents);
      }
      try (plan;
          EventMerger newest = new EventMerger(Order.NEWEST_FIRST, memory);
          EventMerger found = new EventMerger(Order.OLDEST_FIRST, memory)) {
        TimeLimit rest = begin(newest.splits(), newest);
        beforeEvents.run();
        if (last.getAsLong() > 0) {
          newest.drainTo(new FirstEvents(last.getAsLong(), found::addCopy, listener), rest);
        }
        return found.drainTo(sink, TimeLimit.NONE);
      }
    }

    void follow(OptionalLong last, Round reached, Follower follower) throws IOException {
      round = reached;
      if (oldestFirst(last, follower, () -> beginRound(follower, unsaved.positions()))) {
        unsaved.releaseEvents();
        try (TailReader own = unsaved.follow()) {
          followNew(own, follower);
        }
      }
    }

    private void followNew(TailReader own, Follower follower) throws IOException {
      boolean wantsMore = true;
      boolean started = false;
      IntervalTimer refresh = new IntervalTimer(FOLLOW_REFRESH, cluster.ticker());
      while (wantsMore) {
        follower.idle();
        if (refresh.isDue()) {
          started |= refresh(own);
          refresh.restart();
        }
        boolean isLast = started && follower.isComplete();
        try (EventMerger merger = new EventMerger(Order.OLDEST_FIRST, memory)) {
          if (isLast) {
            own.readToEnd(merger, TimeLimit.NONE);
          } else {
            own.readNew(merger);
          }
          beginRound(follower, own.positions());
          wantsMore = merger.drainTo(follower, TimeLimit.NONE) && !isLast;
        }
      }
    }

    private void beginRound(Follower follower, Map<Integer, PartitionPosition> positions) {
      round = round.upTo(positions, cluster.now());
      follower.begin(round);
    }

    /** A follower outlasts an outage: it goes on from its offsets, and misses nothing. */
    private boolean refresh(TailReader own) {
      try {
        own.follow();
        // The reader now keeps those that it needs.
        unsaved.releaseRecords();
        return true;
      } catch (IOException e) {
        LOG.debug("A follower is waiting: {}", e.getMessage());
        return false;
      }
    }

    @Override
    public void close() {
      unsaved.close();
    }
  }
}
