package io.logloom.master.jobs.harvest;

import com.google.common.io.Closer;
import io.logloom.client.api.Status;
import io.logloom.coordination.Coordination;
import io.logloom.core.PeriodicTask;
import io.logloom.core.event.Retention;
import io.logloom.master.cluster.YarnApplications;
import io.logloom.master.cluster.supervision.HarvesterService;
import io.logloom.master.jobs.Harvest.State;
import io.logloom.master.jobs.JobCatalog;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.Jobs;
import io.logloom.runnables.harvester.HarvestQueue;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/** A master's part of the harvest: the leader's two loops, and what any master can tell of it. */
public final class Harvesting {
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final HarvesterService harvesters;
  private final HarvestStart start;
  private final Jobs jobs;
  private final LogDirectories directories;
  private final HarvestScheduler scheduler;
  private final DirectoryScanner scanner;

  public Harvesting(
      Coordination session,
      HarvesterService harvesters,
      HarvestStart start,
      Jobs jobs,
      Configuration hadoop,
      YarnApplications yarn,
      IOSupplier<Retention> retention,
      InstantSource clock) {
    this.harvesters = harvesters;
    this.start = start;
    this.jobs = jobs;
    this.directories = new LogDirectories(hadoop);
    this.scheduler =
        new HarvestScheduler(
            jobs,
            new HarvestQueue(session),
            directories,
            new AggregationReports(yarn, clock),
            clock);
    this.scanner =
        new DirectoryScanner(
            session, directories, jobs.catalog(), jobs.recorder(), retention, clock);
  }

  /** A scan can take minutes, so it has a thread of its own. */
  public Closeable start(BooleanSupplier leading) {
    Closer closer = Closer.create();
    if (harvesters.aggregates()) {
      closer
          .register(new PeriodicTask("schedule the harvest", () -> schedule(leading)))
          .every(PAUSE);
      closer.register(new PeriodicTask("scan YARN's logs", () -> scan(leading))).every(PAUSE);
    }
    return closer;
  }

  /** One round of queuing tasks and taking their results. */
  public void schedule(BooleanSupplier leading) throws IOException {
    start.refresh();
    if (isWorking(leading)) {
      scheduler.round();
    }
  }

  /** One round of looking for jobs in YARN's directories, if there is a reason to. */
  public void scan(BooleanSupplier leading) throws IOException {
    long polledAt = jobs.poller().polledAt();
    if (polledAt > 0 && isWorking(leading)) {
      scanner.closeGap(polledAt, start.time());
      scanner.backfill();
    }
  }

  private boolean isWorking(BooleanSupplier leading) {
    return leading.getAsBoolean() && start.isOn() && jobs.catalog().isLoaded();
  }

  public HarvesterService harvesters() {
    return harvesters;
  }

  /** It names no job, since whoever may see the status need not be allowed to read them. */
  public Status.Harvest status() throws IOException {
    JobCatalog catalog = jobs.catalog();
    long awaited = 0;
    long failed = 0;
    long denied = 0;
    for (JobEntry job : (Iterable<JobEntry>) harvestedJobs()::iterator) {
      State state = catalog.harvestState(job);
      awaited += state == State.AWAITED && job.hasEnded() ? 1 : 0;
      failed += state == State.FAILED ? 1 : 0;
      denied += HarvestScheduler.isDenied(job) ? 1 : 0;
    }
    List<String> problems = new ArrayList<>(harvesters.problems());
    if (denied > 0) {
      problems.add(
          "The harvester may not read the logs of %d %s; 'logloom doctor' has the remedy"
              .formatted(denied, denied == 1 ? "job" : "jobs"));
    }
    List<Status.Harvester> running =
        harvesters.running().stream()
            .map(
                each ->
                    new Status.Harvester(
                        each.instance(), each.container(), each.host(), each.pid()))
            .toList();
    return new Status.Harvest(harvesters.requested(), running, awaited, failed, problems);
  }

  public ReadAccessCheck.Result checkAccess() throws IOException {
    return new ReadAccessCheck(
            directories, UserGroupInformation.getCurrentUser().getShortUserName())
        .run(harvestedJobs().anyMatch(HarvestScheduler::isDenied));
  }

  private Stream<JobEntry> harvestedJobs() throws IOException {
    return start.isOn() && jobs.catalog().isLoaded() ? jobs.catalog().jobs() : Stream.empty();
  }
}
