package io.logloom.benchmarks;

import java.time.Duration;

/** One measured value. */
public record Measurement(String unit, double value, boolean moreIsBetter) {
  public static Measurement rate(long events, Duration cpu) {
    return new Measurement("k events a CPU-second", events * 1e6 / cpu.toNanos(), true);
  }

  public static Measurement millis(String what, Duration time) {
    return cost(what + ", ms", time.toNanos() / 1e6);
  }

  public static Measurement cost(String unit, double value) {
    return new Measurement(unit, value, false);
  }
}
