package io.logloom.runnables.pipeline.rolling;

import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.Settings;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.twill.filesystem.FileContextLocationFactory;
import org.apache.twill.filesystem.LocalLocationFactory;
import org.apache.twill.filesystem.LocationFactory;

/** {@code hdfs.namespace}, through a client that one pipeline has to itself. */
public record ClusterFiles(FileSystem fileSystem, Path root) implements Closeable {
  /** The key under which a running pipeline's context holds this. */
  public static final String KEY = ClusterFiles.class.getName();

  public static ClusterFiles open(Settings settings, Configuration hadoop) throws IOException {
    Configuration own = new Configuration(hadoop);
    own.set(CommonConfigurationKeys.FS_PERMISSIONS_UMASK_KEY, "000");
    own.setBoolean(CommonConfigurationKeys.FS_AUTOMATIC_CLOSE_KEY, false);
    // The usual local file system cannot append.
    own.setClass("fs.file.impl", RawLocalFileSystem.class, FileSystem.class);
    // In a small cluster there may be no DataNode to replace one that fails under an open file.
    own.setBoolean("dfs.client.block.write.replace-datanode-on-failure.best-effort", true);
    Path root = new Path(settings.get(ClusterSettings.HDFS_NAMESPACE));
    FileSystem fileSystem = FileSystem.newInstance(root.toUri(), own);
    return new ClusterFiles(fileSystem, fileSystem.makeQualified(root));
  }

  /** The same place for others' appenders, with the cluster's usual settings. */
  public LocationFactory locations(Configuration hadoop) {
    if (fileSystem instanceof RawLocalFileSystem) {
      return new LocalLocationFactory(new File(root.toUri().getPath()));
    }
    Configuration onThisFileSystem = new Configuration(hadoop);
    FileSystem.setDefaultUri(onThisFileSystem, fileSystem.getUri());
    return new FileContextLocationFactory(onThisFileSystem, root.toUri().getPath());
  }

  /** Also a path that starts with a slash lies below the root. */
  Path resolve(String path) {
    return new Path(root + "/" + path);
  }

  @Override
  public void close() throws IOException {
    fileSystem.close();
  }
}
