package io.logloom.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DFSConfigKeys;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/**
 * A NameNode and a DataNode inside this JVM. They end with it, as Hadoop's own daemons do on
 * SIGTERM: what they acknowledged is on disk, and they cannot be shut down from a shutdown hook.
 */
final class MiniHdfs {
  private MiniHdfs() {}

  /** Returns once files can be written. */
  static void start(Path directory, int port, int webPort, Map<String, String> settings)
      throws IOException {
    Configuration configuration = new HdfsConfiguration();
    settings.forEach(configuration::set);
    configuration.setInt(DFSConfigKeys.DFS_REPLICATION_KEY, 1);
    // The mini cluster's own choices resolve links, and then fail on a space or a comma.
    configuration.set(
        DFSConfigKeys.DFS_NAMENODE_NAME_DIR_KEY, directory.resolve("name").toUri().toString());
    configuration.set(
        DFSConfigKeys.DFS_DATANODE_DATA_DIR_KEY, directory.resolve("data").toString());
    Path formatted = directory.resolve("formatted");
    new MiniDFSCluster.Builder(configuration, directory.toFile())
        .format(!Files.exists(formatted))
        .manageNameDfsDirs(false)
        .manageDataDfsDirs(false)
        .storagesPerDatanode(1)
        .nameNodePort(port)
        .nameNodeHttpPort(webPort)
        .skipFsyncForTesting(false)
        .build();
    Files.writeString(formatted, "");
  }
}
