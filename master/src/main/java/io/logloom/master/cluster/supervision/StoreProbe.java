package io.logloom.master.cluster.supervision;

import io.logloom.time.BackgroundCall;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Asks the store something on another thread, since HDFS's client tries for minutes when it is
 * down. Callers share an attempt that is under way, so that an outage piles up no threads.
 */
final class StoreProbe<T> {
  private final String name;
  private final Duration timeout;
  private final Callable<T> question;
  private @Nullable BackgroundCall<T> attempt;

  StoreProbe(String name, Duration timeout, Callable<T> question) {
    this.name = name;
    this.timeout = timeout;
    this.question = question;
  }

  T answer() throws ExecutionException, InterruptedException, TimeoutException {
    return start().get(timeout);
  }

  private synchronized BackgroundCall<T> start() {
    if (attempt == null || attempt.isDone()) {
      attempt = BackgroundCall.start(name, question);
    }
    return attempt;
  }
}
