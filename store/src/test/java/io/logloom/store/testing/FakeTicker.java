package io.logloom.store.testing;

import com.google.common.base.Ticker;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** A monotonic clock that moves only when a test says so. Safe for many threads. */
public final class FakeTicker extends Ticker {
  private final AtomicLong nanos = new AtomicLong();

  /** How much time passes between two reads. */
  public volatile Duration step = Duration.ZERO;

  public void advance(Duration time) {
    nanos.addAndGet(time.toNanos());
  }

  @Override
  public long read() {
    return nanos.addAndGet(step.toNanos());
  }
}
