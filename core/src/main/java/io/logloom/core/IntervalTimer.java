package io.logloom.core;

import java.time.Duration;

/** Tells a loop when something periodic is due, by the monotonic clock. It is due at first. */
public final class IntervalTimer {
  private final long nanos;
  private long dueAt = System.nanoTime();

  public IntervalTimer(Duration length) {
    this.nanos = length.toNanos();
  }

  public boolean isDue() {
    return System.nanoTime() - dueAt >= 0;
  }

  public void restart() {
    dueAt = System.nanoTime() + nanos;
  }

  /** True once an interval. */
  public boolean tick() {
    boolean due = isDue();
    if (due) {
      restart();
    }
    return due;
  }
}
