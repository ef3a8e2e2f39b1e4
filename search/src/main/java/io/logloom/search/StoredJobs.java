package io.logloom.search;

import io.logloom.record.StreamId;
import io.logloom.search.plan.ClusterState;
import io.logloom.store.Store;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Tells whether some streams have events of a job, saved or not, without decoding any. One reading
 * answers for many jobs. Safe for many threads.
 */
public final class StoredJobs {
  private final SharedReading<KnownStreams> reading;

  public StoredJobs(ClusterState cluster, Store store, Predicate<StreamId> streams) {
    reading =
        new SharedReading<>(
            "stored-jobs",
            () -> {
              KnownStreams known = new KnownStreams(streams);
              known.readEvents(cluster, store);
              return known;
            },
            cluster.ticker());
  }

  /**
   * As of at most {@code maxAge} ago. Nothing if none was found, but not all could be read. Events
   * that have only just been deleted may still count.
   */
  public Optional<Boolean> has(String application, Duration maxAge) {
    return reading.ask(
        maxAge,
        known ->
            Optional.of(known.hasYarnApplication(application))
                .filter(found -> found || known.isComplete()));
  }
}
