package io.logloom.store.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.hdfs.DistributedFileSystem.HdfsDataOutputStreamBuilder;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.BlockWrite;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.Retry;
import org.apache.hadoop.io.IOUtils;

/** Storage in HDFS. */
final class HadoopStorage implements Storage {
  private final FileSystem fileSystem;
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
    this.fileSystem = FileSystem.newInstance(root.toUri(), own);
    this.root = fileSystem.makeQualified(root);
    this.directoryPermissions = directories;
    this.filePermissions = files;
  }

  @Override
  public OutputStream create(String path) throws IOException {
    Path file = resolve(path);
    createDirectory(file.getParent());
    FSDataOutputStreamBuilder<?, ?> builder =
        fileSystem.createFile(file).overwrite(false).permission(filePermissions);
    if (builder instanceof HdfsDataOutputStreamBuilder hdfs) {
      // Erasure-coded files ignore hsync, and hsync covers earlier blocks only with syncBlock.
      hdfs.replicate().syncBlock();
    }
    return new NewFile(file, builder.build());
  }

  @Override
  public byte[] read(String path, long offset, int length) throws IOException {
    return reading(
        path,
        in -> {
          byte[] bytes = new byte[length];
          in.readFully(offset, bytes);
          return bytes;
        });
  }

  @Override
  public byte[] readAll(String path) throws IOException {
    return reading(path, InputStream::readAllBytes);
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
    fileSystem.close();
  }

  FileSystem fileSystem() {
    return fileSystem;
  }

  private interface Reading {
    byte[] from(FSDataInputStream in) throws IOException;
  }

  private byte[] reading(String path, Reading reading) throws IOException {
    try (FSDataInputStream in = fileSystem.open(resolve(path))) {
      return reading.from(in);
    } catch (BlockMissingException | ChecksumException e) {
      throw new UnreadableFileException(path + " has a block with no good replica in HDFS", e);
    }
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

  /**
   * HDFS throws the very same exception again from every later call, which would turn a caller's
   * try-with-resources into an {@link IllegalArgumentException}. So each failure is wrapped anew.
   */
  private final class NewFile extends OutputStream {
    private final Path path;
    private final FSDataOutputStream out;

    NewFile(Path path, FSDataOutputStream out) {
      this.path = path;
      this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        out.write(bytes, offset, length);
      } catch (IOException e) {
        throw new IOException(e.getMessage(), e);
      }
    }

    @Override
    public void close() throws IOException {
      try {
        out.hsync();
        out.close();
      } catch (IOException e) {
        // Over quota, every retry would otherwise leave an empty file.
        IOUtils.cleanupWithLogger(null, out, () -> fileSystem.delete(path, false));
        throw new IOException(e.getMessage(), e);
      }
    }
  }
}
