package io.logloom.core;

import com.google.common.base.Ticker;
import java.time.Duration;

/** Tells a loop when something periodic is due. It is due at first. */
public final class IntervalTimer {
  private final long nanos;
  private final Ticker ticker;
  private long dueAt;

  public IntervalTimer(Duration length, Ticker ticker) {
    this.nanos = length.toNanos();
    this.ticker = ticker;
    this.dueAt = ticker.read();
  }

  public boolean isDue() {
    return ticker.read() - dueAt >= 0;
  }

  public void restart() {
    dueAt = ticker.read() + nanos;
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
