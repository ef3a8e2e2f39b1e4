package io.logloom.master.jobs.harvest;

import static com.google.common.collect.Comparators.least;
import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;

import io.logloom.master.jobs.Harvest;
import io.logloom.master.jobs.Harvest.State;
import io.logloom.master.jobs.JobCatalog;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.Jobs;
import io.logloom.runnables.harvester.HarvestQueue;
import io.logloom.runnables.harvester.HarvestResult;
import io.logloom.runnables.harvester.HarvestResult.FileResult;
import io.logloom.runnables.harvester.HarvestResult.Outcome;
import io.logloom.runnables.harvester.HarvestTask;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.security.AccessControlException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Queues the new files of the catalog's jobs for the harvesters, and records their results. All
 * that has to last is in the catalog and the queue, so any master can take over. For one thread.
 */
final class HarvestScheduler {
  /** The problem of a job that the service's user may not read. */
  static final String DENIED =
      "Logloom may not read the aggregated logs. They are harvested once an admin has followed the advice of 'logloom doctor'";

  /** The most tasks of fresh jobs, and the most of backfills. */
  static final int MOST_TASKS = 100;

  private static final Logger LOG = LoggerFactory.getLogger(HarvestScheduler.class);
  private static final Duration DENIED_PAUSE = Duration.ofSeconds(10);

  /** Nobody wants an alert for a job that ended this long ago, whatever has delayed it. */
  private static final Duration STALE = Duration.ofDays(1);

  private record Key(String id, String user) {
    Key(JobEntry job) {
      this(job.id(), job.user());
    }
  }

  private final Jobs jobs;
  private final JobCatalog catalog;
  private final HarvestQueue queue;
  private final LogDirectories directories;
  private final AggregationReports reports;
  private final InstantSource clock;
  private final Map<Key, JobWatch> watches = new HashMap<>();

  /** By user: one look at a time finds out for all of a user's denied jobs whether that is over. */
  private final Map<String, Long> deniedUntil = new HashMap<>();

  HarvestScheduler(
      Jobs jobs,
      HarvestQueue queue,
      LogDirectories directories,
      AggregationReports reports,
      InstantSource clock) {
    this.jobs = jobs;
    this.catalog = jobs.catalog();
    this.queue = queue;
    this.directories = directories;
    this.reports = reports;
    this.clock = clock;
  }

  static boolean isDenied(JobEntry job) {
    return DENIED.equals(JobWatch.harvestOf(job).problem());
  }

  /** A job that cannot be looked at does not hold up the others, but its failure is thrown. */
  void round() throws IOException {
    Map<String, HarvestTask> queued = new HashMap<>();
    for (HarvestQueue.Entry entry : queue.entries().values()) {
      if (entry.result() == null) {
        queued.put(entry.task().job(), entry.task());
      } else {
        record(entry.task(), entry.result());
        queue.remove(entry.task().job());
      }
    }
    long now = clock.millis();
    List<JobEntry> open = catalog.jobs().filter(job -> isOpen(job, now)).toList();
    if (watches.size() > open.size()) {
      watches.keySet().retainAll(open.stream().map(Key::new).collect(Collectors.toSet()));
    }
    Comparator<JobEntry> order =
        comparing(HarvestScheduler::isDenied)
            .thenComparingLong(this::nextLook)
            .thenComparing(JobEntry::finished, reverseOrder());
    IOException failure = null;
    for (boolean backfill : List.of(false, true)) {
      long taken = queued.values().stream().filter(task -> task.backfill() == backfill).count();
      List<JobEntry> due =
          open.stream()
              .filter(job -> isBackfill(job, now) == backfill && isDue(job, now))
              .filter(job -> !queued.containsKey(job.id()))
              .collect(least((int) Math.max(0, MOST_TASKS - taken), order));
      for (JobEntry job : due) {
        try {
          // Two users' directories may name one id.
          if (isDue(job, now) && !queued.containsKey(job.id())) {
            look(job, backfill).ifPresent(task -> queued.put(task.job(), task));
          }
        } catch (IOException e) {
          failure = e;
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private boolean isOpen(JobEntry job, long now) {
    if (job.harvest() != null) {
      return job.harvest().open();
    }
    boolean mayHaveFiles =
        job.hasEnded()
            || jobs.poller().rolling().contains(job.id())
            || directories.mayHaveRolled(Duration.ofMillis(now - job.started()));
    return mayHaveFiles && catalog.harvestState(job) == State.AWAITED;
  }

  private static boolean isBackfill(JobEntry job, long now) {
    return JobWatch.harvestOf(job).backfill() || JobWatch.ageOf(job, now).compareTo(STALE) > 0;
  }

  private boolean isDue(JobEntry job, long now) {
    return nextLook(job) <= now
        && !(isDenied(job) && now < deniedUntil.getOrDefault(job.user(), 0L));
  }

  private long nextLook(JobEntry job) {
    JobWatch watch = watches.get(new Key(job));
    return watch == null ? 0 : watch.nextLook(job);
  }

  private JobWatch watchOf(JobEntry job) {
    return watches.computeIfAbsent(new Key(job), key -> new JobWatch());
  }

  /** Returns the task that it has queued, if any. */
  private Optional<HarvestTask> look(JobEntry job, boolean backfill) throws IOException {
    JobWatch.Finding finding;
    try {
      boolean mayChoose = jobs.placer().mayChoose(job);
      finding = watchOf(job).look(job, mayChoose, reports.of(job), directories, clock.millis());
    } catch (AccessControlException e) {
      deny(job, JobWatch.harvestOf(job));
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      // Too many files, or a user's name that no path can have.
      Harvest failed = JobWatch.harvestOf(job).with(State.FAILED, false, e.getMessage());
      finding = new JobWatch.Finding(failed, List.of());
    }
    Harvest harvest = finding.harvest();
    if (!harvest.equals(JobWatch.harvestOf(job))) {
      if (harvest.problem() != null
          && !harvest.problem().equals(JobWatch.harvestOf(job).problem())) {
        LOG.warn("The harvest of {} is incomplete. {}", job.id(), harvest.problem());
      }
      catalog.setHarvest(job, harvest);
    }
    if (finding.unread().isEmpty()) {
      return Optional.empty();
    }
    JobEntry placed = jobs.placer().prepare(job);
    HarvestTask task =
        new HarvestTask(
            job.id(),
            job.started(),
            placed.placement(),
            placed.partitions(),
            jobs.placer().storedInDefault(placed),
            placed.sentAt() > 0,
            harvest.read().values().stream().allMatch(file -> file.problem() != null),
            backfill,
            clock.millis(),
            finding.unread());
    queue.add(task);
    return Optional.of(task);
  }

  private void deny(JobEntry job, Harvest harvest) {
    deniedUntil.put(job.user(), clock.millis() + DENIED_PAUSE.toMillis());
    catalog.setHarvest(job, harvest.with(State.FAILED, true, DENIED));
  }

  private void record(HarvestTask task, HarvestResult result) throws IOException {
    JobEntry job = catalog.find(task.job(), task.placement().owner()).orElse(null);
    if (job == null) {
      return;
    }
    jobs.placer().record(job, result.placement());
    Harvest harvest =
        watchOf(job).take(JobWatch.harvestOf(job), result, task.queued(), clock.millis());
    if (result.isService()) {
      catalog.setHarvest(job, harvest.with(State.OFF, false, null));
    } else if (result.files().stream().map(FileResult::outcome).anyMatch(Outcome.DENIED::equals)) {
      deny(job, harvest);
    } else {
      catalog.setHarvest(job, harvest);
    }
  }
}
