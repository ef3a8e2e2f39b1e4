package io.logloom.runnables.saver;

import com.google.common.base.Ticker;
import io.logloom.time.Deadline;
import io.logloom.time.RetryPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What is failing in a saver. Each problem is logged once, and its work is retried with back-off.
 */
final class SaverFailures {
  private static final Logger LOG = LoggerFactory.getLogger(SaverFailures.class);
  private static final RetryPolicy RETRY =
      RetryPolicy.doubling(Duration.ofMillis(250), Duration.ofSeconds(8));

  /** Work that may fail. */
  interface Task {
    void run() throws IOException;
  }

  private record Problem(String description, int failures, Deadline retryAt) {}

  private final SortedMap<String, Problem> problems = new TreeMap<>();
  private final Ticker ticker;

  SaverFailures(Ticker ticker) {
    this.ticker = ticker;
  }

  /** Runs the task, unless it is still waiting after a failure. True if it ran and succeeded. */
  boolean attempt(String work, Task task) {
    if (isWaiting(work)) {
      return false;
    }
    try {
      task.run();
      forget(work);
      return true;
    } catch (IOException | RuntimeException e) {
      note(work, e);
      return false;
    }
  }

  boolean isWaiting(String work) {
    Problem problem = problems.get(work);
    return problem != null && !problem.retryAt().hasPassed();
  }

  void note(String work, Exception failure) {
    // HDFS puts the NameNode's stack trace in its messages.
    String description =
        work
            + " failed: "
            + Objects.toString(failure.getMessage(), failure.toString())
                .lines()
                .findFirst()
                .orElse("");
    Problem earlier = problems.get(work);
    if (earlier == null) {
      LOG.warn("{}. Will try again.", description, failure);
    }
    int failures = earlier == null ? 1 : earlier.failures() + 1;
    problems.put(
        work,
        new Problem(
            description, failures, Deadline.after(RETRY.pauseAfter(failures), ticker::read)));
  }

  void forget(String work) {
    if (problems.remove(work) != null) {
      LOG.info("{} no longer fails", work);
    }
  }

  List<String> descriptions() {
    return problems.values().stream().map(Problem::description).toList();
  }
}
