package io.logloom.runnables.saver;

import java.time.Duration;

/** Tells a loop when something periodic is due, by the monotonic clock. It is due at first. */
final class Interval {
  private final long nanos;
  private long dueAt = System.nanoTime();

  Interval(Duration length) {
    this.nanos = length.toNanos();
  }

  boolean isDue() {
    return System.nanoTime() - dueAt >= 0;
  }

  void restart() {
    dueAt = System.nanoTime() + nanos;
  }

  /** True once an interval. */
  boolean tick() {
    boolean due = isDue();
    if (due) {
      restart();
    }
    return due;
  }
}
