package io.logloom.sandbox;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DFSConfigKeys;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** How clients find the mini cluster: what a real cluster has in {@code HADOOP_CONF_DIR}. */
record ClientConfiguration(Map<String, String> properties) {
  static ClientConfiguration choose(int hdfsPort, Ports ports) throws IOException {
    Map<String, String> properties = new TreeMap<>();
    properties.put(FileSystem.FS_DEFAULT_NAME_KEY, "hdfs://" + Ports.HOST + ":" + hdfsPort);
    properties.put(DFSConfigKeys.DFS_REPLICATION_KEY, "1");
    properties.put(YarnConfiguration.RM_HOSTNAME, Ports.HOST);
    // With ports left to the system, the ResourceManager's links would name port 0.
    for (String address :
        List.of(
            YarnConfiguration.RM_ADDRESS,
            YarnConfiguration.RM_SCHEDULER_ADDRESS,
            YarnConfiguration.RM_RESOURCE_TRACKER_ADDRESS,
            YarnConfiguration.RM_ADMIN_ADDRESS,
            YarnConfiguration.RM_WEBAPP_ADDRESS)) {
      properties.put(address, Ports.HOST + ":" + ports.choose(address));
    }
    return new ClientConfiguration(properties);
  }

  Configuration toHadoop() {
    Configuration hadoop = new YarnConfiguration();
    properties.forEach(hadoop::set);
    // Hadoop's shutdown hook would run beside the sandbox's, which still needs the file system.
    hadoop.setBoolean("fs.automatic.close", false);
    return hadoop;
  }

  String resourceManagerPage() {
    return "http://" + properties.get(YarnConfiguration.RM_WEBAPP_ADDRESS);
  }

  /** Writes Hadoop's site files, and Logloom's with the given settings. */
  void writeTo(Path directory, Map<String, String> logloom) throws IOException {
    Files.createDirectories(directory);
    write(directory.resolve("core-site.xml"), withPrefix("fs.", "hadoop."));
    write(directory.resolve("hdfs-site.xml"), withPrefix("dfs."));
    write(directory.resolve("yarn-site.xml"), withPrefix("yarn."));
    write(directory.resolve("logloom-site.xml"), logloom);
  }

  private Map<String, String> withPrefix(String... prefixes) {
    return Maps.filterKeys(properties, key -> Stream.of(prefixes).anyMatch(key::startsWith));
  }

  private static void write(Path file, Map<String, String> properties) throws IOException {
    Configuration site = new Configuration(false);
    properties.forEach(site::set);
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
  }
}
