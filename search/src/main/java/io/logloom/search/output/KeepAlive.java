package io.logloom.search.output;

import com.google.common.base.Ticker;
import io.logloom.core.IntervalTimer;
import java.time.Duration;

/** Says when an idle answer must send something, so that a lost client is noticed. */
public final class KeepAlive {
  private static final Duration PERIOD = Duration.ofSeconds(1);

  private final IntervalTimer timer = new IntervalTimer(PERIOD, Ticker.systemTicker());

  public KeepAlive() {
    timer.restart();
  }

  /** True at most once a period. */
  public boolean isDue() {
    return timer.tick();
  }
}
