package io.logloom.master.jobs;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.collect.Sets;
import io.logloom.core.PeriodicTask;
import io.logloom.master.cluster.YarnApplications;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.LogAggregationStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the ResourceManager for the leader. Its first poll asks for every application, and each
 * later one only for those that run or have just ended.
 */
public final class JobPoller {
  private static final Logger LOG = LoggerFactory.getLogger(JobPoller.class);
  private static final Duration PAUSE = Duration.ofSeconds(2);

  /** Applications do not show in the very order of their finish times. */
  private static final Duration OVERLAP = Duration.ofSeconds(10);

  private static final Set<LogAggregationStatus> ROLLING =
      Sets.immutableEnumSet(
          LogAggregationStatus.RUNNING, LogAggregationStatus.RUNNING_WITH_FAILURE);

  private final YarnApplications yarn;
  private final JobCatalog catalog;
  private final JobRecorder recorder;
  private final InstantSource clock;

  /** What the last poll's reports said, so that only a change costs a question about attempts. */
  private Map<String, List<Object>> recorded = Map.of();

  /** The jobs that could not be recorded yet, and may not be in a later poll. */
  private final Set<String> postponed = new HashSet<>();

  private long latestFinish;
  private volatile long polledAt;
  private volatile Set<String> rolling = Set.of();
  private volatile String problem = "";

  public JobPoller(
      YarnApplications yarn, JobCatalog catalog, JobRecorder recorder, InstantSource clock) {
    this.yarn = yarn;
    this.catalog = catalog;
    this.recorder = recorder;
    this.clock = clock;
  }

  public Closeable start(BooleanSupplier leading) {
    return new PeriodicTask("poll YARN for jobs", () -> poll(leading.getAsBoolean())).every(PAUSE);
  }

  /** When this master's last complete poll began, or 0 if it has made none as the leader. */
  public long polledAt() {
    return polledAt;
  }

  /** The running jobs whose nodes have uploaded logs already. */
  public Set<String> rolling() {
    return rolling;
  }

  /** Says that the last poll failed, if it did. */
  public Optional<String> notice() {
    return Optional.of(problem)
        .filter(text -> !text.isEmpty())
        .map(text -> "New jobs and recent states may be missing. " + text);
  }

  /** For one thread. */
  public void poll(boolean leading) throws IOException {
    try {
      if (leading) {
        poll();
      } else {
        recorded = Map.of();
        latestFinish = 0;
        polledAt = 0;
      }
      problem = "";
    } catch (IOException e) {
      problem = String.valueOf(e.getMessage());
      throw e;
    }
  }

  private void poll() throws IOException {
    // Taken before the reports, so that a leader that is paused here cannot outdate its successor.
    long now = clock.millis();
    List<JobEntry> running = catalog.running();
    Map<String, ApplicationReport> reports = new HashMap<>();
    // In this order, so that a job that ends between the two questions is in one of the answers.
    yarn.notEnded().forEach(report -> reports.put(idOf(report), report));
    yarn.endedSince(Math.max(1, latestFinish - OVERLAP.toMillis()))
        .forEach(report -> reports.put(idOf(report), report));
    Set<String> missing = new HashSet<>(postponed);
    running.forEach(job -> missing.add(job.id()));
    missing.removeIf(reports::containsKey);
    for (String id : missing) {
      yarn.find(id).ifPresent(report -> reports.put(id, report));
    }
    for (JobEntry job : running) {
      if (!reports.containsKey(job.id())) {
        catalog.update(job, entry -> entry.with(job.report().forgottenAt(now)));
      }
    }
    record(reports, now);
    rolling =
        reports.values().stream()
            .filter(
                report ->
                    report.getFinishTime() == 0
                        && ROLLING.contains(report.getLogAggregationStatus()))
            .map(JobPoller::idOf)
            .collect(toUnmodifiableSet());
    long finish =
        reports.values().stream().mapToLong(ApplicationReport::getFinishTime).max().orElse(0);
    // Not the maximum of all polls: the next ResourceManager's clock may be behind.
    latestFinish = Math.min(finish, now);
    polledAt = now;
  }

  private void record(Map<String, ApplicationReport> reports, long now) throws IOException {
    Map<String, List<Object>> next = new HashMap<>();
    Set<String> later = new HashSet<>();
    List<ApplicationReport> newestFirst =
        reports.values().stream()
            .sorted(comparingLong(ApplicationReport::getStartTime).reversed())
            .toList();
    for (ApplicationReport report : newestFirst) {
      String id = idOf(report);
      List<Object> parts = changingParts(report);
      try {
        if (!parts.equals(recorded.get(id))) {
          recorder.record(report, now);
        }
        next.put(id, parts);
      } catch (JobRecorder.TooEarlyException e) {
        later.add(id);
      } catch (RuntimeException e) {
        LOG.warn("The job catalog leaves out {}", id, e);
        next.put(id, parts);
      }
    }
    recorded = next;
    postponed.clear();
    postponed.addAll(later);
  }

  /** Without the diagnostics, which change with every heartbeat while a job waits in its queue. */
  private static List<Object> changingParts(ApplicationReport report) {
    return Arrays.asList(
        report.getYarnApplicationState(),
        report.getQueue(),
        report.getCurrentApplicationAttemptId());
  }

  private static String idOf(ApplicationReport report) {
    return report.getApplicationId().toString();
  }
}
