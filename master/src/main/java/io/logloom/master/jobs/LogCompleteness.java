package io.logloom.master.jobs;

import java.time.Duration;
import java.util.Optional;

/** Says whether a job's logs have all arrived. */
public record LogCompleteness(JobEntry job, Harvest.State harvest) {
  /** Containers outlive their job by some seconds, and agents then send their last lines. */
  public static final Duration LAST_LINES = Duration.ofSeconds(15);

  public static LogCompleteness of(JobEntry job, JobCatalog catalog) {
    return new LogCompleteness(job, catalog.harvestState(job));
  }

  /** Whether nothing more is to be expected. */
  public boolean isFinal(long now) {
    return job.hasEnded()
        && switch (harvest) {
          case DONE -> true;
          case AWAITED -> false;
          case OFF, FAILED -> now - job.report().seen() >= LAST_LINES.toMillis();
        };
  }

  /** What to tell a reader who has found no logs of the job at all. */
  public String withoutLogs() {
    boolean mayCome = !job.hasEnded() || harvest == Harvest.State.AWAITED;
    return "No logs of " + job.id() + (mayCome ? " have arrived yet" : " were found");
  }

  /** What is missing of a job that has ended. */
  public Optional<String> notice() {
    if (!job.hasEnded() || harvest == Harvest.State.DONE || harvest == Harvest.State.OFF) {
      return Optional.empty();
    }
    String problem = job.harvest() == null ? null : job.harvest().problem();
    return Optional.of(
        "The logs of %s %s%s"
            .formatted(
                job.id(),
                harvest == Harvest.State.FAILED
                    ? "could not all be harvested"
                    : "have not all been harvested yet",
                problem == null ? "" : ": " + problem));
  }
}
