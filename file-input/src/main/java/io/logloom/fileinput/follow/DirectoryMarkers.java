package io.logloom.fileinput.follow;

import io.logloom.fileinput.markers.Coverage;
import io.logloom.fileinput.markers.MarkerRights;
import io.logloom.fileinput.text.TextReader;
import io.logloom.marker.Marker;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The markers in a directory of followed logs. They stay known when the directory is deleted. */
final class DirectoryMarkers implements Closeable {
  /** A directory that changed within this time may change again without getting a new time. */
  private static final Duration COARSEST_TICK = Duration.ofSeconds(2);

  /** How long a JVM may take to list a file that it has rotated. */
  private static final Duration FRESH = Duration.ofSeconds(10);

  /** The heap that the markers of all directories may take. */
  static final long MEMORY = 32 << 20;

  /** The most heap that a byte of a marker takes once it is parsed. */
  private static final int HEAP_PER_BYTE = 20;

  private static final int HEAP_PER_MARKER = 1_000;

  // A job must not use up the agent's time or its open files.
  private static final int MAX_MARKERS = 1_000;
  private static final int MAX_OPEN = 8;

  /**
   * What JVMs have sent of a file.
   *
   * @param decided from this offset on, the file must wait
   * @param released by the markers of version 1
   */
  record Shipped(Coverage coverage, long decided, TextReader.Exclusion released) {
    static final Shipped NOTHING =
        new Shipped(Coverage.NONE, Long.MAX_VALUE, TextReader.Exclusion.NONE);
  }

  private final Path directory;
  private final Map<Path, FollowedMarker> markers = new HashMap<>();
  private final Map<Path, TextReader.Exclusion> released = new HashMap<>();
  private final AtomicLong free;
  private long taken;
  private @Nullable FileTime listedAt;

  /**
   * @param free what all directories have left of {@link #MEMORY}
   */
  DirectoryMarkers(Path directory, AtomicLong free) {
    this.free = free;
    this.directory = directory;
  }

  /** Call it after reading the file's size: a JVM lists a file before it writes to the file. */
  Shipped of(Path log, ListedFile file, OpenFile content, MarkerRights rights, Instant now)
      throws IOException {
    list(file.root(), now);
    List<Coverage.Found> found = new ArrayList<>();
    List<Path> ofVersion1 = new ArrayList<>();
    boolean mustWait = false;
    int open = 0;
    for (FollowedMarker marker : markers.values()) {
      if (refresh(marker)) {
        marker.find(rights, now).ifPresent(found::add);
        mustWait |= marker.isAwaited(now);
        if (marker.isReleased()) {
          ofVersion1.add(marker.file.path());
        } else if (marker.isLive() && ++open > MAX_OPEN) {
          marker.close();
        }
      }
    }
    String name = file.path().getFileName().toString();
    boolean isFresh = !LogGeneration.isOlder(file.modified(), FRESH, now);
    Coverage coverage = Coverage.of(found, name, isFresh, () -> content.from(0));
    return new Shipped(coverage, mustWait ? 0 : coverage.decided(), releasedOf(log, ofVersion1));
  }

  @Override
  public void close() throws IOException {
    free.addAndGet(taken);
    taken = 0;
    for (FollowedMarker marker : markers.values()) {
      marker.close();
    }
  }

  /** A directory never takes more than it leaves, so that small markers still fit. */
  private boolean take(long bytes) {
    boolean fits = bytes <= 0 || taken + bytes <= free.get() - bytes;
    if (fits) {
      taken += bytes;
      free.addAndGet(-bytes);
    }
    return fits;
  }

  /** A marker that cannot be read, or that does not fit, counts as none. */
  private boolean refresh(FollowedMarker marker) throws IOException {
    try {
      marker.refresh(growth -> take((long) growth * HEAP_PER_BYTE));
      return true;
    } catch (IOException e) {
      marker.close();
      return false;
    }
  }

  private TextReader.Exclusion releasedOf(Path log, List<Path> ofVersion1) throws IOException {
    try {
      if (!ofVersion1.isEmpty() && Files.isDirectory(directory)) {
        released.put(log, ReleasedMarkers.exclusionOf(log, ofVersion1));
      }
    } catch (NoSuchFileException deletedWithItsLog) {
      // Keep using the markers that were last read.
    }
    return released.getOrDefault(log, TextReader.Exclusion.NONE);
  }

  private void list(Path root, Instant now) throws IOException {
    try {
      FileTime modified = Files.getLastModifiedTime(directory);
      if (modified.equals(listedAt)) {
        return;
      }
      try (DirectoryStream<Path> paths = Files.newDirectoryStream(directory, Marker.PREFIX + "*")) {
        for (Path path : paths) {
          add(root, path);
        }
      }
      listedAt = LogGeneration.isOlder(modified.toInstant(), COARSEST_TICK, now) ? modified : null;
    } catch (NoSuchFileException deleted) {
      listedAt = null;
    }
  }

  private void add(Path root, Path path) throws IOException {
    ListedFile file;
    try {
      file = ListedFile.at(root, path);
    } catch (NoSuchFileException expired) {
      return;
    }
    FollowedMarker known = markers.get(file.path());
    if (known == null
        ? markers.size() < MAX_MARKERS && take(HEAP_PER_MARKER)
        : !known.isAsListed(file)) {
      markers.put(file.path(), new FollowedMarker(file));
      if (known != null) {
        take((long) -known.size() * HEAP_PER_BYTE);
        known.close();
      }
    }
  }
}
