package io.logloom.search;

import io.logloom.core.event.Origin;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.OpenGap;
import io.logloom.search.plan.Snapshot;
import io.logloom.search.plan.Target;
import io.logloom.search.plan.TimeLimit;
import io.logloom.search.tail.SharedTail;
import io.logloom.store.Store;
import io.logloom.store.counts.CountTable;
import io.logloom.store.counts.Counter;
import io.logloom.store.counts.Resolution;
import io.logloom.store.counts.Series;
import io.logloom.store.counts.Span;
import io.logloom.store.counts.Timeline;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The level counts of all events that Kafka had acknowledged when this was opened, saved or not.
 * For one thread.
 */
public final class LevelCounts implements AutoCloseable {
  private final Store store;
  private final Snapshot snapshot;
  private final long now;
  private final List<String> notices = new ArrayList<>();
  private final List<OpenGap> gaps;
  private final CountTable unsaved;

  private LevelCounts(
      ClusterState cluster,
      Store store,
      SharedTail tail,
      Snapshot snapshot,
      Predicate<Origin> wanted)
      throws IOException {
    this.store = store;
    this.snapshot = snapshot;
    this.gaps = OpenGap.in(snapshot, cluster);
    this.now = Math.floorDiv(cluster.now(), 1_000);
    snapshot.problems().values().forEach(why -> notices.add("Some counts are missing. " + why));
    Counter counter = new Counter();
    tail.scan(
        snapshot,
        new Target.Origins(wanted),
        (batch, rows) -> counter.add(batch.only(rows)),
        notices::add,
        TimeLimit.NONE);
    this.unsaved = counter.countTable();
  }

  /** Unsaved events of origins that {@code wanted} refuses are not counted. */
  public static LevelCounts open(
      ClusterState cluster, Store store, SharedTail tail, Predicate<Origin> wanted)
      throws IOException {
    Snapshot snapshot = Snapshot.take(cluster, store);
    try {
      return new LevelCounts(cluster, store, tail, snapshot, wanted);
    } catch (IOException | RuntimeException e) {
      snapshot.close();
      throw e;
    }
  }

  /**
   * Visits the counts of the intervals that are still kept, among those that hold the epoch seconds
   * {@code from} to {@code through}. A series without a visitor is passed over. A series and an
   * interval may come several times, in any order.
   *
   * @return sentences that say what is missing
   */
  public List<String> scan(
      Resolution resolution,
      long from,
      long through,
      Function<Series, Optional<Timeline.Visitor>> visitors)
      throws IOException {
    Window window =
        new Window(
            resolution,
            Math.max(resolution.floor(from), resolution.keptFrom(now)),
            resolution.floor(through));
    Set<String> said = new LinkedHashSet<>(notices);
    for (Manifest manifest : snapshot.manifests()) {
      for (Span span : manifest.counts().spans().stream().filter(window::overlaps).toList()) {
        try {
          window.visit(store.countTable(manifest.partition(), span.document(resolution)), visitors);
        } catch (UnreadableFileException e) {
          said.add("Some counts are missing. " + e.getMessage());
        }
        if (span.incomplete()) {
          said.add(
              "Some counts from %s to %s are missing. A file of them was damaged"
                  .formatted(
                      Instant.ofEpochSecond(span.first()), Instant.ofEpochSecond(span.last())));
        }
      }
      window.visit(manifest.counts().latest(), visitors);
    }
    gaps.stream()
        .filter(open -> window.overlaps(open.gap().from() / 1_000, open.gap().until() / 1_000))
        .forEach(open -> said.add("Some counts may be missing. " + open.notice()));
    window.visit(unsaved, visitors);
    return List.copyOf(said);
  }

  @Override
  public void close() {
    snapshot.close();
  }

  /** The intervals that start from {@code first} to {@code last}. */
  private record Window(Resolution resolution, long first, long last) {
    boolean overlaps(Span span) {
      return span.finest().compareTo(resolution) <= 0 && overlaps(span.first(), span.last());
    }

    boolean overlaps(long from, long through) {
      return resolution.floor(from) <= last && resolution.floor(through) >= first;
    }

    void visit(CountTable table, Function<Series, Optional<Timeline.Visitor>> visitors) {
      for (CountTable.Entry entry : table.entries()) {
        visitors.apply(entry.series()).ifPresent(visitor -> visit(entry.counts(), visitor));
      }
    }

    private void visit(byte[] counts, Timeline.Visitor visitor) {
      Timeline.unpack(
          counts,
          (second, level, count) -> {
            if (overlaps(second, second)) {
              visitor.accept(resolution.floor(second), level, count);
            }
          });
    }
  }
}
