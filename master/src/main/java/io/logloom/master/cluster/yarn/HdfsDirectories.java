package io.logloom.master.cluster.yarn;

import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.Setting;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.core.settings.VaultSettings;
import io.logloom.time.BackgroundCall;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks at start-up that the master's user can write its HDFS directories. */
public final class HdfsDirectories {
  private static final Logger LOG = LoggerFactory.getLogger(HdfsDirectories.class);

  /** HDFS's client would go on trying for minutes. */
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  private static final String REFUSAL =
      """
      The user %1$s cannot write to %2$s (%3$s). As HDFS's superuser, run:
        hdfs dfs -mkdir -p %2$s
        hdfs dfs -chown %1$s %2$s\
      """;

  private HdfsDirectories() {}

  /** An outage does not stop the start: it passes by itself, and the status reports it. */
  public static void check(Settings settings, Configuration hadoop)
      throws IOException, InterruptedException {
    try {
      Optional<String> refusal =
          BackgroundCall.start("directory-check", () -> refusal(settings, hadoop)).get(TIMEOUT);
      if (refusal.isPresent()) {
        throw new IOException(refusal.get());
      }
    } catch (ExecutionException | TimeoutException e) {
      LOG.warn("Cannot check Logloom's directories in HDFS", e);
    }
  }

  private static Optional<String> refusal(Settings settings, Configuration hadoop)
      throws IOException {
    for (Setting<String> setting :
        List.of(ClusterSettings.HDFS_NAMESPACE, StoreSettings.ROOT, VaultSettings.ROOT)) {
      Path directory = new Path(settings.get(setting));
      // The namespace itself may be read-only, if what lies in it has been made for us.
      Path written =
          setting.equals(ClusterSettings.HDFS_NAMESPACE)
              ? TwillState.directory(settings)
              : directory;
      if (!canWrite(written.getFileSystem(hadoop), written)) {
        String user = UserGroupInformation.getCurrentUser().getShortUserName();
        return Optional.of(REFUSAL.formatted(user, directory, setting.key()));
      }
    }
    return Optional.empty();
  }

  /** Creates nothing, since each directory's maker gives it its mode. */
  private static boolean canWrite(FileSystem files, Path directory) throws IOException {
    Path nearest = files.makeQualified(directory);
    try {
      while (!files.exists(nearest)) {
        nearest = nearest.getParent();
      }
      files.access(nearest, FsAction.WRITE_EXECUTE);
      return true;
    } catch (AccessControlException e) {
      return false;
    }
  }
}
