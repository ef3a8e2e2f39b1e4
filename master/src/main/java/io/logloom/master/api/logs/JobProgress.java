package io.logloom.master.api.logs;

import io.logloom.core.event.EventBatch;
import io.logloom.master.jobs.Harvest;
import io.logloom.master.jobs.LogCompleteness;
import io.logloom.record.Attributes;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;

/** Tells the reader of a job's logs how far they have arrived. For one thread. */
final class JobProgress {
  private final Supplier<Optional<LogCompleteness>> job;
  private final IOConsumer<String> notices;
  private final IOConsumer<String> hints;
  private final InstantSource clock;
  private String lastHint = "";

  /** The last event's receipt, if that was imported. */
  private long importedAt = Long.MAX_VALUE;

  /** {@code job} gives nothing while the catalog has no such job for the reader. */
  JobProgress(
      Supplier<Optional<LogCompleteness>> job,
      IOConsumer<String> notices,
      IOConsumer<String> hints,
      InstantSource clock) {
    this.job = job;
    this.notices = notices;
    this.hints = hints;
    this.clock = clock;
  }

  /** Takes each of a follower's events. */
  void passed(EventBatch batch, int row) {
    importedAt = Long.MAX_VALUE;
    for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
      if (batch.names.texts().get(batch.fieldKey.get(field)).equals(Attributes.IMPORTED)) {
        importedAt = batch.received.get(row);
      }
    }
  }

  /** Whether a follower may end. It says what it waits for, and in the end what is missing. */
  boolean isComplete(boolean hasEvents) throws IOException {
    LogCompleteness logs = job.get().orElse(null);
    if (logs == null) {
      // A job that only imported logs know is over. Any other may be about to begin.
      return importedAt <= clock.millis() - LogCompleteness.LAST_LINES.toMillis();
    }
    boolean isFinal = logs.isFinal(clock.millis());
    if (isFinal || logs.harvest() == Harvest.State.AWAITED) {
      report(logs, hasEvents);
    }
    return isFinal;
  }

  /** Says what a follower waits for, apart from the job. */
  void delay(String text) throws IOException {
    hints.accept(text);
  }

  /** Says what a read that has ended lacks. */
  void report(boolean hasEvents) throws IOException {
    LogCompleteness logs = job.get().orElse(null);
    if (logs != null) {
      report(logs, hasEvents);
    }
  }

  private void report(LogCompleteness logs, boolean hasEvents) throws IOException {
    Optional<String> missing = logs.notice();
    if (logs.harvest() != Harvest.State.AWAITED) {
      if (missing.isPresent()) {
        notices.accept(missing.get());
      }
    } else if (missing.isPresent() || !hasEvents) {
      String hint = missing.orElse("The job is running; its logs are harvested when it has ended");
      if (!hint.equals(lastHint)) {
        lastHint = hint;
        hints.accept(hint);
      }
    }
  }
}
