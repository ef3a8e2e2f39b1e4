package io.logloom.benchmarks;

import java.time.Duration;

/** One measured value. */
public record Figure(String unit, double value, boolean moreIsBetter) {
  public static Figure rate(long events, Duration cpu) {
    return new Figure("k events a CPU-second", events * 1e6 / cpu.toNanos(), true);
  }

  public static Figure millis(String what, Duration time) {
    return cost(what + ", ms", time.toNanos() / 1e6);
  }

  public static Figure cost(String unit, double value) {
    return new Figure(unit, value, false);
  }
}
