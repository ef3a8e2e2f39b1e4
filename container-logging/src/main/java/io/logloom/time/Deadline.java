package io.logloom.time;

import java.time.Duration;
import java.util.function.LongSupplier;

/** A moment on a monotonic clock, so setting the time of day does not move it. Immutable. */
public final class Deadline {
  private final LongSupplier nanoTime;
  private final long endNanos;

  private Deadline(Duration time, LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    this.endNanos = nanoTime.getAsLong() + time.toNanos();
  }

  public static Deadline after(Duration time) {
    return new Deadline(time, System::nanoTime);
  }

  public static Deadline after(Duration time, LongSupplier nanoTime) {
    return new Deadline(time, nanoTime);
  }

  public boolean hasPassed() {
    return remainingNanos() == 0;
  }

  /** Zero once it has passed. */
  public long remainingNanos() {
    return Math.max(0, endNanos - nanoTime.getAsLong());
  }
}
