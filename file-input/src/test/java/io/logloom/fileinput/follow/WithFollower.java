package io.logloom.fileinput.follow;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.logloom.fileinput.MemoryCluster;
import io.logloom.publish.SourceDetector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A follower of real files, with the test's own clock and cluster. */
abstract class WithFollower {
  static final String HEADER = "2024-02-29 13:04:05,678 INFO a.B: ";
  private static final List<Path> ANYWHERE = List.of(Path.of("/"));

  @TempDir Path logs;
  @TempDir Path state;

  final MemoryCluster cluster = new MemoryCluster();
  final Set<String> problems = new HashSet<>();
  Instant now = Instant.now();
  private PositionStore positions;
  LogFollower follower;
  List<WatchedPath> watches;
  Path log;
  private int rotations;
  String host = SourceDetector.localHost();
  int maxOpenFiles = 1_000;

  @BeforeEach
  void start() throws IOException {
    log = logs.resolve("shop.log");
    positions = PositionStore.open(state);
    follower =
        new LogFollower(positions, cluster, cluster.placer, host, new OpenFileBudget(maxOpenFiles));
    watch(logs.toString());
  }

  @AfterEach
  void kill() throws IOException {
    follower.close();
    positions.close();
  }

  void watch(String... paths) throws IOException {
    watches =
        Stream.of(paths)
            .map(path -> new WatchedPath(path, Map.of("timezone", "UTC"), ANYWHERE, warning -> {}))
            .toList();
    follower.scan(watches, now, problems::add);
  }

  void restart() throws IOException {
    follower.close();
    follower =
        new LogFollower(positions, cluster, cluster.placer, host, new OpenFileBudget(maxOpenFiles));
  }

  void forgetPositions() throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(state, "*.position")) {
      for (Path file : files) {
        Files.delete(file);
      }
    }
    restart();
  }

  void round() throws IOException {
    now = now.plusMillis(250);
    follower.scan(watches, now, problems::add);
    follower.send(cluster.sender(), now, problems::add);
  }

  void settle() throws IOException {
    for (int i = 0; i < 4; i++) {
      round();
      now = now.plusSeconds(3);
    }
  }

  void append(Path file, String text) throws IOException {
    Files.writeString(file, text, CREATE, APPEND);
    Files.setLastModifiedTime(file, FileTime.from(now));
  }

  /** Moves the copies up by one, as Log4j and logrotate do, and returns the free name. */
  private Path renumberCopies() throws IOException {
    for (int i = rotations++; i >= 1; i--) {
      for (String extension : List.of("", ".gz")) {
        if (Files.exists(copy(i + extension))) {
          Files.move(copy(i + extension), copy((i + 1) + extension));
        }
      }
    }
    return copy("1");
  }

  Path copy(String suffix) {
    return logs.resolve("shop.log." + suffix);
  }

  void rename() throws IOException {
    if (Files.exists(log)) {
      Files.move(log, renumberCopies());
    }
  }

  void copyAndTruncate() throws IOException {
    if (Files.exists(log)) {
      Files.copy(log, renumberCopies());
      Files.writeString(log, "");
    }
  }

  void compress() throws IOException {
    if (Files.exists(copy("1"))) {
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(copy("1.gz")))) {
        Files.copy(copy("1"), out);
      }
      Files.delete(copy("1"));
    }
  }
}
