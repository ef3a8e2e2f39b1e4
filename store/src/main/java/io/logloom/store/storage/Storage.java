package io.logloom.store.storage;

import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * A tree of files that are written once. Paths are relative to its root, and directories appear as
 * they are needed. Reading a missing file throws {@link FileNotFoundException}. Safe for many
 * threads.
 */
public interface Storage extends Closeable {
  /** A child of a directory; {@code modified} is in epoch milliseconds. */
  record Entry(String name, boolean directory, long size, long modified) {}

  /** The store that the settings name, in the cluster that {@code hadoop} describes. */
  static Storage open(Settings settings, Configuration hadoop) throws IOException {
    return open(
        settings.get(StoreSettings.ROOT),
        hadoop,
        settings.get(StoreSettings.DIRECTORY_PERMISSIONS),
        settings.get(StoreSettings.FILE_PERMISSIONS));
  }

  static Storage open(
      String location, Configuration hadoop, FsPermission directories, FsPermission files)
      throws IOException {
    var root = new org.apache.hadoop.fs.Path(location);
    URI uri = root.toUri();
    String scheme = (uri.getScheme() != null ? uri : FileSystem.getDefaultUri(hadoop)).getScheme();
    // Hadoop's local file system neither syncs nor sets permissions without forking a process.
    return "file".equals(scheme)
        ? new LocalStorage(Path.of(uri.getPath()), directories, files)
        : new HadoopStorage(root, hadoop, directories, files);
  }

  /** Creates a file that does not exist. It is durable once the stream has been closed. */
  OutputStream create(String path) throws IOException;

  /** Throws {@link EOFException} if the file ends sooner. */
  byte[] read(String path, long offset, int length) throws IOException;

  byte[] readAll(String path) throws IOException;

  /**
   * Makes later reads see each file as it is now. Otherwise {@link #read} may go on for some
   * minutes with a file that another process has moved, deleted or replaced.
   */
  default void reopenFiles() {}

  /** Moves a file atomically to a new name. Does nothing where {@code from} does not exist. */
  void move(String from, String to) throws IOException;

  /** Deletes a file or an empty directory, and does nothing to anything else. */
  void delete(String path) throws IOException;

  /** A missing directory has no children. */
  List<Entry> list(String directory) throws IOException;

  /** For libraries that write files by themselves: makes a directory, and any above it. */
  void createDirectory(String path) throws IOException;

  URI uriOf(String path);
}
