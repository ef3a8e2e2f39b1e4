package io.logloom.master.jobs;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static java.util.Comparator.reverseOrder;
import static java.util.function.BinaryOperator.maxBy;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.primitives.Longs;
import io.logloom.client.api.Explanation.State;
import io.logloom.http.access.JobPlacement;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A job in the catalog. It is identified by its id and its user, since files can give one id to
 * several users.
 *
 * @param placedAt when it got its placement, in epoch milliseconds
 * @param partitions the topic's partition count when the job was first placed, or 0 before that
 * @param sentAt when an agent or an import first placed it, or last did after its end; or 0
 * @param harvest null until the harvest's scheduler has touched the job
 * @param harvestChanges how often {@code harvest} has changed
 */
public record JobEntry(
    String id,
    JobReport report,
    JobPlacement placement,
    long placedAt,
    int partitions,
    long sentAt,
    @Nullable Harvest harvest,
    int harvestChanges) {
  public static final Comparator<JobEntry> NEWEST_FIRST =
      comparingLong(JobEntry::started)
          .thenComparing(JobEntry::id)
          .thenComparing(JobEntry::user)
          .reversed();

  private static final Comparator<JobEntry> BY_PLACEMENT =
      comparing((JobEntry job) -> job.placement.basis())
          .thenComparing(JobEntry::placedAt, reverseOrder())
          .thenComparing(job -> job.placement.scope().toString());

  private static final Comparator<JobEntry> BY_HARVEST =
      comparingInt(JobEntry::harvestChanges)
          .thenComparing(
              job -> job.harvest == null ? null : job.harvest.state(), nullsFirst(naturalOrder()));

  private static final Interner<JobPlacement> PLACEMENTS = Interners.newWeakInterner();

  public JobEntry {
    placement = PLACEMENTS.intern(placement);
  }

  public JobEntry(String id, JobReport report, JobPlacement placement) {
    this(id, report, placement, report.seen(), 0, 0, null, 0);
  }

  public String user() {
    return placement.owner();
  }

  public String namespace() {
    return placement.scope().namespace();
  }

  public String name() {
    return report.name();
  }

  public State state() {
    return report.state();
  }

  public long started() {
    return report.started();
  }

  /** 0 while it runs. */
  public long finished() {
    return report.finished();
  }

  public boolean hasEnded() {
    return state() != State.RUNNING;
  }

  /** Whether the ResourceManager named its user. */
  public boolean fromYarn() {
    return report.source().compareTo(JobReport.Source.LIVE) >= 0;
  }

  JobEntry with(JobReport next) {
    return new JobEntry(id, next, placement, placedAt, partitions, sentAt, harvest, harvestChanges);
  }

  JobEntry with(JobPlacement next, long now) {
    return new JobEntry(id, report, next, now, partitions, sentAt, harvest, harvestChanges);
  }

  JobEntry with(Harvest next) {
    return new JobEntry(
        id, report, placement, placedAt, partitions, sentAt, next, harvestChanges + 1);
  }

  JobEntry withPartitions(int count) {
    return new JobEntry(id, report, placement, placedAt, count, sentAt, harvest, harvestChanges);
  }

  JobEntry withSentAt(long time) {
    return new JobEntry(id, report, placement, placedAt, partitions, time, harvest, harvestChanges);
  }

  /** About when the latest of its events was received, once it has ended. */
  long lastReceived() {
    return Longs.max(finished(), sentAt, harvest == null ? 0 : harvest.at());
  }

  /** The better of each part of two versions of an entry, in whichever order they come. */
  JobEntry merge(JobEntry other) {
    JobEntry placed = maxBy(BY_PLACEMENT).apply(this, other);
    JobEntry harvested = maxBy(BY_HARVEST).apply(this, other);
    // A topic only gains partitions, so the lower count is the earlier.
    int lower = Math.min(partitions, other.partitions);
    return new JobEntry(
        id,
        maxBy(JobReport.LEAST_TRUSTED_FIRST).apply(report, other.report),
        placed.placement.pinnedAs(placement).pinnedAs(other.placement),
        placed.placedAt,
        lower > 0 ? lower : Math.max(partitions, other.partitions),
        Math.max(sentAt, other.sentAt),
        harvested.harvest,
        harvested.harvestChanges);
  }
}
