package io.logloom.master.api.files;

import com.google.common.base.Ticker;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.search.LogReader;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Target;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The numbers that files' sources have used, in the store and in Kafka beyond it. One reading of
 * Kafka answers for all the files of an import.
 */
final class SeenNumbers {
  private static final Logger LOG = LoggerFactory.getLogger(SeenNumbers.class);
  private static final Duration TIME_LIMIT = Duration.ofSeconds(20);

  private static final Target FILES = new Target.Origins(origin -> !origin.file().isEmpty());

  private record Seen(Retention retention, Map<Integer, SeenEvents> partitions) {}

  /** A scan that began at {@code askedNanos} or later. Its result is empty if it was incomplete. */
  private record Reading(long askedNanos, CompletableFuture<Optional<Seen>> result) {}

  private final LogReader reader;
  private final ClusterState cluster;
  private final Ticker ticker;

  /** A thread of its own, since files can be sent while HDFS hangs. It ends when it is idle. */
  private final Executor thread =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.MINUTES,
          new LinkedBlockingQueue<>(),
          new ThreadFactoryBuilder().setNameFormat("seen-numbers").setDaemon(true).build());

  private @Nullable Reading latest;

  SeenNumbers(LogReader reader, ClusterState cluster, Ticker ticker) {
    this.reader = reader;
    this.cluster = cluster;
    this.ticker = ticker;
  }

  /** Pairs of bounds, as of at most {@code maxAge} ago. Nothing if not all could be read. */
  Optional<List<Long>> of(int partition, long key, Duration maxAge) {
    Optional<Seen> seen = readingWithin(maxAge).result().join();
    return seen.map(all -> all.partitions().get(partition))
        .map(own -> own.rangesOf(key, seen.orElseThrow().retention(), cluster.now()));
  }

  private synchronized Reading readingWithin(Duration maxAge) {
    long now = ticker.read();
    if (latest == null || Duration.ofNanos(now - latest.askedNanos()).compareTo(maxAge) > 0) {
      latest =
          new Reading(
              now,
              CompletableFuture.supplyAsync(this::read, thread)
                  .completeOnTimeout(
                      Optional.empty(), TIME_LIMIT.toMillis(), TimeUnit.MILLISECONDS));
    }
    return latest;
  }

  private Optional<Seen> read() {
    try {
      CompletenessListener completeness = new CompletenessListener();
      Map<Integer, SeenEvents> seen = reader.within(TIME_LIMIT).seenEvents(FILES, completeness);
      return completeness.isComplete()
          ? Optional.of(new Seen(cluster.retention(), seen))
          : Optional.empty();
    } catch (IOException e) {
      LOG.warn("Cannot tell which events of files have been sent: {}", e.toString());
      return Optional.empty();
    }
  }
}
