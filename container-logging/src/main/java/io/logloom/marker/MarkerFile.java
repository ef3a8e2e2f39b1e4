package io.logloom.marker;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A marker and its kept records on disk. The marker is locked for as long as it may change.
 *
 * <p>Both are changed in place, since ext4 writes a file to the disk when it replaces another. They
 * are not written through channels, which an interrupt of the program's thread would close.
 */
final class MarkerFile implements Closeable {
  private static final Duration EXPIRY = Duration.ofDays(30);

  private final Marker marker;
  private final Path path;
  private final Path keptPath;
  private final CRC32 keptChecksum = new CRC32();
  private @Nullable RandomAccessFile out;
  private @Nullable RandomAccessFile kept;
  private byte[] written = {};

  MarkerFile(Path directory, Marker marker) {
    String name = String.format("%s%016x", Marker.PREFIX, ThreadLocalRandom.current().nextLong());
    this.marker = marker;
    this.path = directory.resolve(name);
    this.keptPath = directory.resolve(Marker.keptFileOf(name));
  }

  /** Adds a record for the next {@link #write}. Returns false if there is no room for it. */
  boolean keep(byte[] record) {
    if (marker.keptBytes + (record.length + 2L) / 3 * 4 >= Marker.MAX_KEPT_BYTES) {
      return false;
    }
    byte[] line = Base64.getEncoder().encode(record);
    try {
      if (kept == null) {
        kept = new RandomAccessFile(keptPath.toFile(), "rw");
      }
      kept.seek(marker.keptBytes);
      kept.write(line);
      kept.write('\n');
    } catch (IOException diskIsFull) {
      return false;
    }
    keptChecksum.update(line, 0, line.length);
    keptChecksum.update('\n');
    marker.keptBytes += line.length + 1;
    marker.keptChecksum = keptChecksum.getValue();
    return true;
  }

  /** The next {@link #write} removes the kept records, after it has stopped referring to them. */
  void dropKept() {
    keptChecksum.reset();
    marker.keptBytes = 0;
  }

  /**
   * @param mayBeLast whether to leave no empty file of kept records behind
   */
  void write(boolean mayBeLast) throws IOException {
    byte[] content = marker.toBytes();
    // YARN deletes the files that it aggregates while the container runs.
    if (out == null || !path.toFile().exists()) {
      create(content);
    } else if (!Arrays.equals(content, written)) {
      out.seek(0);
      out.write(content);
      out.setLength(content.length);
    }
    written = content;
    if (kept != null && marker.keptBytes == 0) {
      if (mayBeLast || !keptPath.toFile().exists()) {
        closeKept();
        Files.deleteIfExists(keptPath);
      } else if (kept.length() > 0) {
        kept.setLength(0);
      }
    }
  }

  @Override
  public void close() throws IOException {
    closeMarker();
    closeKept();
  }

  /** A reader must never find the marker of a live JVM without its lock. */
  private void create(byte[] content) throws IOException {
    closeMarker();
    Path unfinished = path.resolveSibling(".logloom-unfinished" + path.getFileName());
    Files.deleteIfExists(unfinished);
    RandomAccessFile file = new RandomAccessFile(Files.createFile(unfinished).toFile(), "rw");
    try {
      if (file.getChannel().tryLock() == null) {
        throw new IOException(unfinished + " is locked");
      }
      file.write(content);
      Files.move(unfinished, path, ATOMIC_MOVE);
      out = file;
    } catch (IOException | RuntimeException e) {
      file.close();
      Files.deleteIfExists(unfinished);
      throw e;
    }
    deleteExpired();
  }

  /** Deletes the markers that earlier JVMs have left in a daemon's directory long ago. */
  private void deleteExpired() throws IOException {
    long now = Files.getLastModifiedTime(path).toMillis();
    try (DirectoryStream<Path> markers =
        Files.newDirectoryStream(path.resolveSibling("."), Marker.PREFIX + "*")) {
      for (Path other : markers) {
        if (now - Files.getLastModifiedTime(other, NOFOLLOW_LINKS).toMillis() > EXPIRY.toMillis()) {
          other.toFile().delete(); // A failure is harmless; it may be another user's.
        }
      }
    }
  }

  private void closeMarker() throws IOException {
    try (RandomAccessFile unused = out) {
      out = null;
    }
  }

  private void closeKept() throws IOException {
    try (RandomAccessFile unused = kept) {
      kept = null;
    }
  }
}
