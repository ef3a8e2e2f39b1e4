package io.logloom.master.jobs;

import com.google.common.base.Strings;
import io.logloom.client.api.Explanation.State;
import io.logloom.client.api.JobsApi.Attempt;
import io.logloom.core.decorate.Chain;
import io.logloom.core.event.Scope;
import io.logloom.http.access.JobPlacement;
import io.logloom.http.access.JobPlacement.Basis;
import io.logloom.http.access.PlacementRule;
import io.logloom.master.cluster.YarnApplications;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.master.jobs.JobReport.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptReport;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.util.Apps;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the catalog's entries, with their texts redacted and cut. Safe for many threads. */
public final class JobRecorder {
  private static final Logger LOG = LoggerFactory.getLogger(JobRecorder.class);
  private static final int MAX_NAME_LENGTH = 500;
  private static final int MAX_TAGS = 20;
  private static final int MAX_DIAGNOSTICS_LENGTH = 16_000;
  private static final int MAX_ATTEMPTS = 10;
  private static final int MAX_ATTEMPT_LENGTH = 2_000;
  private static final String CUT = " [...] ";

  /** A run gets its record only once YARN has accepted its application. */
  private static final Duration RUN_RECORD_DELAY = Duration.ofSeconds(20);

  /** The application may be a run's whose record has not been written yet. */
  static final class TooEarlyException extends IOException {
    TooEarlyException(String id) {
      super(id + " is still being launched; try again in a moment");
    }
  }

  private final JobCatalog catalog;
  private final YarnApplications yarn;
  private final LaunchedJobs launched;
  private final PlacementRule rule;
  private final IOSupplier<Chain> chain;
  private final InstantSource clock;

  public JobRecorder(
      JobCatalog catalog,
      YarnApplications yarn,
      LaunchedJobs launched,
      PlacementRule rule,
      IOSupplier<Chain> chain,
      InstantSource clock) {
    this.catalog = catalog;
    this.yarn = yarn;
    this.launched = launched;
    this.rule = rule;
    this.chain = chain;
    this.clock = clock;
  }

  /**
   * The ResourceManager's job with this application id, for which it is asked if the catalog has
   * none. One of Logloom's services, or a job whose logs are gone, gets an entry that is not kept.
   */
  public Optional<JobEntry> lookUp(String id) throws IOException {
    Optional<JobEntry> known = knownToYarn(id);
    if (known.isPresent()) {
      return known;
    }
    long now = clock.millis();
    Optional<ApplicationReport> report = yarn.find(id);
    return report.isPresent() ? Optional.of(record(report.get(), now)) : Optional.empty();
  }

  /**
   * Gives a job that a backfill has found this harvest, and adds the job if only its log files name
   * it. Nothing for one of Logloom's services, or if YARN names another user for the id.
   */
  public Optional<JobEntry> addFound(
      String id, String owner, long started, long finished, Harvest harvest) throws IOException {
    JobEntry job = lookUp(id).orElse(null);
    if (job == null) {
      job = ofFiles(id, owner, JobReport.ofFiles(Source.FILES, started, finished, clock.millis()));
    } else if (!job.user().equals(owner) || LaunchedJobs.isService(job)) {
      return Optional.empty();
    }
    // With its harvest, which keeps the entry of a job that ended long ago.
    return Optional.of(catalog.add(new StoredJob(job.with(harvest), null)));
  }

  /** The owner's entry for a job that YARN has forgotten. It is not added. */
  JobEntry ofFiles(String id, String owner, JobReport report) throws IOException {
    for (JobEntry known : catalog.versionsOf(id)) {
      if (known.user().equals(owner)) {
        return known;
      }
    }
    return new JobEntry(id, report, rule.ofOwner(owner));
  }

  /** Redacted by today's chain too, since the job may have chosen its namespace afterwards. */
  public JobDiagnostics diagnostics(JobEntry job) throws IOException {
    UnaryOperator<String> mask = maskFor(job.placement());
    return catalog.diagnostics(job).withTexts(mask, mask);
  }

  /** For a job that has just chosen a namespace, which may hide more than its owner's does. */
  void redactStored(JobEntry job) {
    try {
      if (chain.get().steps().stream()
          .flatMap(step -> step.in().stream())
          .anyMatch(scope -> scope.namespace().equals(job.namespace()))) {
        JobDiagnostics masked = diagnostics(job);
        // The report's time moves on too, so that the next report replaces these diagnostics.
        JobEntry entry = job.with(job.report().seenAt(job.report().seen() + 1));
        catalog.addRedacted(
            new StoredJob(
                entry, new JobDiagnostics(masked.text(), masked.attempts(), masked.seen() + 1)));
      }
    } catch (IOException e) {
      LOG.warn("The diagnostics of {} are redacted only as they are read", job.id(), e);
    }
  }

  /** Records a report that was asked for at this time, unless the job's end is known. */
  JobEntry record(ApplicationReport application, long askedAt) throws IOException {
    String id = application.getApplicationId().toString();
    Optional<StreamId> service = launched.serviceOf(application);
    if (service.isPresent()) {
      return new JobEntry(
          id, reportOf(application, askedAt), launchedAs(application, service.get()));
    }
    JobEntry known = knownToYarn(id).orElse(null);
    if (known != null && known.report().source() == Source.FINAL) {
      return known;
    }
    long seen = known == null ? askedAt : Math.max(askedAt, known.report().seen() + 1);
    JobEntry entry = entryOf(application, known, seen);
    UnaryOperator<String> mask = maskFor(entry.placement());
    entry = entry.with(entry.report().withTexts(text -> cut(mask.apply(text), MAX_NAME_LENGTH)));
    JobDiagnostics diagnostics =
        new JobDiagnostics(textOf(application.getDiagnostics()), attemptsOf(application), seen)
            .withTexts(
                text -> cut(mask.apply(text), MAX_DIAGNOSTICS_LENGTH),
                text -> cut(mask.apply(text), MAX_ATTEMPT_LENGTH));
    return catalog.add(new StoredJob(entry, diagnostics));
  }

  /** Hides in a job's texts what its namespace's chain hides in its events. */
  UnaryOperator<String> maskFor(JobPlacement placement) throws IOException {
    Chain latest = chain.get();
    Set<String> namespaces = Set.copyOf(List.of(placement.scope().namespace(), placement.owner()));
    return text -> latest.mask(namespaces, text);
  }

  private Optional<JobEntry> knownToYarn(String id) throws IOException {
    return catalog.versionsOf(id).stream().filter(JobEntry::fromYarn).findAny();
  }

  private JobEntry entryOf(ApplicationReport application, @Nullable JobEntry known, long seen)
      throws IOException {
    String id = application.getApplicationId().toString();
    JobReport report = reportOf(application, seen);
    RunStatus run = launched.runOf(application).orElse(null);
    if (run != null) {
      // Twill's application succeeds however its instances exit.
      boolean runKnowsBetter =
          report.source() == Source.FINAL
              && report.state() != State.KILLED
              && run.status().isFinal();
      State state = runKnowsBetter ? JobStates.of(run) : report.state();
      return new JobEntry(
          id,
          report.with(LaunchedJobs.programName(report.name()), state),
          launchedAs(application, run.stream()));
    }
    if (known != null && known.placement().basis() != Basis.UNDECIDED) {
      return known.with(report);
    }
    if (LaunchedJobs.mayBeRun(application)
        && Math.abs(seen - report.started()) < RUN_RECORD_DELAY.toMillis()) {
      throw new TooEarlyException(id);
    }
    return new JobEntry(id, report, rule.ofOwner(application.getUser()));
  }

  private static JobPlacement launchedAs(ApplicationReport application, StreamId stream) {
    return new JobPlacement(application.getUser(), Scope.of(stream), Basis.RUN);
  }

  private static JobReport reportOf(ApplicationReport application, long seen) {
    boolean hasEnded = Apps.isApplicationFinalState(application.getYarnApplicationState());
    State state = hasEnded ? JobStates.of(application) : State.RUNNING;
    long finished = application.getFinishTime() > 0 ? application.getFinishTime() : seen;
    return new JobReport(
        application.getName(),
        cut(Strings.nullToEmpty(application.getQueue()), MAX_NAME_LENGTH),
        cut(Strings.nullToEmpty(application.getApplicationType()), MAX_NAME_LENGTH),
        application.getApplicationTags().stream().sorted().limit(MAX_TAGS).toList(),
        hasEnded && state == State.RUNNING ? State.UNKNOWN : state,
        application.getStartTime(),
        hasEnded ? finished : 0,
        hasEnded ? Source.FINAL : Source.LIVE,
        seen);
  }

  private List<Attempt> attemptsOf(ApplicationReport application) throws IOException {
    List<ApplicationAttemptReport> all = yarn.attempts(application);
    return all.stream()
        .sorted(Comparator.comparing(ApplicationAttemptReport::getApplicationAttemptId))
        .skip(Math.max(0, all.size() - MAX_ATTEMPTS))
        .map(
            attempt ->
                new Attempt(
                    attempt.getApplicationAttemptId().toString(),
                    Objects.toString(attempt.getAMContainerId(), null),
                    hostOf(attempt),
                    textOf(attempt.getDiagnostics())))
        .toList();
  }

  /** An application master reports its host itself, some as {@code name/address}. */
  private static @Nullable String hostOf(ApplicationAttemptReport attempt) {
    String host = textOf(attempt.getHost());
    return host == null ? null : cut(host.replaceFirst("(?<=.)/.*", ""), MAX_NAME_LENGTH);
  }

  /** YARN says N/A for what it does not know, or does not show to this user. */
  private static @Nullable String textOf(@Nullable String text) {
    String stripped = Strings.nullToEmpty(text).strip();
    return stripped.isEmpty() || stripped.equals("N/A") ? null : stripped;
  }

  /** Keeps both ends, since diagnostics begin with what happened and end with its cause. */
  private static String cut(String text, int maxLength) {
    if (text.length() <= maxLength) {
      return text;
    }
    int half = (maxLength - CUT.length()) / 2;
    int head = Character.isLowSurrogate(text.charAt(half)) ? half - 1 : half;
    int tail = text.length() - half;
    return text.substring(0, head)
        + CUT
        + text.substring(Character.isLowSurrogate(text.charAt(tail)) ? tail + 1 : tail);
  }
}
