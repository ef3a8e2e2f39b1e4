package io.logloom.store.storage;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DFSUtilClient;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.BlockWrite;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.Failover;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.Retry;

/** Storage in HDFS. */
public final class HadoopStorage implements Storage {
  private final ExecutorService background =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("hdfs-%d").setDaemon(true).build());
  private final DataNodes dataNodes;
  private final FileSystem fileSystem;
  private final HadoopReader reader;
  private final Path root;
  private final FsPermission directoryPermissions;
  private final FsPermission filePermissions;

  HadoopStorage(Path root, Configuration hadoop, FsPermission directories, FsPermission files)
      throws IOException {
    Configuration own = new Configuration(hadoop);
    own.set(CommonConfigurationKeys.FS_PERMISSIONS_UMASK_KEY, "000");
    // A saver's last checkpoint is written while the JVM shuts down.
    own.setBoolean(CommonConfigurationKeys.FS_AUTOMATIC_CLOSE_KEY, false);
    // Closing a file often just beats the DataNode's report, and by default then sleeps for 400 ms.
    own.setInt(BlockWrite.LOCATEFOLLOWINGBLOCK_INITIAL_DELAY_MS_KEY, 5);
    own.setInt(BlockWrite.LOCATEFOLLOWINGBLOCK_RETRIES_KEY, 12);
    // By default, each read of a lost block would hold up a search or a saver for 15 s.
    own.setInt(Retry.WINDOW_BASE_KEY, 300);
    // An observer NameNode lags. A file that it does not show yet would pass for lost, or for
    // moved.
    for (String service : DFSUtilClient.getNameServiceIds(own)) {
      own.setInt(Failover.PREFIX + "observer.auto-msync-period." + service, 0);
    }
    this.dataNodes = new DataNodes(own, background);
    this.fileSystem = FileSystem.newInstance(root.toUri(), own);
    dataNodes.steer(fileSystem);
    this.root = fileSystem.makeQualified(root);
    this.reader = new HadoopReader(this.root, own, dataNodes);
    this.directoryPermissions = directories;
    this.filePermissions = files;
  }

  @Override
  public OutputStream create(String path) throws IOException {
    Path file = resolve(path);
    createDirectory(file.getParent());
    return new HadoopOutput(fileSystem, file, filePermissions, dataNodes, background);
  }

  @Override
  public byte[] read(String path, long offset, int length) throws IOException {
    return reader.read(path, offset, length);
  }

  @Override
  public byte[] readAll(String path) throws IOException {
    return reader.readAll(path);
  }

  @Override
  public void reopenFiles() {
    reader.forgetAll();
  }

  @Override
  public void createDirectory(String path) throws IOException {
    createDirectory(resolve(path));
  }

  @Override
  public URI uriOf(String path) {
    return resolve(path).toUri();
  }

  @Override
  public void move(String from, String to) throws IOException {
    reader.forget(from);
    Path source = resolve(from);
    Path target = resolve(to);
    if (fileSystem.exists(source)) {
      createDirectory(target.getParent());
      if (!fileSystem.rename(source, target) && fileSystem.exists(source)) {
        throw new IOException("Cannot move " + source + " to " + target);
      }
    }
  }

  @Override
  public void delete(String path) throws IOException {
    reader.forget(path);
    try {
      fileSystem.delete(resolve(path), false);
    } catch (PathIsNotEmptyDirectoryException e) {
      // It is still in use.
    }
  }

  @Override
  public List<Entry> list(String directory) throws IOException {
    try {
      return Arrays.stream(fileSystem.listStatus(resolve(directory)))
          .map(
              file ->
                  new Entry(
                      file.getPath().getName(),
                      file.isDirectory(),
                      file.getLen(),
                      file.getModificationTime()))
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  @Override
  public void close() throws IOException {
    try (reader) {
      fileSystem.close();
    } finally {
      background.shutdownNow();
    }
  }

  public FileSystem fileSystem() {
    return fileSystem;
  }

  private Path resolve(String path) {
    return path.isEmpty() ? root : new Path(root, path);
  }

  /** One level at a time, since HDFS gives implied parents the permissions of theirs. */
  private void createDirectory(Path directory) throws IOException {
    if (!fileSystem.exists(directory)) {
      if (!directory.equals(root)) {
        createDirectory(directory.getParent());
      }
      fileSystem.mkdirs(directory, directoryPermissions);
    }
  }
}
