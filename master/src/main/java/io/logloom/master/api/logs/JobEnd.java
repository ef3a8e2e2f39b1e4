package io.logloom.master.api.logs;

import io.logloom.core.event.EventBatch;
import io.logloom.master.jobs.Harvest;
import io.logloom.master.jobs.LogCompleteness;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;

/** Tells a job's follower when it has all of the job's logs. For one thread. */
final class JobEnd {
  private final IOSupplier<Optional<LogCompleteness>> job;
  private final IOConsumer<String> notices;
  private final IOConsumer<String> hints;
  private final InstantSource clock;
  private boolean hasHinted;

  /** The last event's receipt, if that was imported. */
  private long importedAt = Long.MAX_VALUE;

  /** {@code job} gives nothing while the catalog has no such job for the follower. */
  JobEnd(
      IOSupplier<Optional<LogCompleteness>> job,
      IOConsumer<String> notices,
      IOConsumer<String> hints,
      InstantSource clock) {
    this.job = job;
    this.notices = notices;
    this.hints = hints;
    this.clock = clock;
  }

  void passed(EventBatch batch, int row) {
    importedAt = Long.MAX_VALUE;
    for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
      if (batch.names.texts().get(batch.fieldKey.get(field)).equals("logloom.imported")) {
        importedAt = batch.received.get(row);
      }
    }
  }

  /** Once it is, it says what is missing. */
  boolean isReached() throws IOException {
    Optional<LogCompleteness> logs;
    try {
      logs = job.get();
    } catch (IOException e) {
      // Events go on arriving while the catalog is out of reach.
      return false;
    }
    if (logs.isEmpty()) {
      // A job that only imported logs know is over. Any other may be about to begin.
      return importedAt <= clock.millis() - LogCompleteness.LAST_LINES.toMillis();
    }
    Optional<String> missing = logs.get().notice();
    boolean isFinal = logs.get().isFinal(clock.millis());
    if (missing.isPresent() && isFinal) {
      notices.accept(missing.get());
    } else if (missing.isPresent() && !hasHinted && logs.get().harvest() == Harvest.State.AWAITED) {
      hasHinted = true;
      hints.accept("The job has ended; waiting for its logs. " + missing.get());
    }
    return isFinal;
  }
}
