package io.logloom.search;

import io.logloom.core.event.EventBatch;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers reads. Each runs on its caller's thread, and many can run at once. */
public final class LogReader {
  private static final Logger LOG = LoggerFactory.getLogger(LogReader.class);
  private static final Duration FOLLOW_REFRESH = Duration.ofSeconds(3);

  private final Cluster cluster;
  private final Store store;
  private final ReadMemory memory;

  public LogReader(Cluster cluster, Store store, ReadMemory memory) {
    this.cluster = cluster;
    this.store = store;
    this.memory = memory;
  }

  /** Gives the sink every selected event that Kafka had acknowledged when this was called. */
  public void read(Selection selection, Order order, EventSink sink) throws IOException {
    try (Read read = new Read(selection, sink)) {
      read.past(order, sink);
    }
  }

  /**
   * Reads oldest first: all past events or only the {@code last} few, and then, to {@code follow},
   * new ones as they arrive, however old their times, until the sink wants no more.
   */
  public void readLog(Selection selection, OptionalLong last, boolean follow, EventSink sink)
      throws IOException {
    try (Read read = new Read(selection, sink)) {
      boolean wantsMore =
          last.isPresent() ? read.latest(last.getAsLong()) : read.past(Order.OLDEST_FIRST, sink);
      if (follow && wantsMore) {
        read.follow();
      }
    }
  }

  private final class Read implements Closeable {
    private final EventSink sink;
    private final Snapshot snapshot;
    private final Filter filter;
    private final Tail tail;

    Read(Selection selection, EventSink sink) throws IOException {
      this.sink = sink;
      this.snapshot = Snapshot.take(cluster, store);
      try {
        this.filter = new Filter(selection, cluster.retention(), cluster.now());
      } catch (IOException e) {
        snapshot.close();
        throw e;
      }
      this.tail = new Tail(cluster, filter, sink);
    }

    boolean past(Order order, EventSink events) throws IOException {
      try (snapshot;
          EventMerger merger = new EventMerger(order, memory)) {
        for (String problem : snapshot.problems().values()) {
          sink.notice("Some events are missing. " + problem + "; run logloom verify --repair");
        }
        StoredEvents stored = new StoredEvents(store, filter, merger, sink);
        for (Manifest manifest : snapshot.manifests()) {
          stored.add(manifest);
          tail.begin(
              manifest.partition(),
              manifest.position().topicId(),
              manifest.position().offset(),
              store.seenEvents(manifest));
        }
        tail.readToEnd(merger);
        return merger.drainTo(events);
      }
    }

    boolean latest(long count) throws IOException {
      try (EventMerger found = new EventMerger(Order.OLDEST_FIRST, memory)) {
        past(
            Order.NEWEST_FIRST,
            new EventSink() {
              private long taken;

              @Override
              public boolean event(EventBatch batch, int row) throws IOException {
                if (taken < count) {
                  found.addCopy(batch, row);
                }
                return ++taken < count;
              }

              @Override
              public void notice(String text) throws IOException {
                sink.notice(text);
              }
            });
        return found.drainTo(sink);
      }
    }

    void follow() throws IOException {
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
          wantsMore = merger.drainTo(sink);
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
