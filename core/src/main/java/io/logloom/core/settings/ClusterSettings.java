package io.logloom.core.settings;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Where this installation keeps its state. */
public final class ClusterSettings {
  public static final Setting<String> ROOT_NAMESPACE =
      new Setting<>(
          "root.namespace",
          "logloom",
          SettingType.matching("a name of letters, digits, '.', '_' and '-'", "\\w[\\w.-]*"),
          "Names this installation in ZooKeeper, HDFS and YARN.");

  public static final Setting<String> HDFS_NAMESPACE =
      new Setting<>(
          "hdfs.namespace",
          "/${root.namespace}",
          StoreSettings.LOCATION,
          "Logloom's directory in the cluster's file system.");

  public static final Setting<Path> LOCAL_DATA_DIR =
      new Setting<>(
          "local.data.dir",
          "data",
          SettingType.path(),
          "The master's working directory on its own disk.");

  public static final Setting<Optional<Path>> CONTAINER_JAVA_HOME =
      Setting.optional(
          "container.java.home",
          SettingType.path(),
          "A Java runtime on the master's machine to ship to every container; ${java.home} is the master's own. Empty means each node's JAVA_HOME.");

  public static final Setting<Optional<String>> ZOOKEEPER_QUORUM =
      Setting.optional(
          "zookeeper.quorum",
          SettingType.servers(
              "host[:port],… with an optional /path", "(:\\d{1,5})?", "(/[\\w.-]+)*"),
          "The ZooKeeper servers. The master does not start without them.");

  public static final Setting<Duration> ZOOKEEPER_SESSION_TIMEOUT =
      new Setting<>(
          "zookeeper.session.timeout.millis",
          "40000",
          SettingType.millis(1_000, 3_600_000),
          "How long a silent saver or master keeps its place.");

  private ClusterSettings() {}
}
