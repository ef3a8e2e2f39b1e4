package io.logloom.master.cluster.yarn;

import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.ContainerSpec;
import io.logloom.master.cluster.ProgramLauncher;
import io.logloom.runnables.program.ProgramBundle;
import io.logloom.runnables.program.ProgramSpec;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.twill.ExitRecorder;
import io.logloom.runnables.twill.ProgramRunnable;
import io.logloom.runnables.twill.ShippedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.twill.api.Configs;
import org.apache.twill.api.TwillPreparer;
import org.apache.twill.api.TwillSpecification;
import org.jspecify.annotations.Nullable;

/** Each run of a program is a YARN application, with a container for each instance. */
final class YarnPrograms implements ProgramLauncher {
  private static final int MAX_STREAM_IN_NAME = 120;

  /**
   * YARN reports the end of a failed container's standard error, so the JVM's last words go there.
   */
  private static final String JVM_OPTIONS =
      TwillLauncher.FULL_SPEED + " -XX:+DisplayVMOutputToStderr";

  private final Settings settings;
  private final ResourceManager resourceManager;
  private final TwillLauncher twill;

  YarnPrograms(Settings settings, ResourceManager resourceManager, TwillLauncher twill) {
    this.settings = settings;
    this.resourceManager = resourceManager;
    this.twill = twill;
  }

  @Override
  public Optional<String> launch(
      ProgramBundle bundle, ContainerSpec containers, @Nullable String user)
      throws IOException, InterruptedException {
    return Optional.of(twill.launch(submission(settings, bundle, containers)).toString());
  }

  static TwillLauncher.Submission submission(
      Settings settings, ProgramBundle bundle, ContainerSpec containers) throws IOException {
    TwillSpecification application = application(settings, bundle.spec(), containers);
    return new TwillLauncher.Submission(
        application,
        containers,
        files -> Files.move(bundle.directory(), files.resolve(ShippedFiles.PROGRAM)),
        preparer -> runOnce(application, preparer));
  }

  private static TwillSpecification application(
      Settings settings, ProgramSpec spec, ContainerSpec containers) {
    TwillSpecification.Builder.MoreRunnable runnables =
        TwillSpecification.Builder.with().setName(name(spec)).withRunnable();
    TwillSpecification.Builder.AfterRunnable complete;
    int instance = 0;
    do {
      complete =
          runnables
              .add(
                  ProgramRunnable.nameOf(instance),
                  new ProgramRunnable(),
                  TwillLauncher.resources(containers, 1))
              .noLocalFiles();
    } while (++instance < spec.instances());
    return complete.anyOrder().withEventHandler(new ExitRecorder(settings, spec.run())).build();
  }

  /** Twill puts the name into paths, and unquoted into a shell command. */
  static String name(ProgramSpec spec) {
    String stream = spec.stream().toString().replace('/', '.').replaceAll("[^\\w.-]", "_");
    return stream.substring(0, Math.min(stream.length(), MAX_STREAM_IN_NAME))
        + "."
        + spec.run().substring(0, 8);
  }

  /** A second application master would start every instance again. */
  private static void runOnce(TwillSpecification application, TwillPreparer preparer) {
    preparer.withConfiguration(Map.of(Configs.Keys.YARN_MAX_APP_ATTEMPTS, "1"));
    for (String runnable : application.getRunnables().keySet()) {
      preparer.withMaxRetries(runnable, 0).setJVMOptions(runnable, JVM_OPTIONS);
    }
  }

  @Override
  public Activity activity(Run run) throws IOException {
    String id = Objects.requireNonNull(run.application());
    return activity(id, resourceManager.find(id));
  }

  static Activity activity(String id, Optional<ApplicationReport> report) {
    if (report.isEmpty()) {
      return new Activity(Phase.ENDED, "YARN no longer knows " + id);
    }
    YarnApplicationState state = report.get().getYarnApplicationState();
    String diagnostics = ResourceManager.diagnostics(report.get());
    if (ResourceManager.hasEnded(report.get())) {
      return new Activity(
          Phase.ENDED,
          "%s is %s, and not every instance has an exit status. %s"
              .formatted(id, state, diagnostics)
              .strip());
    }
    return new Activity(
        state == YarnApplicationState.RUNNING ? Phase.RUNNING : Phase.PENDING, diagnostics);
  }

  @Override
  public void stop(Run run) throws IOException, InterruptedException {
    Optional<ApplicationReport> report =
        resourceManager.findLive(Objects.requireNonNull(run.application()));
    if (report.isPresent()) {
      twill.stop(report.get());
    }
  }
}
