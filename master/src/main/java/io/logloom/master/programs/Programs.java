package io.logloom.master.programs;

import io.logloom.core.settings.Settings;
import io.logloom.master.Containers;
import io.logloom.master.Installation;
import io.logloom.master.Master;
import io.logloom.master.Scratch;
import io.logloom.master.programs.ProgramLauncher.Activity;
import io.logloom.master.programs.ProgramLauncher.Phase;
import io.logloom.record.StreamId;
import io.logloom.runnables.program.ProgramBundle;
import io.logloom.runnables.program.ProgramSpec;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.program.Runs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Launches programs and remembers their runs. Any master may, whether or not it leads. */
public final class Programs {
  private static final Logger LOG = LoggerFactory.getLogger(Programs.class);

  /** Older runs that have ended are forgotten, a batch at a time. Their logs stay. */
  private static final int RUNS_KEPT = 1_000;

  private static final int FORGET_BATCH = 100;

  private final Settings settings;
  private final Installation installation;
  private final Runs runs;
  private final ProgramLauncher launcher;

  /** What a user asks to run, but for the jars. */
  public record Order(
      StreamId stream, String mainClass, List<String> arguments, Containers containers) {}

  public Programs(
      Settings settings, Installation installation, Runs runs, ProgramLauncher launcher) {
    this.settings = settings;
    this.installation = installation;
    this.runs = runs;
    this.launcher = launcher;
  }

  /**
   * Launches a program. The first jar is its own.
   *
   * @throws IllegalArgumentException for an order that cannot work; nothing was launched
   */
  public RunStatus launch(Order order, List<Path> jars) throws IOException, InterruptedException {
    forgetOldRuns();
    ProgramSpec spec =
        new ProgramSpec(
            order.stream(),
            UUID.randomUUID().toString(),
            order.mainClass(),
            order.arguments(),
            order.containers().count(),
            Master.publisherSettings(settings));
    try (Scratch scratch = scratch()) {
      ProgramBundle bundle =
          ProgramBundle.create(
              scratch.path().resolve("bundle"), spec, jars, installation.programLogging());
      bundle.check();
      long startedAt = System.currentTimeMillis();
      String application = launcher.launch(bundle, order.containers()).orElse(null);
      Run run = new Run(spec.run(), spec.stream(), spec.instances(), application, startedAt);
      LOG.info("Launched {}", run);
      runs.add(run);
      return RunStatus.of(run, new Activity(Phase.PENDING, ""), List.of());
    }
  }

  Scratch scratch() throws IOException {
    return Scratch.create(settings, installation);
  }

  Optional<RunStatus> status(UUID id) throws IOException {
    Optional<Run> run = runs.find(id.toString());
    return run.isPresent() ? Optional.of(status(run.get())) : Optional.empty();
  }

  private RunStatus status(Run run) throws IOException {
    Activity activity = launcher.activity(run);
    return RunStatus.of(run, activity, runs.exits(run.id()));
  }

  private void forgetOldRuns() throws IOException {
    if (runs.count() >= RUNS_KEPT + FORGET_BATCH) {
      List<Run> all = runs.oldestFirst();
      for (Run run : all.subList(0, Math.max(0, all.size() - RUNS_KEPT))) {
        if (status(run).status().isFinal()) {
          runs.forget(run.id());
        }
      }
    }
  }
}
