package io.logloom.master.cluster.supervision;

import com.google.common.base.Throwables;
import io.logloom.search.plan.Snapshot;
import io.logloom.store.manifest.Losses;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Reads each partition's losses from its manifest, without waiting long for a store that is down.
 */
final class LossReader {
  private static final Duration TIMEOUT = Duration.ofSeconds(3);

  private final SortedMap<Integer, Losses> known = new ConcurrentSkipListMap<>();
  private final StoreProbe<Snapshot> probe;

  LossReader(Callable<Snapshot> snapshots) {
    probe =
        new StoreProbe<>(
            "loss-reader",
            TIMEOUT,
            () -> {
              try (Snapshot snapshot = snapshots.call()) {
                snapshot
                    .manifests()
                    .forEach(manifest -> known.put(manifest.partition(), manifest.losses()));
                return snapshot;
              }
            });
  }

  /**
   * The losses by partition. Where {@code problems} is told why they cannot be read, they are those
   * last read: a counter that fell to zero and rose again would look like a new loss.
   */
  SortedMap<Integer, Losses> read(Consumer<String> problems) throws InterruptedIOException {
    try {
      probe
          .answer()
          .problems()
          .values()
          .forEach(text -> problems.accept(text + "; run logloom verify --repair"));
    } catch (ExecutionException e) {
      problems.accept("The store cannot be read: " + Throwables.getRootCause(e).getMessage());
    } catch (TimeoutException e) {
      problems.accept("The store does not answer");
    }
    return new TreeMap<>(known);
  }
}
