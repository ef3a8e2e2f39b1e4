package io.logloom.sandbox;

import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.HarvesterSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The HDFS and YARN of {@code --yarn}. */
final class MiniCluster {
  private final SandboxDirectory directory;
  private final int hdfsPort;
  private final int hdfsWebPort;
  private final ClientConfiguration client;

  /** Chooses the addresses; nothing is started yet. */
  MiniCluster(SandboxDirectory directory, Ports ports) throws IOException {
    this.directory = directory;
    this.hdfsPort = ports.choose("dfs.namenode.rpc-address");
    this.hdfsWebPort = ports.choose("dfs.namenode.http-address");
    this.client = ClientConfiguration.choose(hdfsPort, ports);
  }

  /** {@code logloom} are the settings with which a separate master would use this cluster. */
  void start(
      StartedServices services,
      Map<String, String> logloom,
      Installation installation,
      Optional<SecureCluster> security)
      throws IOException, InterruptedException {
    Map<String, String> daemons = new HashMap<>();
    if (security.isPresent()) {
      client.properties().putAll(security.get().hadoopSettings());
      daemons.putAll(security.get().logInAsHadoop());
    }
    if (Settings.of(logloom).get(HarvesterSettings.INSTANCES) > 0) {
      client.properties().put(YarnConfiguration.LOG_AGGREGATION_ENABLED, "true");
    }
    client.writeTo(confDirectory(), logloom);
    Path masterOptions = confDirectory().resolve("master.options");
    if (Settings.of(logloom).get(AccessSettings.ENABLED)) {
      Files.deleteIfExists(masterOptions);
    } else {
      // Other users could reach the cluster through a master that needs no tokens.
      OwnerCheckControl.writeJvmOptions(installation, masterOptions);
    }
    Path root = directory.plainRoot();
    MiniHdfs.start(root.resolve(directory.hdfs().getFileName()), hdfsPort, hdfsWebPort, daemons);
    daemons.putAll(client.properties());
    services
        .add(new MiniYarn(root.resolve("yarn")))
        .start(daemons, root.resolve("conf"), installation);
  }

  Path confDirectory() {
    return directory.resolve("conf");
  }

  Configuration hadoop() {
    return client.toHadoop();
  }

  String resourceManagerPage() {
    return client.resourceManagerPage();
  }
}
