package io.logloom.time;

import java.time.Duration;

/** How long to pause before trying again. Polling is retrying with a fixed pause. Immutable. */
public final class RetryPolicy {
  /** Returns false to be tried again. An exception ends the retries. */
  public interface Attempt<E extends Exception> {
    boolean run() throws E, InterruptedException;
  }

  interface Sleeper {
    void sleep(long millis) throws InterruptedException;
  }

  private final Duration first;
  private final Duration longest;
  private final Sleeper sleeper;

  RetryPolicy(Duration first, Duration longest, Sleeper sleeper) {
    this.first = first;
    this.longest = longest;
    this.sleeper = sleeper;
  }

  public static RetryPolicy fixed(Duration pause) {
    return doubling(pause, pause);
  }

  public static RetryPolicy doubling(Duration first, Duration longest) {
    return new RetryPolicy(first, longest, Thread::sleep);
  }

  /** The pause after this many failures in a row; zero if there was none. */
  public Duration pauseAfter(int failures) {
    if (failures < 1) {
      return Duration.ZERO;
    }
    Duration doubled = first.multipliedBy(1L << Math.min(failures - 1, 30));
    return doubled.compareTo(longest) < 0 ? doubled : longest;
  }

  /** Tries until the attempt succeeds. */
  public <E extends Exception> void retry(Attempt<E> attempt) throws E, InterruptedException {
    for (int failures = 1; !attempt.run(); failures++) {
      sleeper.sleep(pauseAfter(failures).toMillis());
    }
  }

  /** Tries at least once. Returns false if the attempt still fails after the deadline. */
  public <E extends Exception> boolean retryUntil(Deadline deadline, Attempt<E> attempt)
      throws E, InterruptedException {
    for (int failures = 1; !attempt.run(); failures++) {
      if (deadline.hasPassed()) {
        return false;
      }
      sleeper.sleep(pauseAfter(failures).toMillis());
    }
    return true;
  }
}
