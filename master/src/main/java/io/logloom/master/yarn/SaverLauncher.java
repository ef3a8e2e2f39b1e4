package io.logloom.master.yarn;

import io.logloom.core.Json;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.Containers;
import io.logloom.runnables.twill.SaverRunnable;
import io.logloom.runnables.twill.SaverWatch;
import io.logloom.runnables.twill.ShippedFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.twill.api.Configs;
import org.apache.twill.api.TwillPreparer;
import org.apache.twill.api.TwillSpecification;
import org.jspecify.annotations.Nullable;

/** What an application of savers is made of. */
final class SaverLauncher {
  static final String RUNNABLE = "log.saver";

  /** Application masters that fail further apart than this do not add up to a failure. */
  private static final Duration ATTEMPT_WINDOW = Duration.ofMinutes(10);

  private final Settings settings;
  private final Configuration hadoop;
  private final TwillLauncher twill;
  private @Nullable String fingerprint;

  SaverLauncher(Settings settings, Configuration hadoop, TwillLauncher twill) {
    this.settings = settings;
    this.hadoop = hadoop;
    this.twill = twill;
  }

  String name() {
    return settings.get(ClusterSettings.ROOT_NAMESPACE) + "." + RUNNABLE;
  }

  /** Taken once, so that jars which are being replaced under a running master roll nothing. */
  String fingerprint() throws IOException {
    if (fingerprint == null) {
      fingerprint = Fingerprint.of(settings, hadoop, twill.commonFiles());
    }
    return fingerprint;
  }

  Containers containers(int count) {
    return new Containers(
        count,
        settings.get(SaverSettings.MEMORY_MB),
        settings.get(SaverSettings.CORES),
        settings.get(SaverSettings.QUEUE));
  }

  /** Returns once YARN has accepted the application. */
  ApplicationId launch(int count) throws IOException, InterruptedException {
    Containers containers = containers(count);
    TwillSpecification application =
        TwillSpecification.Builder.with()
            .setName(name())
            .withRunnable()
            .add(RUNNABLE, new SaverRunnable(), TwillLauncher.resources(containers, count))
            .noLocalFiles()
            .anyOrder()
            .withEventHandler(new SaverWatch())
            .build();
    return twill.launch(application, containers, this::ship, SaverLauncher::tune);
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
}
