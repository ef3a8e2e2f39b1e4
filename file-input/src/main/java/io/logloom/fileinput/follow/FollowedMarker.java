package io.logloom.fileinput.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.fileinput.FileIo;
import io.logloom.fileinput.markers.Coverage.Found;
import io.logloom.fileinput.markers.KeptRecords;
import io.logloom.fileinput.markers.MarkerRights;
import io.logloom.marker.Marker;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A marker whose JVM may still run. It stays open until the JVM has ended, since YARN may delete it
 * right after its last change.
 */
final class FollowedMarker implements Closeable {
  /** A live JVM nearly always sends its kept records itself, in a moment. */
  private static final Duration KEPT_WAIT = Duration.ofSeconds(5);

  /** How long the logs wait for a live JVM's marker that is of no use as it is. */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  final ListedFile file;
  private @Nullable FileChannel channel;
  private byte[] content = {};
  private @Nullable Marker latest;
  private int size;
  private boolean isReleased;
  private boolean isLive = true;

  /** The last state whose kept records have all been sent. */
  private @Nullable Marker usable;

  /** Since when the latest state has been another than that. */
  private @Nullable Instant behindSince;

  private boolean hasGivenUp;

  FollowedMarker(ListedFile file) {
    this.file = file;
  }

  /** Whether it is of version 1. */
  boolean isReleased() {
    return isReleased;
  }

  boolean isLive() {
    return isLive;
  }

  /** A marker that is final has been closed, so a new one may have its inode. */
  boolean isAsListed(ListedFile listed) {
    return isLive ? listed.key().equals(file.key()) : listed.equals(file);
  }

  /** The most bytes that it has had. */
  int size() {
    return size;
  }

  /**
   * Reads the marker again, unless its JVM had ended.
   *
   * @param takesMemory for so many more bytes, or refuses
   */
  void refresh(IntPredicate takesMemory) throws IOException {
    if (!isLive) {
      return;
    }
    channel = channel != null ? channel : FileAccess.open(file);
    // In this order, since a marker is final only once its lock is free.
    boolean isLocked = isLocked(channel);
    byte[] read = FileIo.from(channel, 0).readNBytes(Marker.MAX_BYTES);
    if (read.length > size && !takesMemory.test(read.length - size)) {
      throw new IOException("There is no memory left for markers");
    }
    size = Math.max(size, read.length);
    if (!Arrays.equals(read, content)) {
      content = read;
      isReleased = new String(read, UTF_8).lines().anyMatch("version=1"::equals);
      latest = Marker.parse(read).orElse(null);
    }
    isLive = isLocked;
    if (!isLive) {
      close();
    }
  }

  /** Whether all logs must wait, because {@link #find} knows nothing yet of what it covers. */
  boolean isAwaited(Instant now) {
    return isLive && usable == null && behindSince != null && !isBehindFor(LONGEST_WAIT, now);
  }

  /** What the marker is known to say, after its kept records have been sent if that is due. */
  Optional<Found> find(MarkerRights rights, Instant now) throws IOException {
    Marker marker = latest;
    if (marker != null && !rights.accepts(marker)) {
      behindSince = null;
      return Optional.of(new Found(marker, false, isLive));
    }
    if (marker != null
        && (marker.keptBytes() == 0
            || (usable != null && marker.hasKeptOf(usable))
            || ((!isLive || isBehindFor(KEPT_WAIT, now)) && sendKept(marker, rights)))) {
      usable = marker;
      behindSince = null;
    } else if (behindSince == null) {
      behindSince = now;
    }
    return usable != null
        ? Optional.of(new Found(usable, true, isLive && !isBehindFor(LONGEST_WAIT, now)))
        : Optional.ofNullable(marker).map(unusable -> new Found(unusable, false, isLive));
  }

  @Override
  public void close() throws IOException {
    try (FileChannel open = channel) {
      channel = null;
    }
  }

  private boolean isBehindFor(Duration time, Instant now) {
    return behindSince != null && LogGeneration.isOlder(behindSince, time, now);
  }

  private boolean sendKept(Marker marker, MarkerRights rights) throws IOException {
    Optional<KeptRecords> records = rights.keptRecordsOf(marker);
    if (records.isEmpty() || hasGivenUp) {
      return false;
    }
    byte[] kept = readKept(marker.keptBytes());
    int sent = usable != null && usable.hasKept(kept) ? usable.keptBytes() : 0;
    if (!records.get().send(marker, kept, sent)) {
      hasGivenUp = !isLive;
      return false;
    }
    records.get().sender().awaitSent();
    return true;
  }

  private byte[] readKept(int bytes) throws IOException {
    Path path = file.path().resolveSibling(Marker.keptFileOf(file.path().getFileName().toString()));
    try (FileChannel kept = FileAccess.open(ListedFile.at(file.root(), path))) {
      return FileIo.from(kept, 0).readNBytes(bytes);
    } catch (NoSuchFileException deleted) {
      return new byte[0];
    }
  }

  private static boolean isLocked(FileChannel marker) throws IOException {
    try (FileLock lock = marker.tryLock(0, Long.MAX_VALUE, true)) {
      return lock == null;
    } catch (OverlappingFileLockException byThisJvm) {
      return true;
    }
  }
}
