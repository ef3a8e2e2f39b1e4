package io.logloom.publish;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Writes the marker files that tell the host agent which log files this JVM ships itself. The
 * manual's page on formats specifies them. Thread-safe.
 */
final class ShippedMarkerWriter {
  static final Duration PERIOD = Duration.ofSeconds(2);

  private static final String PREFIX = ".logloom-shipped-";
  private static final Duration KEPT = Duration.ofDays(30);

  private final String name;
  private final Clock clock;
  private final long from;
  private final RecurringFailure failure;
  private final Map<Path, Set<String>> written = new HashMap<>();

  ShippedMarkerWriter(long source, Clock clock, Consumer<String> report) {
    this.name = String.format("%s%016x", PREFIX, source);
    this.clock = clock;
    this.from = clock.millis();
    this.failure = new RecurringFailure(report);
  }

  /** Marks the inputs' files as shipped up to now. */
  void renew(Collection<Input> inputs) {
    // Outside our lock: these calls take the framework's lock, which another caller may hold.
    Map<Path, Set<String>> entries = new HashMap<>();
    for (Input input : inputs) {
      input.loggedFiles().forEach(file -> add(entries, "logged=", file));
      input.printedFiles().forEach(file -> add(entries, "printed=", file));
    }
    entries.forEach(this::renew);
  }

  private static void add(Map<Path, Set<String>> entries, String key, Path file) {
    Path directory = file.toAbsolutePath().getParent();
    if (directory != null && Files.isRegularFile(file)) {
      entries.computeIfAbsent(directory, any -> new TreeSet<>()).add(key + file.getFileName());
    }
  }

  private synchronized void renew(Path directory, Set<String> entries) {
    Path marker = directory.resolve(name);
    // A file stays listed after a reconfiguration, since its earlier events were shipped.
    Set<String> all = written.computeIfAbsent(directory, any -> new TreeSet<>());
    try {
      if (all.addAll(entries) || !marker.toFile().setLastModified(clock.millis())) {
        List<String> lines = new ArrayList<>(Arrays.asList("version=1", "from=" + from));
        lines.addAll(all);
        Path unfinished = directory.resolve(".unfinished" + name);
        Files.deleteIfExists(unfinished);
        Files.move(Files.write(unfinished, lines, CREATE_NEW), marker, ATOMIC_MOVE);
        deleteOld(directory);
      }
    } catch (IOException e) {
      failure.begin("the host agent may repeat the files in " + directory + ": " + e);
    }
  }

  private void deleteOld(Path directory) throws IOException {
    try (DirectoryStream<Path> markers = Files.newDirectoryStream(directory, PREFIX + "*")) {
      for (Path marker : markers) {
        long touched = Files.getLastModifiedTime(marker, NOFOLLOW_LINKS).toMillis();
        if (clock.millis() - touched > KEPT.toMillis()) {
          marker.toFile().delete(); // A failure is harmless; it may be another user's.
        }
      }
    }
  }
}
