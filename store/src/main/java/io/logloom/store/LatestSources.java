package io.logloom.store;

import com.google.common.base.Ticker;
import io.logloom.coordination.Checkpoint;
import io.logloom.core.IntervalTimer;
import io.logloom.core.ingest.SeenSource;
import io.logloom.core.ingest.SourceLookup;
import io.logloom.store.layout.Layout;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The sources as of the latest checkpoints, for readers that stay with Kafka: alerts, pipelines and
 * followers. Those store nothing, and must go on while HDFS is down. So while the store does not
 * answer, this says so and finds no source: such a reader may repeat an event, but loses none. For
 * one thread.
 */
public final class LatestSources {
  /** Far less than the minute for which replaced files stay, so no read has to be announced. */
  private static final Duration REFRESH_INTERVAL = Duration.ofSeconds(2);

  private static final Duration TIME_LIMIT = Duration.ofSeconds(5);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(30);

  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "source-lookup");
            thread.setDaemon(true);
            // It would otherwise inherit a pipeline's, which ends with that pipeline.
            thread.setContextClassLoader(LatestSources.class.getClassLoader());
            return thread;
          });

  private record Opened(Checkpoint checkpoint, SourceLookup lookup) {}

  private final Store store;
  private final IOSupplier<? extends Map<Integer, Checkpoint>> checkpoints;
  private final IOConsumer<String> warning;
  private final IntervalTimer retry;
  private Future<?> lastCall = CompletableFuture.completedFuture(null);
  private boolean failing;

  // These belong to the call that is running.
  private final IntervalTimer refresh;
  private final Map<Integer, Opened> opened = new HashMap<>();
  private Map<Integer, Checkpoint> current = Map.of();

  /** {@code warning} is told once whenever the store stops answering. */
  public LatestSources(
      Store store,
      IOSupplier<? extends Map<Integer, Checkpoint>> checkpoints,
      Ticker ticker,
      IOConsumer<String> warning) {
    this.store = store;
    this.checkpoints = checkpoints;
    this.warning = warning;
    this.refresh = new IntervalTimer(REFRESH_INTERVAL, ticker);
    this.retry = new IntervalTimer(PAUSE_AFTER_FAILURE, ticker);
  }

  public SourceLookup of(int partition) {
    return (key, usable) -> withinLimit(() -> open(partition).find(key, usable));
  }

  private SourceLookup open(int partition) throws IOException {
    if (refresh.isDue()) {
      current = checkpoints.get();
      refresh.restart();
    }
    Checkpoint checkpoint = current.getOrDefault(partition, Checkpoint.NONE);
    Opened known = opened.get(partition);
    if (known == null || !known.checkpoint().equals(checkpoint)) {
      // Or a manifest for each checkpoint would pile up in the store's cache.
      if (known != null && known.checkpoint().manifest() != null) {
        store.forget(Layout.path(partition, known.checkpoint().manifest()));
      }
      known = new Opened(checkpoint, store.sources().lookup(store.manifest(partition, checkpoint)));
      opened.put(partition, known);
    }
    return known.lookup();
  }

  private @Nullable SeenSource withinLimit(Callable<@Nullable SeenSource> lookup)
      throws IOException {
    if (!lastCall.isDone() || !retry.isDue()) {
      return null;
    }
    Future<@Nullable SeenSource> call = THREADS.submit(lookup);
    lastCall = call;
    try {
      SeenSource found = call.get(TIME_LIMIT.toNanos(), TimeUnit.NANOSECONDS);
      failing = false;
      return found;
    } catch (ExecutionException e) {
      fail(String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()));
    } catch (TimeoutException e) {
      fail("the store does not answer");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while looking up a source");
    }
    return null;
  }

  private void fail(String reason) throws IOException {
    retry.restart();
    if (!failing) {
      failing = true;
      warning.accept("Events that were sent again may appear twice, because " + reason);
    }
  }
}
