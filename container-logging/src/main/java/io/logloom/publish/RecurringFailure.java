package io.logloom.publish;

import java.time.Duration;
import java.util.function.Consumer;

/** A condition that comes and goes. It is reported when it begins, not each time it is met. */
final class RecurringFailure {
  private final Consumer<String> report;
  private boolean present;
  private long sinceNanos;

  RecurringFailure(Consumer<String> report) {
    this.report = report;
  }

  synchronized void begin(String message) {
    if (!present) {
      present = true;
      sinceNanos = System.nanoTime();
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
    return present && System.nanoTime() - sinceNanos >= time.toNanos();
  }
}
