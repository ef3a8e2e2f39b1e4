package io.logloom.master.cluster.yarn;

import io.logloom.coordination.Role;
import io.logloom.core.Json;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.http.Endpoint;
import io.logloom.master.cluster.ContainerSpec;
import io.logloom.runnables.collector.syslog.SyslogServer;
import io.logloom.runnables.twill.ServiceEventHandler;
import io.logloom.runnables.twill.ServiceRunnable;
import io.logloom.runnables.twill.ShippedFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.twill.api.Configs;
import org.apache.twill.api.TwillPreparer;
import org.apache.twill.api.TwillSpecification;
import org.jspecify.annotations.Nullable;

/** Launches the YARN application of one role. */
final class ServiceLauncher {
  /** Application masters that fail further apart than this do not add up to a failure. */
  private static final Duration ATTEMPT_WINDOW = Duration.ofMinutes(10);

  /**
   * A saver is one thread, and its garbage dies with each record. A young generation left to itself
   * grows to a third of the heap, and parallel collectors take memory and threads besides.
   */
  private static final String SAVER_GC = "-XX:+UseSerialGC -Xmn64m";

  /** Less inlining saves 40% of compiling, which is a quarter of a new service's CPU time. */
  private static final String COMPILER = "-XX:InlineSmallCode=800 -XX:FreqInlineSize=120";

  private final Role role;
  private final Settings settings;
  private final Configuration hadoop;
  private final TwillLauncher twill;
  private @Nullable String fingerprint;

  ServiceLauncher(Role role, Settings settings, Configuration hadoop, TwillLauncher twill) {
    this.role = role;
    this.settings = settings;
    this.hadoop = hadoop;
    this.twill = twill;
  }

  String name() {
    return settings.get(ClusterSettings.ROOT_NAMESPACE) + "." + role.service;
  }

  /** Taken once, so that jars which are being replaced under a running master roll nothing. */
  String fingerprint() throws IOException {
    if (fingerprint == null) {
      SortedMap<String, Path> files = twill.commonFiles();
      files.putAll(ownFiles());
      fingerprint =
          LaunchFingerprint.of(
              switch (role) {
                case SAVER -> settings.concerningSavers();
                case COLLECTOR -> settings.concerningCollectors();
                case HARVESTER -> settings.concerningHarvesters();
              },
              hadoop,
              files);
    }
    return fingerprint;
  }

  ContainerSpec containers(int count) {
    return new ContainerSpec(
        count,
        settings.get(role.memoryMb),
        settings.get(role.cores),
        settings.get(SaverSettings.QUEUE));
  }

  /** Returns once YARN has accepted the application. */
  ApplicationId launch(int count) throws IOException, InterruptedException {
    ContainerSpec containers = containers(count);
    TwillSpecification application =
        TwillSpecification.Builder.with()
            .setName(name())
            .withRunnable()
            .add(role.service, new ServiceRunnable(), TwillLauncher.resources(containers, count))
            .noLocalFiles()
            .anyOrder()
            .withEventHandler(new ServiceEventHandler())
            .build();
    String user = UserGroupInformation.getLoginUser().getShortUserName();
    return twill.launch(
        new TwillLauncher.Submission(
            application, containers, this::ship, preparer -> tune(preparer, user)));
  }

  private void tune(TwillPreparer preparer, String user) {
    if (!UserGroupInformation.isSecurityEnabled()) {
      // Without Kerberos, HDFS would take a container for the user who runs its NodeManager.
      preparer.withEnv(Map.of("HADOOP_USER_NAME", user));
    }
    preparer
        .withConfiguration(
            Map.of(
                Configs.Keys.YARN_ATTEMPT_FAILURES_VALIDITY_INTERVAL,
                Long.toString(ATTEMPT_WINDOW.toMillis())))
        .setJVMOptions(
            role.service,
            String.join(
                " ",
                TwillLauncher.FULL_SPEED,
                COMPILER,
                role == Role.SAVER ? SAVER_GC : "-XX:+UseParallelGC",
                "-Dlogloom.log.name=" + role));
  }

  /** The keys and certificates that containers get copies of, by the settings that name them. */
  private Map<String, Path> ownFiles() {
    Map<String, Path> files = new TreeMap<>();
    settings
        .get(KerberosSettings.KEYTAB)
        .ifPresent(keytab -> files.put(KerberosSettings.KEYTAB.key(), keytab));
    for (String store : List.of("ssl.keystore.location", "ssl.truststore.location")) {
      String location = settings.withPrefix(KafkaSettings.CLIENT_PREFIX).get(store);
      if (location != null && Files.isRegularFile(Path.of(location))) {
        files.put(KafkaSettings.CLIENT_PREFIX + store, Path.of(location));
      }
    }
    if (role == Role.COLLECTOR
        && (Endpoint.ofCollector(settings, 0).isSecure()
            || SyslogServer.loadTls(settings).isPresent())) {
      for (var setting : List.of(CollectorSettings.TLS_CERTIFICATE, CollectorSettings.TLS_KEY)) {
        files.put(setting.key(), settings.get(setting).orElseThrow());
      }
    }
    return files;
  }

  /** Settings go as a file, because Twill logs a runnable's configuration, secrets and all. */
  private void ship(Path files) throws IOException {
    Map<String, String> values = settings.toMap();
    for (Map.Entry<String, Path> file : ownFiles().entrySet()) {
      Files.copy(file.getValue(), files.resolve(file.getKey()));
      values.put(file.getKey(), ShippedFiles.DIRECTORY.resolve(file.getKey()).toString());
    }
    Json.MAPPER.writeValue(files.resolve(ShippedFiles.SETTINGS).toFile(), values);
    // The nodes' own configuration need not know the store's file system.
    try (OutputStream out = Files.newOutputStream(files.resolve(ShippedFiles.HADOOP_SETTINGS))) {
      hadoop.writeXml(out);
    }
  }
}
