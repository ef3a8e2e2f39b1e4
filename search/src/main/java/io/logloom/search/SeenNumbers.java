package io.logloom.search;

import io.logloom.core.event.Retention;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.record.StreamId;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.CompletenessListener;
import io.logloom.search.plan.Target;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The numbers that files' sources have used, in the store and in Kafka beyond it. One reading of
 * Kafka answers for all the files of an import. Safe for many threads.
 */
public final class SeenNumbers {
  private record Seen(
      Retention retention,
      Map<Integer, SeenEvents> partitions,
      CompletenessListener completeness) {}

  private final LogReader reader;
  private final ClusterState cluster;
  private final Target files;
  private final SharedReading<Seen> reading;

  /** It answers only for sources of these streams. */
  public SeenNumbers(LogReader reader, ClusterState cluster, Predicate<StreamId> streams) {
    this.reader = reader;
    this.cluster = cluster;
    this.files =
        new Target.Origins(origin -> !origin.file().isEmpty() && streams.test(origin.stream()));
    this.reading = new SharedReading<>("seen-numbers", this::read, cluster.ticker());
  }

  /**
   * Pairs of bounds for a source's {@linkplain io.logloom.core.ingest.SeenSource#keyOf key}, as of
   * at most {@code maxAge} ago. Nothing if not all could be read.
   *
   * @param partition the source's, or -1 for whichever has it
   */
  public Optional<List<Long>> of(int partition, long key, Duration maxAge) {
    return reading.ask(
        maxAge,
        seen -> {
          List<Long> ranges = null;
          for (var own : seen.partitions().entrySet()) {
            if (partition < 0 ? ranges == null || ranges.isEmpty() : own.getKey() == partition) {
              ranges = own.getValue().rangesOf(key, seen.retention(), cluster.now());
            }
          }
          // Asked last, since looking the source up may have failed too.
          return seen.completeness().isComplete() ? Optional.ofNullable(ranges) : Optional.empty();
        });
  }

  private Seen read() throws IOException {
    CompletenessListener completeness = new CompletenessListener();
    Map<Integer, SeenEvents> seen =
        reader.within(SharedReading.TIME_LIMIT).seenEvents(files, completeness);
    return new Seen(cluster.retention(), seen, completeness);
  }
}
