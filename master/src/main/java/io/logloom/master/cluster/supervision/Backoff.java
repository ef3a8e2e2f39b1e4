package io.logloom.master.cluster.supervision;

import java.time.Duration;
import java.util.function.LongSupplier;

/** Spaces out attempts that keep being needed. One that lasted for long starts the series anew. */
public final class Backoff {
  static final Duration FIRST = Duration.ofSeconds(5);
  static final Duration LONGEST = Duration.ofMinutes(2);

  private final LongSupplier nanoTime;
  private long lastAttemptNanos;
  private long waitNanos;

  public Backoff(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    this.lastAttemptNanos = nanoTime.getAsLong();
  }

  /** Says whether an attempt is due, and if so counts it. */
  public boolean tryAttempt() {
    long now = nanoTime.getAsLong();
    long since = now - lastAttemptNanos;
    if (since < waitNanos) {
      return false;
    }
    boolean fresh = waitNanos == 0 || since > 2 * LONGEST.toNanos();
    waitNanos = fresh ? FIRST.toNanos() : Math.min(2 * waitNanos, LONGEST.toNanos());
    lastAttemptNanos = now;
    return true;
  }
}
