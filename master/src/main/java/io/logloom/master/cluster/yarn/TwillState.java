package io.logloom.master.cluster.yarn;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.coordination.Coordination;
import io.logloom.core.Json;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.twill.filesystem.FileContextLocationFactory;

/** What Twill keeps under each application's name: its files in HDFS, and its znodes. */
final class TwillState {
  private static final String NAME = "twill";

  /** The savers' settings lie here, and may hold Kafka's secrets. */
  private static final FsPermission PRIVATE = new FsPermission("700");

  /** A younger directory may be that of a launch which YARN has not seen yet. */
  static final Duration ABANDONED_AFTER = Duration.ofHours(1);

  private final Settings settings;
  private final Configuration hadoop;
  private final Coordination coordination;
  private final Path directory;
  private final InstantSource clock;

  TwillState(
      Settings settings, Configuration hadoop, Coordination coordination, InstantSource clock) {
    this.settings = settings;
    this.hadoop = hadoop;
    this.coordination = coordination;
    this.directory = directory(settings);
    this.clock = clock;
  }

  static Path directory(Settings settings) {
    return new Path(settings.get(ClusterSettings.HDFS_NAMESPACE), NAME);
  }

  /** The connection string of Twill's own ZooKeeper clients. */
  String zooKeeper() throws IOException {
    coordination.call(
        zk -> zk.checkExists().creatingParentsIfNeeded().forPath("/" + NAME + "/any"));
    return zooKeeper(settings, "/" + NAME);
  }

  /** The connection string that makes one of our znodes the root. */
  static String zooKeeper(Settings settings, String znode) {
    return "%s/%s%s"
        .formatted(
            settings.get(ClusterSettings.ZOOKEEPER_QUORUM).orElseThrow(),
            settings.get(ClusterSettings.ROOT_NAMESPACE),
            znode);
  }

  FileContextLocationFactory locations() throws IOException {
    Configuration onItsFileSystem = new Configuration(hadoop);
    FileSystem.setDefaultUri(onItsFileSystem, directory.getFileSystem(hadoop).getUri());
    return new FileContextLocationFactory(onItsFileSystem, directory.toUri().getPath());
  }

  /** Twill's name for an application, once its application master has announced itself. */
  Optional<String> runId(ApplicationReport application) throws IOException {
    String instances = String.join("/", "", NAME, application.getName(), "instances");
    for (String run : coordination.children(instances)) {
      Optional<ApplicationId> id =
          coordination.ifPresent(zk -> applicationIn(zk.getData().forPath(instances + "/" + run)));
      if (id.equals(Optional.of(application.getApplicationId()))) {
        return Optional.of(run);
      }
    }
    return Optional.empty();
  }

  private static ApplicationId applicationIn(byte[] liveNode) throws IOException {
    JsonNode data = Json.MAPPER.readTree(liveNode).path("data");
    return ApplicationId.newInstance(
        data.path("appIdClusterTime").asLong(), data.path("appId").asInt());
  }

  /** Makes room for a launch, and removes what applications that were killed have left behind. */
  void prepareFor(String name, List<ApplicationReport> live) throws IOException {
    Set<String> inUse = live.stream().map(ApplicationReport::getName).collect(Collectors.toSet());
    long abandonedBefore = clock.millis() - ABANDONED_AFTER.toMillis();
    FileSystem files = directory.getFileSystem(hadoop);
    files.mkdirs(directory, PRIVATE);
    files.setPermission(directory, PRIVATE);
    for (FileStatus entry : files.listStatus(directory)) {
      String owner = entry.getPath().getName();
      if (!inUse.contains(owner)
          && !owner.equals(LibraryCache.DIRECTORY)
          && (owner.equals(name) || entry.getModificationTime() < abandonedBefore)) {
        coordination.delete("/" + NAME + "/" + owner);
        files.delete(entry.getPath(), true);
      }
    }
  }
}
