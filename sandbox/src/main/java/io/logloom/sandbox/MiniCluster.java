package io.logloom.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** The HDFS and YARN of {@code --yarn}. */
final class MiniCluster {
  private final SandboxDirectory directory;
  private final int hdfsPort;
  private final int hdfsWebPort;
  private final ClientConfiguration client;
  private final Map<String, String> daemons = new HashMap<>();

  /** Chooses the addresses; nothing is started yet. */
  MiniCluster(SandboxDirectory directory, Ports ports) throws IOException {
    this.directory = directory;
    this.hdfsPort = ports.choose("dfs.namenode.rpc-address");
    this.hdfsWebPort = ports.choose("dfs.namenode.http-address");
    this.client = ClientConfiguration.choose(MiniHdfs.uri(hdfsPort), ports);
  }

  /** {@code logloom} are the settings with which a separate master would use this cluster. */
  void start(Parts parts, Map<String, String> logloom) throws IOException, InterruptedException {
    client.writeTo(confDirectory(), logloom);
    Path root = directory.plainRoot();
    MiniHdfs.start(root.resolve(directory.hdfs().getFileName()), hdfsPort, hdfsWebPort, daemons);
    daemons.putAll(client.properties());
    parts.add(new MiniYarn(root.resolve("yarn"))).start(daemons, root.resolve("conf"));
  }

  /** To be called before the start. */
  void secure(SecureCluster security) throws IOException {
    client.properties().putAll(security.hadoopSettings());
    daemons.putAll(security.logInAsHadoop());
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
