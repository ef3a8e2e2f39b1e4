package io.logloom.master.jobs;

import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.http.access.JobPlacement.Basis;
import io.logloom.publish.SourceDetector;
import io.logloom.record.StreamId;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Tells, at one moment, which jobs' logs have expired or were deleted. For one thread. */
final class JobExpiry {
  private record Kind(Scope files, String type) {}

  private final Retention retention;
  private final long now;
  private final long latestCutoff;
  private final Map<Kind, Long> cutoffs = new HashMap<>();

  JobExpiry(Retention retention, long now) {
    this.retention = retention;
    this.now = now;
    this.latestCutoff = retention.latestCutoff(now);
  }

  boolean isGone(JobEntry job) {
    long received = job.lastReceived();
    return job.hasEnded()
        && received < latestCutoff
        && received
            < cutoffs.computeIfAbsent(
                new Kind(job.placement().scope(), job.report().type()), this::cutoffOf);
  }

  /**
   * Whether YARN's report would bring the job back without its entry. The report does not say that
   * the job chose a team's namespace, so it would be kept as long as its owner's jobs are.
   */
  boolean wouldReturn(JobEntry job) {
    return job.placement().basis() == Basis.CHOICE
        && job.fromYarn()
        && Stream.of(job.user(), StreamId.SPARE_PREFIX + job.user())
            .map(own -> new Scope(own, SourceDetector.PLAIN_YARN_JOB, null))
            .anyMatch(files -> job.finished() >= cutoffOf(new Kind(files, job.report().type())));
  }

  /** The Java agent's streams are named after the job's type, and may be kept for longer. */
  private long cutoffOf(Kind kind) {
    Scope files = kind.files();
    Scope shipped = new Scope(files.namespace(), kind.type().toLowerCase(Locale.ROOT), null);
    boolean hasBoth = files.program() == null && !kind.type().isEmpty();
    return Math.max(
        deletedBefore(files),
        Math.min(expiredBefore(files), expiredBefore(hasBoth ? shipped : files)));
  }

  private long expiredBefore(Scope scope) {
    return now - Duration.ofDays(retention.daysOf(scope)).toMillis();
  }

  private long deletedBefore(Scope scope) {
    return retention.deletions().stream()
        .filter(deletion -> deletion.scope().contains(scope))
        .mapToLong(Retention.Deletion::before)
        .max()
        .orElse(Long.MIN_VALUE);
  }
}
