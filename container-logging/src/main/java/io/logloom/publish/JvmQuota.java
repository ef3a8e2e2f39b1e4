package io.logloom.publish;

import io.logloom.record.Level;
import io.logloom.record.QuotaLevel;
import io.logloom.time.Deadline;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A JVM's side of its namespace's daily quota. It drops events before they have numbers, so its
 * reports are ordinary events. The backlog's lock guards it.
 */
final class JvmQuota {
  private final DropCounter drops = new DropCounter();
  private QuotaLevel level = QuotaLevel.ALL;
  private Deadline reportDue = Deadline.after(Duration.ZERO);

  void set(QuotaLevel latest) {
    level = latest;
  }

  /** Whether an event of this level is dropped. If so, it has been counted. */
  boolean drops(Level ofEvent) {
    if (level.takes(ofEvent)) {
      return false;
    }
    if (drops.total() == 0) {
      reportDue = Deadline.after(QuotaFilter.REPORT_DELAY);
    }
    drops.overQuota(ofEvent);
    return true;
  }

  /** The event that reports the drops, if there are any, and they have waited or must go now. */
  @Nullable Event report(boolean now) {
    return drops.total() > 0 && (now || reportDue.hasPassed()) ? drops : null;
  }
}
