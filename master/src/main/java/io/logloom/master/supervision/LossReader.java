package io.logloom.master.supervision;

import com.google.common.base.Throwables;
import io.logloom.master.logs.LogsApi;
import io.logloom.search.Snapshot;
import io.logloom.store.manifest.Losses;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads each partition's losses from its manifest, on another thread: status is most wanted when
 * HDFS is down, and its client then waits for minutes.
 */
final class LossReader {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final LogsApi logs;
  private @Nullable FutureTask<Snapshot> reading;

  LossReader(LogsApi logs) {
    this.logs = logs;
  }

  /** The losses by partition, or none if {@code problems} has been told why not. */
  SortedMap<Integer, Losses> read(Consumer<String> problems) throws InterruptedIOException {
    SortedMap<Integer, Losses> losses = new TreeMap<>();
    try {
      Snapshot snapshot = start().get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
      snapshot
          .problems()
          .values()
          .forEach(text -> problems.accept(text + "; run logloom verify --repair"));
      snapshot.manifests().forEach(manifest -> losses.put(manifest.partition(), manifest.losses()));
    } catch (ExecutionException e) {
      problems.accept("The store cannot be read: " + Throwables.getRootCause(e).getMessage());
    } catch (TimeoutException e) {
      problems.accept("The store does not answer");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for the store");
    }
    return losses;
  }

  /** Callers share a reading that is under way, so that an outage piles up no threads. */
  private synchronized Future<Snapshot> start() {
    if (reading == null || reading.isDone()) {
      reading =
          new FutureTask<>(
              () -> {
                try (Snapshot snapshot = Snapshot.take(logs.cluster(), logs.store())) {
                  return snapshot;
                }
              });
      Thread thread = new Thread(reading, "loss-reader");
      thread.setDaemon(true);
      thread.start();
    }
    return reading;
  }
}
