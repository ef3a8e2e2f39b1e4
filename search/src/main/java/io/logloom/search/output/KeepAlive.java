package io.logloom.search.output;

import java.time.Duration;

/**
 * Says when an idle answer is due to send something, so that it learns when its client has gone.
 */
public final class KeepAlive {
  private static final Duration PERIOD = Duration.ofSeconds(1);

  private long lastNanos = System.nanoTime();

  /** True at most once a period. */
  public boolean isDue() {
    boolean due = System.nanoTime() - lastNanos >= PERIOD.toNanos();
    lastNanos = due ? System.nanoTime() : lastNanos;
    return due;
  }
}
