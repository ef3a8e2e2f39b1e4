package io.logloom.sandbox;

import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.MasterSettings;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.embedded.EmbeddedKafka;
import io.logloom.master.Installation;
import io.logloom.master.Master;
import java.io.IOException;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts the servers and the master, and stops them again. */
final class Sandbox {
  private final SandboxOptions options;
  private final Installation installation;
  private final SandboxDirectory directory;
  private final PrintStream console;
  private final Parts parts = new Parts();

  Sandbox(
      SandboxOptions options,
      Installation installation,
      SandboxDirectory directory,
      PrintStream console) {
    this.options = options;
    this.installation = installation;
    this.directory = directory;
    this.console = console;
  }

  void start() throws IOException, InterruptedException {
    parts.add(directory);
    Ports ports = new Ports(directory.resolve("ports.properties"));
    int zooKeeperPort = ports.choose("zookeeper");
    int kafkaPort = ports.choose("kafka");
    Settings settings = settings(zooKeeperPort, kafkaPort);
    if (!Ports.isFree(options.port)) {
      throw new IOException(
          "Port %d is in use; stop what listens there, or choose another --port"
              .formatted(options.port));
    }
    parts.add(new EmbeddedZooKeeper(directory.zooKeeper(), zooKeeperPort));
    parts.add(EmbeddedKafka.start(directory.resolve("kafka"), kafkaPort));
    Master master = parts.add(Master.start(settings, coordination -> new LocalPlatform()));
    console.println("Logloom from " + installation.home() + " is serving at " + master.url());
  }

  /** The site files are not read: they may point at a real cluster. */
  private Settings settings(int zooKeeperPort, int kafkaPort) {
    Map<String, String> fixed =
        Map.of(
            ClusterSettings.ZOOKEEPER_QUORUM.key(),
            Ports.HOST + ":" + zooKeeperPort,
            KafkaSettings.BROKERS.key(),
            Ports.HOST + ":" + kafkaPort,
            MasterSettings.BIND_ADDRESS.key(),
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
    all.put(ClusterSettings.LOCAL_DATA_DIR.key(), directory.resolve("master").toString());
    all.put(StoreSettings.ROOT.key(), "file:" + directory.resolve("logs"));
    // The savers share their heap with Kafka and the master.
    all.put(SaverSettings.BUFFER_RATIO.key(), "0.3");
    all.putAll(options.settings);
    return Settings.of(all);
  }

  boolean isClosing() {
    return parts.isClosing();
  }

  void close() {
    parts.close();
  }
}
