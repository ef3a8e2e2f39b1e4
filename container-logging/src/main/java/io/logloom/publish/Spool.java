package io.logloom.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The directory where one user's JVMs keep batches for one topic. They need no locks: any of them
 * may send any file and then delete it, and the worst that comes of a race is a resend.
 */
final class Spool {
  /** Savers remember a source only this long, so an older file could be stored twice. */
  static final Duration EXPIRY = Duration.ofDays(7);

  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  private final Path directory;
  private final Clock clock;
  private final Map<Long, Integer> partitions = new HashMap<>();
  private final Map<Long, Integer> fileCounts = new HashMap<>();
  private long bytes;
  private @Nullable UserPrincipal self;

  Spool(PublisherSettings settings, Clock clock) {
    String user = System.getProperty("user.name", "").replaceAll("[^\\w.-]", "_");
    String destination = settings.destination();
    String digest = UUID.nameUUIDFromBytes(destination.getBytes(UTF_8)).toString().substring(0, 8);
    this.directory = settings.spoolDirectory().resolve("logloom-spool-" + user + "-" + digest);
    this.clock = clock;
  }

  Path directory() {
    return directory;
  }

  /** Lists the files that other JVMs left, in each source's order. Deletes expired stray files. */
  synchronized List<SpoolFile> inherit() throws IOException {
    List<SpoolFile> inherited = new ArrayList<>();
    if (!Files.exists(directory, NOFOLLOW_LINKS)) {
      return inherited;
    }
    ensurePrivate();
    List<Long> own = new ArrayList<>(fileCounts.keySet());
    try (Stream<Path> listing = Files.list(directory)) {
      for (Path path : listing.sorted().toArray(Path[]::new)) {
        SpoolFile file = SpoolFile.at(path);
        if (file == null && isExpired(path)) {
          Files.deleteIfExists(path);
        } else if (file != null && !own.contains(file.source)) {
          count(file, 1);
          inherited.add(file);
        }
      }
    }
    return inherited;
  }

  /** Writes a batch, unless the spool would then be larger than the limit. */
  synchronized @Nullable SpoolFile write(Batch batch, long limit) throws IOException {
    if (bytes + batch.record.length > limit) {
      return null;
    }
    byte[] content = SpoolFile.contentOf(batch);
    SpoolFile file = SpoolFile.of(directory, batch, content);
    ensurePrivate();
    if (!fileCounts.containsKey(batch.source)) {
      writePartition(batch.source);
    }
    PrivateFile.write(file.path, content);
    count(file, 1);
    return file;
  }

  /** Returns null if another JVM has deleted the file. Throws if the file is expired or damaged. */
  @Nullable Batch read(SpoolFile file) throws IOException {
    try {
      if (isExpired(file.path)) {
        throw new IOException("it is more than " + EXPIRY.toDays() + " days old");
      }
      return file.read();
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /** A file that cannot be deleted will be sent again, which is harmless. */
  synchronized void delete(SpoolFile file) {
    count(file, -1);
    file.path.toFile().delete();
  }

  /** Gives up an inherited file, which stays for another JVM. */
  synchronized void leave(SpoolFile file) {
    count(file, -1);
  }

  /** The partition that a source has been sent to, by this JVM or an earlier one. */
  synchronized int partitionOf(long source) {
    Integer known = partitions.get(source);
    if (known != null) {
      return known;
    }
    try {
      return Integer.parseInt(new String(Files.readAllBytes(partitionFile(source)), UTF_8));
    } catch (IOException | NumberFormatException e) {
      return Transport.NO_PARTITION;
    }
  }

  /** Records a source's partition before anything is sent; also on disk if it has spool files. */
  synchronized void pin(long source, int partition) throws IOException {
    Integer earlier = partitions.put(source, partition);
    if ((earlier == null || earlier != partition) && fileCounts.containsKey(source)) {
      writePartition(source);
    }
  }

  /** This file is kept after the source's batches are gone, since another JVM may still use it. */
  private void writePartition(long source) throws IOException {
    Integer partition = partitions.get(source);
    if (partition != null) {
      PrivateFile.write(partitionFile(source), partition.toString().getBytes(UTF_8));
    }
  }

  private Path partitionFile(long source) {
    return directory.resolve(String.format("%016x.partition", source));
  }

  private void count(SpoolFile file, int sign) {
    bytes += sign * file.bytes;
    fileCounts.merge(file.source, sign, (a, b) -> a + b == 0 ? null : a + b);
  }

  private boolean isExpired(Path path) {
    long modified = path.toFile().lastModified();
    return modified != 0 && clock.millis() - modified > EXPIRY.toMillis();
  }

  /** Another user could create this directory in /tmp first, to read our logs or inject theirs. */
  private void ensurePrivate() throws IOException {
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory, PosixFilePermissions.asFileAttribute(PRIVATE));
    }
    PosixFileAttributes found =
        Files.readAttributes(directory, PosixFileAttributes.class, NOFOLLOW_LINKS);
    if (!found.isDirectory() || !found.permissions().equals(PRIVATE)) {
      throw new IOException("it must be a directory with permissions 700");
    }
    if (self == null) {
      Path probe = Files.createTempFile(directory, null, null);
      try {
        self = Files.getOwner(probe);
      } finally {
        Files.delete(probe);
      }
    }
    if (!self.equals(found.owner())) {
      throw new IOException("it belongs to " + found.owner());
    }
  }
}
