package io.logloom.master.cluster.supervision;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Asks the store something on another thread, since HDFS's client tries for minutes when it is
 * down. Callers share an attempt that is under way, so that an outage piles up no threads.
 */
final class StoreProbe<T> {
  private final String name;
  private final Duration patience;
  private final Callable<T> question;
  private @Nullable FutureTask<T> attempt;

  StoreProbe(String name, Duration patience, Callable<T> question) {
    this.name = name;
    this.patience = patience;
    this.question = question;
  }

  T answer() throws ExecutionException, InterruptedException, TimeoutException {
    return start().get(patience.toMillis(), TimeUnit.MILLISECONDS);
  }

  private synchronized Future<T> start() {
    if (attempt == null || attempt.isDone()) {
      attempt = new FutureTask<>(question);
      Thread thread = new Thread(attempt, name);
      thread.setDaemon(true);
      thread.start();
    }
    return attempt;
  }
}
