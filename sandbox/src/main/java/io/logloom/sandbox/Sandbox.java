package io.logloom.sandbox;

import io.logloom.client.api.Status;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.TopicOwnership;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.AlertSettings;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.MasterSettings;
import io.logloom.core.settings.PipelineSettings;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.embedded.EmbeddedKafka;
import io.logloom.master.Master;
import io.logloom.master.cluster.Installation;
import io.logloom.master.cluster.Platform;
import io.logloom.master.cluster.yarn.YarnPlatform;
import io.logloom.runnables.collector.Collector;
import io.logloom.runnables.service.ServiceLogs;
import io.logloom.runnables.service.SystemService;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Starts the servers, the master and the demo, and adds them to what has to be closed. */
final class Sandbox {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration REPORT_INTERVAL = Duration.ofSeconds(30);

  private final SandboxOptions options;
  private final Installation installation;
  private final SandboxDirectory directory;
  private final PrintStream console;
  private final StartedServices services;

  Sandbox(
      SandboxOptions options,
      Installation installation,
      SandboxDirectory directory,
      PrintStream console,
      StartedServices services) {
    this.options = options;
    this.installation = installation;
    this.directory = directory;
    this.console = console;
    this.services = services;
  }

  /** Returns once logs are being saved. */
  void start() throws IOException, InterruptedException {
    services.add(directory);
    Ports ports = new Ports(directory.resolve("ports.properties"));
    int zooKeeperPort = ports.choose("zookeeper");
    int kafkaPort = ports.choose("kafka");
    Map<String, String> given = givenSettings(zooKeeperPort, kafkaPort);
    if (!Boolean.parseBoolean(given.get(AccessSettings.ENABLED.key()))) {
      given.putIfAbsent(
          CollectorSettings.SYSLOG_PORT.key(), Integer.toString(ports.choose("syslog")));
    }
    Optional<SecureCluster> security = startKerberos(ports, given);
    Settings settings = Settings.of(given);
    if (!options.noMaster && !Ports.isFree(options.port)) {
      throw new IOException(
          "Port %d is in use; stop what listens there, or choose another --port"
              .formatted(options.port));
    }
    console.println("Starting the sandbox in " + directory.root());
    services.add(new EmbeddedZooKeeper(directory.zooKeeper(), zooKeeperPort));
    FutureTask<EmbeddedKafka> kafka =
        new FutureTask<>(() -> services.add(startKafka(kafkaPort, settings, security)));
    new Thread(kafka, "start-kafka").start();
    StartupBanner banner = new StartupBanner(directory, settings);
    Platform.Factory platform =
        coordination ->
            new LocalPlatform(settings, installation, directory.resolve("runs"), coordination);
    if (options.yarn) {
      MiniCluster cluster = new MiniCluster(directory, ports);
      cluster.start(services, given, installation, security);
      banner.describe(cluster);
      if (security.isPresent()) {
        SecureCluster.createDirectories(
            cluster.hadoop(), settings.get(ClusterSettings.HDFS_NAMESPACE));
        banner.describe(security.get(), cluster);
      }
      platform =
          coordination -> new YarnPlatform(settings, installation, cluster.hadoop(), coordination);
    }
    await(kafka);
    if (!options.noMaster) {
      startMaster(settings, platform, banner);
    }
    console.println(banner);
  }

  /** With {@code --kerberos}, starts the KDC and adds the settings that lead to it. */
  private Optional<SecureCluster> startKerberos(Ports ports, Map<String, String> settings)
      throws IOException, InterruptedException {
    Duration lifetime = options.kerberosLifetime;
    if (lifetime == null) {
      return Optional.empty();
    }
    EmbeddedKdc kdc =
        services.add(new EmbeddedKdc(directory.resolve("kerberos"), ports.choose("kdc"), lifetime));
    SecureCluster security = new SecureCluster(kdc, lifetime);
    security.secureZooKeeper();
    security.logloomSettings().forEach(settings::putIfAbsent);
    // A server's principal has its name, not its address.
    for (String key :
        List.of(ClusterSettings.ZOOKEEPER_QUORUM.key(), KafkaSettings.BROKERS.key())) {
      settings.computeIfPresent(
          key, (same, server) -> server.replace(Ports.HOST, EmbeddedKdc.HOST));
    }
    return Optional.of(security);
  }

  private EmbeddedKafka startKafka(int port, Settings settings, Optional<SecureCluster> security)
      throws IOException, InterruptedException {
    Path data = directory.plainRoot().resolve("kafka");
    return security.isEmpty()
        ? EmbeddedKafka.start(data, port)
        : new SecureKafka(security.get().kdc())
            .start(data, port, settings.get(KafkaSettings.TOPIC));
  }

  private void startMaster(Settings settings, Platform.Factory platform, StartupBanner banner)
      throws IOException, InterruptedException {
    // The master would create it too, but only after its own logs had failed to find it.
    try (Topic topic = new Topic(settings);
        Coordination coordination = Coordination.connect(settings)) {
      topic.createOrCheck();
      new TopicOwnership(coordination, topic).adopt();
    }
    services.add(ServiceLogs.startForThread(settings, SystemService.MASTER, 0));
    Collector collector =
        services.add(new Collector(settings, Member.current(0, null, "localhost")));
    // A sender of syslog may have closed its socket, and left no owner, before it is accepted.
    List<Integer> syslog =
        Stream.of(CollectorSettings.SYSLOG_PORT, CollectorSettings.TLS_PORT)
            .flatMap(port -> settings.get(port).stream())
            .toList();
    OwnerCheckControl.admitTo(syslog.stream());
    if (!syslog.isEmpty()) {
      banner.leftOpen("sending to syslog");
    }
    collector.listenWithoutTokens();
    Master master =
        services.add(Master.start(settings, installation, platform, collector::addRoutes));
    if (settings.get(AccessSettings.ENABLED)) {
      OwnerCheckControl.admitTo(Stream.of(master.url().getPort()));
    }
    collector.announce(master::url);
    if (options.demo && options.yarn) {
      Demo.inContainers(master.programs(), installation);
    } else if (options.demo) {
      Demo.inThreads(settings, services);
    }
    awaitSavers(master);
    master.awaitWarmUp();
    banner.describe(master.url(), options.demo);
  }

  /** The site files are not read: they may point at a real cluster. */
  private Map<String, String> givenSettings(int zooKeeperPort, int kafkaPort) throws IOException {
    Map<String, String> fixed =
        Map.of(
            ClusterSettings.ZOOKEEPER_QUORUM.key(),
            Ports.HOST + ":" + zooKeeperPort,
            KafkaSettings.BROKERS.key(),
            Ports.HOST + ":" + kafkaPort,
            MasterSettings.BIND_ADDRESS.key(),
            Ports.HOST,
            CollectorSettings.BIND_ADDRESS.key(),
            Ports.HOST,
            MasterSettings.BIND_PORT.key(),
            Integer.toString(options.port));
    List<String> refused =
        options.settings.keySet().stream()
            .filter(fixed::containsKey)
            .map(key -> key + " is the sandbox's own choice, and cannot be set")
            .toList();
    if (!refused.isEmpty()) {
      throw new InvalidSettingsException(refused);
    }
    Map<String, String> all = new HashMap<>(fixed);
    all.put(AccessSettings.ENABLED.key(), "false");
    all.put(ClusterSettings.LOCAL_DATA_DIR.key(), directory.resolve("master").toString());
    all.put(
        PipelineSettings.CONFIG_DIR.key(),
        Files.createDirectories(directory.resolve("ext/logging/config")).toString());
    all.put(
        PipelineSettings.LIB_DIRS.key(),
        Files.createDirectories(directory.plainRoot().resolve("ext/logging/lib")).toString());
    all.put(AlertSettings.FILE.key(), directory.resolve("alerts.yml").toString());
    if (!options.yarn) {
      all.put(ClusterSettings.HDFS_NAMESPACE.key(), "file:" + directory.root());
      all.put(StoreSettings.ROOT.key(), "file:" + directory.resolve("logs"));
      // The savers share their heap with Kafka and the master.
      all.put(SaverSettings.BUFFER_RATIO.key(), "0.3");
    }
    all.putAll(options.settings);
    return all;
  }

  private static void await(FutureTask<?> task) throws IOException, InterruptedException {
    try {
      task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException explained
          ? explained
          : new IOException(e.getCause());
    }
  }

  private void awaitSavers(Master master) throws InterruptedException {
    Deadline nextReport = Deadline.after(REPORT_INTERVAL);
    while (!services.isClosing()) {
      Status status = master.status().current();
      if (status.status() == Status.Health.OK && status.savers().size() >= status.requested()) {
        return;
      }
      if (nextReport.hasPassed()) {
        console.println("Still waiting: " + String.join("; ", status.problems()));
        nextReport = Deadline.after(REPORT_INTERVAL);
      }
      Thread.sleep(POLL.toMillis());
    }
    throw new InterruptedException("The sandbox is stopping");
  }
}
