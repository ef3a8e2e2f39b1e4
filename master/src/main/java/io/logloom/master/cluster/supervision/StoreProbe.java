package io.logloom.master.cluster.supervision;

import io.logloom.time.BackgroundCall;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Queries the store on another thread, since HDFS's client retries for minutes when HDFS is down.
 * Callers share a running attempt, so that an outage does not pile up threads.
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

  T answer() throws ExecutionException, InterruptedIOException, TimeoutException {
    try {
      return start().get(timeout);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for the store");
    }
  }

  private synchronized BackgroundCall<T> start() {
    if (attempt == null || attempt.isDone()) {
      attempt = BackgroundCall.start(name, question);
    }
    return attempt;
  }
}
