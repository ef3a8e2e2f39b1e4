package io.logloom.time;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A call on a daemon thread of its own, so that the caller can limit how long it waits. Unlike with
 * Guava's {@code TimeLimiter}, a call that is late keeps running, and can be waited for again.
 */
public final class BackgroundCall<T> {
  private final FutureTask<T> task;
  private final Thread thread;

  private BackgroundCall(String threadName, Callable<T> call) {
    task = new FutureTask<>(call);
    thread = new Thread(task, threadName);
    thread.setDaemon(true);
  }

  public static <T> BackgroundCall<T> start(String threadName, Callable<T> call) {
    BackgroundCall<T> started = new BackgroundCall<>(threadName, call);
    started.thread.start();
    return started;
  }

  public T get(Duration limit) throws ExecutionException, InterruptedException, TimeoutException {
    return task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
  }

  public boolean endsWithin(Duration limit) throws InterruptedException {
    TimeUnit.NANOSECONDS.timedJoin(thread, limit.toNanos());
    return isDone();
  }

  public boolean isDone() {
    return task.isDone();
  }

  /** Whatever the call then returns or throws is still its result. */
  public void interrupt() {
    thread.interrupt();
  }
}
