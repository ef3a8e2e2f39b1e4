package io.logloom.master.jobs.harvest;

import static java.util.stream.Collectors.toCollection;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Role;
import io.logloom.coordination.Znode;
import io.logloom.core.event.Retention;
import io.logloom.master.jobs.Harvest;
import io.logloom.master.jobs.Harvest.State;
import io.logloom.master.jobs.JobCatalog;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.JobRecorder;
import io.logloom.master.jobs.harvest.Backfills.Backfill;
import io.logloom.master.jobs.harvest.Backfills.Progress;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds jobs by YARN's directories, and marks them in the catalog for the harvest: for a backfill,
 * and after a gap in polling, in which the ResourceManager may have forgotten jobs. For one thread.
 */
final class DirectoryScanner {
  private static final Logger LOG = LoggerFactory.getLogger(DirectoryScanner.class);

  /** A longer time between two polls is a gap. It also allows for clocks that differ. */
  private static final Duration GAP = Duration.ofSeconds(30);

  /** Of a job that a scan has just added. It does not keep the entry of a job that is gone. */
  private static final Harvest FOUND = JobWatch.NEW.with(State.OFF, false, null);

  /** Up to this time, every job is known from a poll or from a scan. */
  private record Covered(long time) {}

  private final LogDirectories directories;
  private final JobCatalog catalog;
  private final JobRecorder recorder;
  private final IOSupplier<Retention> retention;
  private final Backfills backfills;
  private final Znode<Covered> covered;
  private final InstantSource clock;
  private long lastPoll;

  DirectoryScanner(
      Coordination session,
      LogDirectories directories,
      JobCatalog catalog,
      JobRecorder recorder,
      IOSupplier<Retention> retention,
      InstantSource clock) {
    this.directories = directories;
    this.catalog = catalog;
    this.recorder = recorder;
    this.retention = retention;
    this.backfills = new Backfills(session);
    this.covered = new Znode<>(session.of(Role.HARVESTER), "/covered", new Covered(0));
    this.clock = clock;
  }

  /**
   * @param polledAt when this master's last complete poll began
   * @param start the time from which jobs that end are harvested
   */
  void closeGap(long polledAt, long start) throws IOException {
    long until = covered.read().time();
    boolean isGap = polledAt - lastPoll > GAP.toMillis();
    if (isGap) {
      long since = Math.max(start, Math.max(lastPoll, until) - GAP.toMillis());
      scan(since, since, null, this::harvestIfUnknown);
    }
    if (isGap || polledAt - until > GAP.toMillis()) {
      catalog.sync(true);
      covered.update(earlier -> new Covered(polledAt));
    }
    lastPoll = polledAt;
  }

  private void harvestIfUnknown(JobEntry job) {
    if (FOUND.equals(job.harvest())) {
      catalog.setHarvest(job, JobWatch.NEW);
    }
  }

  /** Scans for a backfill that has been requested, and then reports how far it is. */
  void backfill() throws IOException {
    Backfill request = backfills.latest().orElse(null);
    if (request == null || request.progress().isOver()) {
      return;
    }
    int skipped = request.progress().skippedUsers();
    if (!request.progress().scanned()) {
      Consumer<JobEntry> mark =
          job -> {
            if (needsBackfill(job)) {
              catalog.setHarvest(job, Harvest.awaited(true, request.requested()));
            }
          };
      skipped = scan(request.since(), Long.MIN_VALUE, request.user(), mark);
      catalog.sync(true);
    }
    List<State> states =
        catalog
            .jobs()
            .map(JobWatch::harvestOf)
            .filter(harvest -> harvest.backfill() && harvest.at() >= request.requested())
            .map(Harvest::state)
            .filter(state -> state != State.OFF)
            .toList();
    backfills.report(
        request,
        new Progress(
            true,
            states.size(),
            Collections.frequency(states, State.AWAITED),
            Collections.frequency(states, State.FAILED),
            skipped));
  }

  /** A job that an earlier backfill still awaits becomes this one's. */
  private boolean needsBackfill(JobEntry job) {
    State state = catalog.harvestState(job);
    return job.hasEnded()
        && (state == State.OFF
            || state == State.FAILED
            || (state == State.AWAITED && JobWatch.harvestOf(job).backfill()));
  }

  /** Returns how many users' directories it cannot list. */
  private int scan(
      long endedSince, long startedSince, @Nullable String onlyUser, Consumer<JobEntry> found)
      throws IOException {
    Retention rules = retention.get();
    long earliest = Math.max(endedSince, rules.earliestCutoff(clock.millis()));
    int skipped = 0;
    Set<String> users =
        onlyUser != null
            ? Set.of(onlyUser)
            : directories.users().stream()
                .map(directory -> directory.getPath().getName())
                .collect(toCollection(TreeSet::new));
    for (String user : users) {
      try {
        for (FileStatus directory : directories.jobsOf(user, startedSince, earliest)) {
          long time = directory.getModificationTime();
          if (rules.hasAllDeletionsSince(time) && directories.belongsTo(directory, user)) {
            entryOf(directory.getPath().getName(), user, time).ifPresent(found);
          }
        }
      } catch (AccessControlException | IllegalArgumentException e) {
        LOG.warn("The harvest of the user {} is incomplete. {}", user, e.getMessage());
        skipped++;
      }
    }
    return skipped;
  }

  /** The catalog does not keep Logloom's own services, or a job whose logs are gone. */
  private Optional<JobEntry> entryOf(String id, String user, long time) throws IOException {
    Optional<JobEntry> known = catalog.find(id, user);
    return known.isPresent() || recorder.addFound(id, user, time, time, FOUND).isEmpty()
        ? known
        : catalog.find(id, user);
  }
}
