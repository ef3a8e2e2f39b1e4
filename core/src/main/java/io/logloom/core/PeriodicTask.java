package io.logloom.core;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Repeats a task on a daemon thread until it is closed. A failure does not stop it, and is logged
 * only if it is new.
 */
public final class PeriodicTask implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(PeriodicTask.class);

  /** One round of the work. */
  public interface Task {
    void run() throws IOException;
  }

  private final String what;
  private final Task task;
  private final ScheduledExecutorService thread;
  private String lastFailure = "";

  /** {@code what} completes "Cannot …", and names the thread. */
  public PeriodicTask(String what, Task task) {
    this.what = what;
    this.task = task;
    this.thread =
        Executors.newSingleThreadScheduledExecutor(
            new ThreadFactoryBuilder()
                .setNameFormat(what.replace(' ', '-'))
                .setDaemon(true)
                .build());
  }

  /** The first round begins at once. */
  @SuppressWarnings("FutureReturnValueIgnored") // A round handles its own failure.
  public PeriodicTask every(Duration pause) {
    thread.scheduleWithFixedDelay(this::round, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    return this;
  }

  /** Adds a round, which does not wait for the pause to end. Does nothing once closed. */
  public void hurry() {
    try {
      thread.execute(this::round);
    } catch (RejectedExecutionException closed) {
      LOG.trace("Too late to {}", what);
    }
  }

  private void round() {
    try {
      task.run();
      lastFailure = "";
    } catch (IOException | RuntimeException e) {
      if (!thread.isShutdown() && !lastFailure.equals(e.toString())) {
        LOG.warn("Cannot {}, and will keep trying", what, e);
      }
      lastFailure = e.toString();
    }
  }

  /** Interrupts a round that is under way. */
  @Override
  public void close() {
    thread.shutdownNow();
  }
}
