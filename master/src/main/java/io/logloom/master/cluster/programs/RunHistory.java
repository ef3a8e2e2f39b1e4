package io.logloom.master.cluster.programs;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import io.logloom.core.event.Scope;
import io.logloom.master.cluster.ProgramLauncher;
import io.logloom.master.cluster.ProgramLauncher.Activity;
import io.logloom.record.StreamId;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.program.Runs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The history of launched runs: finds them, stops them, and finally deletes their records. */
public final class RunHistory {
  private static final Logger LOG = LoggerFactory.getLogger(RunHistory.class);

  private final Runs runs;
  private final ProgramLauncher launcher;
  private final int kept;

  /** Runs' ids by their applications, since only a read of all runs finds one. */
  private final Cache<String, String> ids = CacheBuilder.newBuilder().maximumSize(10_000).build();

  /** Beyond the newest {@code kept} runs, those that have ended are forgotten. Their logs stay. */
  public RunHistory(Runs runs, ProgramLauncher launcher, int kept) {
    this.runs = runs;
    this.launcher = launcher;
    this.kept = kept;
  }

  void add(Run run) throws IOException {
    runs.add(run);
  }

  public Optional<RunStatus> status(String id) throws IOException {
    Optional<Run> run = runs.find(id);
    return run.isPresent() ? Optional.of(status(run.get())) : Optional.empty();
  }

  /** Nothing unless the id, which may be any text, is that of a run of this stream. */
  public Optional<RunStatus> status(StreamId stream, String id) throws IOException {
    return Scope.isRunId(id)
        ? status(id).filter(run -> run.stream().equals(stream))
        : Optional.empty();
  }

  /** The run that is this YARN application, if Logloom launched it. */
  public Optional<RunStatus> runOf(String application) throws IOException {
    String id = ids.getIfPresent(application);
    if (id != null) {
      return status(id);
    }
    Optional<RunStatus> found =
        list(run -> application.equals(run.application()), 1).stream().findFirst();
    found.ifPresent(status -> ids.put(application, status.run()));
    return found;
  }

  /** Newest first: every run that goes on, and at most {@code endedLimit} of the others. */
  public List<RunStatus> list(Predicate<Run> wanted, int endedLimit) throws IOException {
    List<RunStatus> listed = new ArrayList<>();
    int ended = 0;
    for (Run run : newestFirst(wanted)) {
      if (run.outcome() == null || ended < endedLimit) {
        RunStatus status = status(run);
        if (!status.status().isFinal() || ended++ < endedLimit) {
          listed.add(status);
        }
      }
    }
    return listed;
  }

  /**
   * The target's runs that go on; none if it has no run at all.
   *
   * @throws IllegalArgumentException if all its runs have ended
   */
  public List<Run> active(RunTarget target) throws IOException {
    List<Run> all = newestFirst(target::matches);
    List<Run> active = new ArrayList<>();
    for (Run run : all) {
      if (!hasEnded(run)) {
        active.add(run);
      }
    }
    if (active.isEmpty() && !all.isEmpty()) {
      throw new IllegalArgumentException(
          "%s is not running: run %s is %s"
              .formatted(target.text(), all.get(0).id(), status(all.get(0)).status()));
    }
    return active;
  }

  /** Stops the {@link #active} runs, and returns them once they have ended. */
  public List<RunStatus> stop(RunTarget target) throws IOException, InterruptedException {
    List<RunStatus> stopped = new ArrayList<>();
    for (Run run : active(target)) {
      // First, so that nobody takes the exits that follow for a success or a failure.
      runs.update(run, Run::withStopRequested);
      launcher.stop(run);
      LOG.info("Stopped run {} of {}", run.id(), run.stream());
      stopped.add(status(run));
    }
    return stopped;
  }

  /** Waits until there are a tenth too many, so that few launches pay for reading them all. */
  void forgetOldRuns() throws IOException {
    if (runs.count() > kept + kept / 10) {
      for (Run run : newestFirst(any -> true).stream().skip(kept).toList()) {
        if (hasEnded(run)) {
          runs.forget(run.id());
        }
      }
    }
  }

  private List<Run> newestFirst(Predicate<Run> wanted) throws IOException {
    return Lists.reverse(runs.oldestFirst()).stream().filter(wanted).toList();
  }

  private boolean hasEnded(Run run) throws IOException {
    return run.outcome() != null || status(run).status().isFinal();
  }

  private RunStatus status(Run run) throws IOException {
    Run.Outcome outcome = run.outcome();
    if (outcome != null) {
      return RunStatus.of(run, outcome.status(), runs.exits(run.id()), outcome.reason());
    }
    Activity activity = launcher.activity(run);
    List<Runs.Exit> exits = runs.exits(run.id());
    // Read again, since a request to stop may have come in the meantime.
    RunStatus status = RunStatus.of(runs.find(run.id()).orElse(run), activity, exits);
    if (status.status().isFinal()) {
      runs.recordOutcome(run, new Run.Outcome(status.status(), status.reason()));
    }
    return status;
  }
}
