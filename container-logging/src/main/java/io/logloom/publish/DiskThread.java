package io.logloom.publish;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Does work on a disk in order, so that a disk that hangs holds no caller for long. */
final class DiskThread {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

  private final ExecutorService thread =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.MINUTES,
          new LinkedBlockingQueue<>(),
          work -> PublisherThreads.create("logloom-markers-disk", work));
  private volatile Future<?> overdue = CompletableFuture.completedFuture(null);

  boolean isStalled() {
    return !overdue.isDone();
  }

  /** Waits for the work, unless the disk is stalled. The work reports its own failures. */
  void run(Runnable work) {
    boolean interrupted = Thread.interrupted();
    Future<?> done = overdue;
    try {
      done = thread.submit(work);
      if (!isStalled()) {
        done.get(LONGEST_WAIT.toNanos(), TimeUnit.NANOSECONDS);
      }
    } catch (TimeoutException e) {
      overdue = done; // Not reported, since standard error is on the same disk.
    } catch (InterruptedException e) {
      interrupted = true;
    } catch (ExecutionException | OutOfMemoryError e) {
      // The program may recover from a full heap, and a later checkpoint makes up for this one.
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
