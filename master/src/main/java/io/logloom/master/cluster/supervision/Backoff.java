package io.logloom.master.cluster.supervision;

import io.logloom.time.RetryPolicy;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Lengthens the pause between repeated attempts. A long time without an attempt resets it. */
public final class Backoff {
  private static final Duration LONGEST = Duration.ofMinutes(2);
  private static final RetryPolicy RETRY = RetryPolicy.doubling(Duration.ofSeconds(5), LONGEST);

  private final LongSupplier nanoTime;
  private long lastAttemptNanos;
  private int attempts;

  public Backoff(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    this.lastAttemptNanos = nanoTime.getAsLong();
  }

  /** Says whether an attempt is due, and if so counts it. */
  public boolean tryAttempt() {
    long now = nanoTime.getAsLong();
    long since = now - lastAttemptNanos;
    if (since < RETRY.pauseAfter(attempts).toNanos()) {
      return false;
    }
    attempts = since > 2 * LONGEST.toNanos() ? 1 : attempts + 1;
    lastAttemptNanos = now;
    return true;
  }
}
