package io.logloom.master.yarn;

import io.logloom.coordination.Coordination;
import io.logloom.core.Json;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.Containers;
import io.logloom.master.savers.SaverDeployment;
import io.logloom.runnables.twill.SaverRunnable;
import io.logloom.runnables.twill.ShippedFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.twill.api.Configs;
import org.apache.twill.api.TwillPreparer;
import org.apache.twill.api.TwillSpecification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one YARN application of savers alive. Twill replaces a single saver that dies. */
final class YarnSavers implements SaverDeployment {
  private static final Logger LOG = LoggerFactory.getLogger(YarnSavers.class);
  private static final String PATH = "/deployment";
  private static final String RUNNABLE = "log.saver";

  /** Application masters that fail further apart than this do not add up to a failure. */
  private static final Duration ATTEMPT_WINDOW = Duration.ofMinutes(10);

  private final Settings settings;
  private final Configuration hadoop;
  private final Coordination coordination;
  private final ResourceManager resourceManager;
  private final TwillLauncher twill;
  private final String name;
  private final Backoff backoff = new Backoff(System::nanoTime);
  private String lastFailure = "";

  /** The znode that lets any master find the savers. */
  record Deployment(String application) {}

  YarnSavers(
      Settings settings,
      Configuration hadoop,
      Coordination coordination,
      ResourceManager resourceManager,
      TwillLauncher twill) {
    this.settings = settings;
    this.hadoop = hadoop;
    this.coordination = coordination;
    this.resourceManager = resourceManager;
    this.twill = twill;
    this.name = settings.get(ClusterSettings.ROOT_NAMESPACE) + "." + RUNNABLE;
  }

  @Override
  public Optional<String> applicationId() throws IOException {
    return coordination.read(PATH, Deployment.class).map(found -> found.value().application());
  }

  @Override
  public void reconcile() throws IOException, InterruptedException {
    Optional<String> id = applicationId();
    Optional<ApplicationReport> recorded =
        id.isPresent() ? resourceManager.find(id.get()) : Optional.empty();
    if (recorded.isPresent() && !ResourceManager.hasEnded(recorded.get())) {
      watch(recorded.get());
      return;
    }
    // A master may have died between submitting an application and recording it.
    Optional<ApplicationReport> unrecorded = live().stream().findFirst();
    if (unrecorded.isPresent()) {
      remember(unrecorded.get().getApplicationId().toString());
    } else if (backoff.tryAttempt()) {
      recorded.ifPresent(ended -> LOG.warn("Launching the savers again: {}", describe(ended)));
      launch();
    } else {
      throw new IOException(
          "The savers will be launched again shortly. "
              + (lastFailure.isEmpty()
                  ? recorded.map(YarnSavers::describe).orElse("")
                  : lastFailure));
    }
  }

  private void watch(ApplicationReport application) throws IOException {
    // A master that lost the lead in the middle of a launch has launched a second one.
    for (ApplicationReport other : live()) {
      if (!other.getApplicationId().equals(application.getApplicationId())) {
        LOG.warn("Killing {}, a second application of savers", other.getApplicationId());
        resourceManager.kill(other.getApplicationId());
      }
    }
    if (application.getYarnApplicationState() != YarnApplicationState.RUNNING) {
      throw new IOException(describe(application));
    }
  }

  private List<ApplicationReport> live() throws IOException {
    return resourceManager.named(name).stream()
        .filter(report -> !ResourceManager.hasEnded(report))
        .toList();
  }

  private static String describe(ApplicationReport report) {
    return "%s is %s. %s"
        .formatted(
            report.getApplicationId(),
            report.getYarnApplicationState(),
            ResourceManager.diagnostics(report))
        .strip();
  }

  private void launch() throws IOException, InterruptedException {
    Containers containers =
        new Containers(
            settings.get(SaverSettings.INSTANCES),
            settings.get(SaverSettings.MEMORY_MB),
            settings.get(SaverSettings.CORES),
            settings.get(SaverSettings.QUEUE));
    TwillSpecification application =
        TwillSpecification.Builder.with()
            .setName(name)
            .withRunnable()
            .add(
                RUNNABLE,
                new SaverRunnable(),
                TwillLauncher.resources(containers, containers.count()))
            .noLocalFiles()
            .anyOrder()
            .build();
    try {
      remember(twill.launch(application, containers, this::ship, YarnSavers::tune).toString());
      lastFailure = "";
    } catch (IOException | IllegalArgumentException e) {
      lastFailure = String.valueOf(e.getMessage());
      throw new IOException(lastFailure, e);
    }
  }

  private void remember(String application) throws IOException {
    coordination.write(PATH, new Deployment(application));
    LOG.info("The savers are in {}", application);
  }

  private static void tune(TwillPreparer preparer) {
    preparer
        .withConfiguration(
            Map.of(
                Configs.Keys.YARN_ATTEMPT_FAILURES_VALIDITY_INTERVAL,
                Long.toString(ATTEMPT_WINDOW.toMillis())))
        .setJVMOptions(
            RUNNABLE, TwillLauncher.FULL_SPEED + " -XX:+UseParallelGC -Dlogloom.log.name=saver");
  }

  /** Settings go as a file, because Twill logs a runnable's configuration, secrets and all. */
  private void ship(Path files) throws IOException {
    Json.MAPPER.writeValue(files.resolve(ShippedFiles.SETTINGS).toFile(), settings.toMap());
    // The nodes' own configuration need not know the store's file system.
    try (OutputStream out = Files.newOutputStream(files.resolve(ShippedFiles.HADOOP_SETTINGS))) {
      hadoop.writeXml(out);
    }
  }

  /** Stops the savers, and says which applications that ended. A leading master launches anew. */
  List<String> stop() throws IOException, InterruptedException {
    List<ApplicationReport> applications = live();
    for (ApplicationReport application : applications) {
      twill.stop(application);
    }
    coordination.call(zk -> zk.delete().quietly().forPath(PATH));
    return applications.stream().map(report -> report.getApplicationId().toString()).toList();
  }
}
