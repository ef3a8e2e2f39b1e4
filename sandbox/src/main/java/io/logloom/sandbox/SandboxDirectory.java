package io.logloom.sandbox;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The directory that holds all of a sandbox's data: private, and locked for as long as it is open.
 */
final class SandboxDirectory implements Closeable {
  private static final String LOCK = "lock";
  private static final long MIN_FREE_BYTES = 1 << 20;

  /** What a sandbox empties, formats or overwrites. */
  private static final List<String> TAKEN =
      List.of("conf", "hdfs", "kafka", "kerberos", "runs", "yarn", "zookeeper");

  private final Path root;
  private final FileChannel lock;
  private @Nullable Path alias;

  private SandboxDirectory(Path root, FileChannel lock) {
    this.root = root;
    this.lock = lock;
  }

  static SandboxDirectory open(Path path, boolean yarn) throws IOException {
    checkNothingIsInTheWay(path);
    SandboxDirectory directory;
    try {
      Path root = Files.createDirectories(path).toRealPath();
      boolean isSandbox = Files.isRegularFile(root.resolve(LOCK));
      PrivateDirectory.make(root, entry -> isSandbox || entry.endsWith("ext"));
      directory = new SandboxDirectory(root, FileChannel.open(root.resolve(LOCK), CREATE, WRITE));
    } catch (FileSystemException e) {
      throw new IOException("Cannot use %s (%s); choose another --dir".formatted(path, e), e);
    }
    try {
      directory.claim(yarn);
      return directory;
    } catch (IOException e) {
      directory.close();
      throw e;
    }
  }

  private static void checkNothingIsInTheWay(Path path) throws IOException {
    List<String> present = TAKEN.stream().filter(name -> Files.exists(path.resolve(name))).toList();
    if (!present.isEmpty() && !Files.isRegularFile(path.resolve(LOCK))) {
      throw new IOException(
          "%s is not a sandbox's, and one would overwrite its %s; choose another --dir"
              .formatted(path, String.join(", ", present)));
    }
  }

  private void claim(boolean yarn) throws IOException {
    Optional<String> full = fullDisk();
    if (full.isPresent()) {
      throw new IOException(full.get());
    }
    if (lock.tryLock() == null) {
      throw new IOException(
          "Another sandbox is running in %s; stop it, or choose another --dir".formatted(root));
    }
    // The checkpoints in ZooKeeper name files in one kind of store.
    if (Files.exists(zooKeeper()) && Files.exists(hdfs()) != yarn) {
      throw new IOException(
          "%s holds a sandbox made %s --yarn; start it that way, or choose another --dir"
              .formatted(root, yarn ? "without" : "with"));
    }
    if (yarn) {
      Files.createDirectories(hdfs());
    }
  }

  /** What to tell the user, if there is no room left. */
  Optional<String> fullDisk() {
    File disk = root.toFile();
    // Some file systems do not know their size.
    return disk.getTotalSpace() > 0 && disk.getUsableSpace() < MIN_FREE_BYTES
        ? Optional.of(
            "The disk of %s is full; free some space and start the sandbox again, or choose another --dir"
                .formatted(root))
        : Optional.empty();
  }

  Path root() {
    return root;
  }

  /** The root, or a link to it without special characters, for servers that do not quote paths. */
  synchronized Path plainRoot() throws IOException {
    if (root.toString().matches("[\\w./-]+")) {
      return root;
    }
    if (alias == null) {
      Path parent = Files.createTempDirectory("logloom-sandbox-");
      alias = Files.createSymbolicLink(parent.resolve("dir"), root);
    }
    return alias;
  }

  Path zooKeeper() {
    return root.resolve("zookeeper");
  }

  Path hdfs() {
    return root.resolve("hdfs");
  }

  Path resolve(String name) {
    return root.resolve(name);
  }

  @Override
  public synchronized void close() throws IOException {
    lock.close();
    if (alias != null) {
      Files.delete(alias);
      Files.delete(alias.getParent());
    }
  }
}
