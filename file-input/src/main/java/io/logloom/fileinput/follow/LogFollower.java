package io.logloom.fileinput.follow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.logloom.fileinput.FileIo;
import io.logloom.fileinput.identify.SourceResolver;
import io.logloom.fileinput.job.CachingPlacer;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.Placer;
import io.logloom.fileinput.registry.FileRegistry;
import io.logloom.fileinput.send.RecordSender;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Follows logs in rounds: {@link #scan}, then {@link #send}. It is safe to kill at any point. An
 * {@link IOException} means that positions cannot be saved. Errors in one log go to {@code
 * problems}.
 */
public final class LogFollower implements Closeable {
  private static final int CHUNK_BYTES = 256 * 1024;
  private static final long MAX_HELD_BYTES = 4 << 20;
  private static final Duration SAVED_EVERY = Duration.ofSeconds(5);
  private static final Duration SWEPT_EVERY = Duration.ofHours(1);
  private static final Duration ORPHANS_KEPT = Duration.ofDays(7);

  private final PositionStore positions;
  private final FileRegistry registry;
  private final Placer placer;
  private final String host;
  private final OpenFileBudget budget;
  private final Map<Path, FollowedLog> logs = new LinkedHashMap<>();

  /** By their ids and directories. */
  private final Map<List<String>, FollowedContainer> containers = new HashMap<>();

  private final Map<Path, DirectoryMarkers> markers = new HashMap<>();
  private final AtomicLong markerMemory = new AtomicLong(DirectoryMarkers.MEMORY);
  private final byte[] chunk = new byte[CHUNK_BYTES];
  private Instant savedAt = Instant.EPOCH;
  private Instant sweptAt = Instant.EPOCH;

  public LogFollower(
      PositionStore positions,
      FileRegistry registry,
      Placer placer,
      String host,
      OpenFileBudget budget) {
    this.positions = positions;
    this.registry = registry;
    this.placer = new CachingPlacer(placer);
    this.host = host;
    this.budget = budget;
  }

  /** Finds new, rotated and deleted files. If two paths match a log, the first one applies. */
  void scan(List<WatchedPath> watches, Instant now, Consumer<String> problems) throws IOException {
    Set<Path> seen = new HashSet<>();
    for (WatchedPath watch : watches) {
      boolean isNew = !positions.hasFollowed(watch);
      List<String> obstacles = new ArrayList<>();
      Map<Path, List<ListedFile>> scanned = watch.scan(obstacles::add);
      obstacles.forEach(problems);
      for (var found : scanned.entrySet()) {
        if (seen.add(found.getKey())) {
          locate(found.getKey(), found.getValue(), watch, isNew, now, problems);
        }
      }
      // Files that are unreadable now must still count as backlog once they become readable.
      boolean refused =
          scanned.isEmpty()
              && !obstacles.isEmpty()
              && !Files.notExists(WatchedPath.fixedPartOf(watch.path()));
      if (isNew && !refused) {
        positions.markFollowed(watch);
      }
    }
    int followed = logs.size();
    for (var entry : new HashMap<>(logs).entrySet()) {
      FollowedLog log = entry.getValue();
      if (!watches.contains(log.watch())) {
        stop(entry.getKey());
      } else if (!seen.contains(entry.getKey())) {
        log.locate(List.of(), false, now, problems);
        if (log.isEmpty() && log.mayRepeatContent() && Files.notExists(entry.getKey())) {
          stop(entry.getKey());
        } else if (log.isEmpty() && !log.mayReturn()) {
          logs.remove(entry.getKey());
          positions.delete(entry.getKey());
        }
      }
    }
    if (logs.size() < followed) {
      forgetMarkersBut(logs.keySet().stream().map(Path::getParent).collect(toSet()));
      containers
          .values()
          .retainAll(
              logs.values().stream().flatMap(log -> log.container().stream()).collect(toSet()));
    }
    if (LogGeneration.isOlder(sweptAt, SWEPT_EVERY, now) && !logs.isEmpty()) {
      positions.sweep(logs.keySet(), now.minus(ORPHANS_KEPT));
      sweptAt = now;
    }
  }

  private void locate(
      Path path,
      List<ListedFile> files,
      WatchedPath watch,
      boolean isBacklog,
      Instant now,
      Consumer<String> problems)
      throws IOException {
    FollowedLog log = logs.get(path);
    if (log == null || !log.watch().equals(watch)) {
      stop(path);
      try {
        log =
            new FollowedLog(
                positions.load(path), watch, host, registry, this::containerOf, budget, now);
      } catch (IOException e) {
        problems.accept("Cannot follow " + path + ": " + FileIo.reason(e));
        return;
      }
      logs.put(path, log);
    }
    log.locate(files, isBacklog, now, problems);
    log.save(positions, false);
  }

  private void forgetMarkersBut(Set<Path> directories) throws IOException {
    for (Path directory : List.copyOf(markers.keySet())) {
      if (!directories.contains(directory)) {
        requireNonNull(markers.remove(directory)).close();
      }
    }
  }

  private FollowedContainer containerOf(ContainerPath file) {
    return containers.computeIfAbsent(
        List.of(file.container(), file.directory()), key -> new FollowedContainer(file, placer));
  }

  private void stop(Path path) throws IOException {
    FollowedLog log = logs.remove(path);
    if (log != null) {
      log.close();
      log.save(positions, true);
    }
  }

  /** Sends a share of what is new in each log. Returns whether more is waiting. */
  boolean send(RecordSender sender, Instant now, Consumer<String> problems) throws IOException {
    boolean more = false;
    SourceResolver resolver = new SourceResolver(registry, sender, /* follows= */ true);
    try {
      for (Map.Entry<Path, FollowedLog> entry : logs.entrySet()) {
        FollowedLog log = entry.getValue();
        DirectoryMarkers beside =
            markers.computeIfAbsent(
                entry.getKey().getParent(), in -> new DirectoryMarkers(in, markerMemory));
        more |= log.read(sender, resolver, beside, chunk, now, problems);
        log.save(positions, false);
        if (sender.heldBytes() > MAX_HELD_BYTES) {
          sender.awaitAll();
        }
      }
      registry.flush(); // Before the events, so that an import can find their source.
      sender.awaitAll();
      logs.values().forEach(FollowedLog::acknowledge);
    } finally {
      logs.values().forEach(FollowedLog::rollBack);
    }
    if (LogGeneration.isOlder(savedAt, SAVED_EVERY, now)) {
      for (FollowedLog log : logs.values()) {
        log.save(positions, true);
      }
      savedAt = now;
    }
    return more;
  }

  int logs() {
    return logs.size();
  }

  long unsentBytes() {
    return logs.values().stream().mapToLong(FollowedLog::unsentBytes).sum();
  }

  /** Closes the files. It saves nothing, since recovery does not depend on a clean stop. */
  @Override
  public void close() throws IOException {
    for (FollowedLog log : logs.values()) {
      log.close();
    }
    forgetMarkersBut(Set.of());
  }
}
