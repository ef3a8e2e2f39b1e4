package io.logloom.publish;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** A failure that comes and goes. It is reported only when it begins and when it ends. */
final class RecurringFailure {
  private final Consumer<String> report;
  private final LongSupplier nanoTime;
  private boolean present;
  private long sinceNanos;

  RecurringFailure(Consumer<String> report) {
    this(report, System::nanoTime);
  }

  RecurringFailure(Consumer<String> report, LongSupplier nanoTime) {
    this.report = report;
    this.nanoTime = nanoTime;
  }

  synchronized void begin(String message) {
    if (!present) {
      present = true;
      sinceNanos = nanoTime.getAsLong();
      report.accept(message);
    }
  }

  synchronized void end(String message) {
    if (present) {
      present = false;
      report.accept(message);
    }
  }

  synchronized boolean hasLasted(Duration time) {
    return present && nanoTime.getAsLong() - sinceNanos >= time.toNanos();
  }
}
