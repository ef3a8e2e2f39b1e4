package io.logloom.search;

import com.google.common.collect.Comparators;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.core.event.Retention;
import io.logloom.record.StreamId;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.ReadPlan;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Snapshot;
import io.logloom.search.plan.Target;
import io.logloom.search.plan.TimeLimit;
import io.logloom.search.scan.BatchSink;
import io.logloom.search.tail.SharedTail;
import io.logloom.search.tail.TailReader;
import io.logloom.store.Store;
import io.logloom.store.counts.CountTable;
import io.logloom.store.counts.Resolution;
import io.logloom.store.counts.Span;
import io.logloom.store.inspect.Inventory;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The names of the streams and YARN applications that one caller may know of. A stream stays known
 * after its events have expired or were deleted. For one thread.
 */
public final class KnownStreams {
  private static final Logger LOG = LoggerFactory.getLogger(KnownStreams.class);
  private static final Duration TIME_FOR_KAFKA = Duration.ofSeconds(5);
  private static final int READ_LIMIT_SHARE = 6;

  private final Predicate<StreamId> visible;
  private final Set<StreamId> streams = new HashSet<>();
  private final Set<String> yarnApplications = new HashSet<>();

  /** They list more applications, which stay packed until they are needed. */
  private final List<StreamSummary> summaries = new ArrayList<>();

  private final Duration timeForKafka;
  private boolean complete = true;

  public KnownStreams(Predicate<StreamId> visible) {
    this(visible, Duration.ZERO);
  }

  /** For a read with this time limit, of which it spends little on a backlog. Zero is no limit. */
  public KnownStreams(Predicate<StreamId> visible, Duration readLimit) {
    this.visible = visible;
    this.timeForKafka =
        readLimit.isZero()
            ? TIME_FOR_KAFKA
            : Comparators.min(TIME_FOR_KAFKA, readLimit.dividedBy(READ_LIMIT_SHARE));
  }

  public Set<StreamId> streams() {
    return streams;
  }

  boolean hasYarnApplication(String id) {
    return yarnApplications.contains(id)
        || summaries.stream().anyMatch(summary -> summary.hasApplication(id));
  }

  Stream<String> yarnApplications() {
    return Stream.concat(
            yarnApplications.stream(), summaries.stream().flatMap(StreamSummary::applications))
        .distinct();
  }

  /** False if something could not be read, so that a name which is absent may yet exist. */
  public boolean isComplete() {
    return complete;
  }

  public void add(StreamId stream, List<String> itsYarnApplications) {
    if (visible.test(stream)) {
      streams.add(stream);
      itsYarnApplications.stream().filter(id -> !id.isEmpty()).forEach(yarnApplications::add);
    }
  }

  /** Looks in the store and then in Kafka, the cheapest first, until it has found enough. */
  public void read(
      ClusterState cluster, Store store, SharedTail tail, Predicate<KnownStreams> enough) {
    inSnapshot(
        cluster,
        store,
        snapshot -> {
          snapshot.manifests().forEach(manifest -> addCounted(store, manifest));
          if (!enough.test(this)) {
            addStored(cluster, store, snapshot);
          }
          if (!enough.test(this)) {
            tail.scan(
                snapshot,
                new Target.Streams(visible),
                new Names(),
                this::markIncomplete,
                limitOf(cluster));
          }
        });
  }

  /**
   * Finds only the names that still have events. It decodes none, so it leaves the shared tail
   * alone.
   */
  void readEvents(ClusterState cluster, Store store) {
    inSnapshot(
        cluster,
        store,
        snapshot -> {
          addStored(cluster, store, snapshot);
          addUnsaved(cluster, store, snapshot);
        });
  }

  private void inSnapshot(ClusterState cluster, Store store, IOConsumer<Snapshot> reading) {
    try (Snapshot snapshot = Snapshot.take(cluster, store)) {
      complete &= snapshot.problems().isEmpty();
      reading.accept(snapshot);
    } catch (IOException e) {
      markIncomplete(e.getMessage());
    }
  }

  private void addStored(ClusterState cluster, Store store, Snapshot snapshot) throws IOException {
    Inventory files = Inventory.byDay(store, snapshot.manifests());
    Retention retention = cluster.retention();
    complete &= files.problems().isEmpty();
    for (StreamSummary part : files.parts()) {
      if (visible.test(part.stream())) {
        streams.add(part.stream());
        if (part.lastReceived() >= retention.cutoff(part.stream(), cluster.now())) {
          summaries.add(part);
        }
      }
    }
  }

  /** Totals are kept for good. */
  private void addCounted(Store store, Manifest manifest) {
    add(manifest.counts().latest());
    for (Span span : manifest.counts().spans()) {
      try {
        add(store.countTable(manifest.partition(), span.document(Resolution.TOTAL)));
      } catch (IOException e) {
        markIncomplete(e.getMessage());
      }
    }
  }

  private void add(CountTable table) {
    table.entries().forEach(entry -> add(entry.series().stream(), List.of()));
  }

  private void addUnsaved(ClusterState cluster, Store store, Snapshot snapshot) throws IOException {
    // It wants no event, so none is decoded.
    Target everyOrigin =
        new Target.Origins(
            origin -> {
              add(origin.stream(), List.of(origin.yarnApplication()));
              return false;
            });
    ReadPlan plan = ReadPlan.of(cluster, snapshot, Selection.of(everyOrigin));
    try (TailReader tail = new TailReader(cluster, store, plan, this::markIncomplete)) {
      tail.readToEnd(BatchSink.NONE, limitOf(cluster));
    }
  }

  private TimeLimit limitOf(ClusterState cluster) {
    return TimeLimit.of(timeForKafka, cluster.ticker());
  }

  private void markIncomplete(@Nullable String why) {
    LOG.debug("Some names are not known: {}", why);
    complete = false;
  }

  private final class Names implements BatchSink {
    @Override
    public Set<Part> needs() {
      return Set.of(Part.ORIGIN);
    }

    @Override
    public void add(EventBatch batch, int[] rows) {
      BitSet ids = new BitSet();
      Arrays.stream(rows).forEach(row -> ids.set(batch.origin.get(row)));
      ids.stream()
          .mapToObj(batch.origins()::get)
          .forEach(
              origin -> KnownStreams.this.add(origin.stream(), List.of(origin.yarnApplication())));
    }

    @Override
    public boolean addAll(StreamSummary summary) {
      KnownStreams.this.add(summary.stream(), summary.applications().toList());
      return true;
    }
  }
}
