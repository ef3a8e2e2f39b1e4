package io.logloom.publish;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The directories that Hadoop gave this JVM for its logs. All paths have their links resolved. */
public final class LogDirectories {
  public static final LogDirectories OF_JVM =
      new LogDirectories(System.getenv(), System.getProperty("hadoop.log.dir"));

  private final boolean areRead;
  private final List<Path> ofContainer = new ArrayList<>();
  private final List<Path> all = new ArrayList<>();
  private final Optional<Path> standardOutput;
  private final Optional<Path> standardError;

  LogDirectories(Map<String, String> environment, @Nullable String ofDaemon) {
    areRead = environment.containsKey("CONTAINER_ID") || ofDaemon != null;
    for (String directory : environment.getOrDefault("LOG_DIRS", "").split(",", -1)) {
      real(directory).ifPresent(ofContainer::add);
    }
    all.addAll(ofContainer);
    Optional.ofNullable(ofDaemon).flatMap(LogDirectories::real).ifPresent(all::add);
    standardOutput = all.isEmpty() ? Optional.empty() : real("/proc/self/fd/1");
    standardError = all.isEmpty() ? Optional.empty() : real("/proc/self/fd/2");
  }

  /** The file that standard output leads to, if it is among the container's logs. */
  public Optional<Path> standardOutput() {
    return standardOutput.filter(this::isOfContainer);
  }

  /** The file that standard error leads to, if it is among the container's logs. */
  public Optional<Path> standardError() {
    return standardError.filter(this::isOfContainer);
  }

  /** Whether the agent or the harvester is likely to read this JVM's log files. */
  boolean areRead() {
    return areRead;
  }

  boolean isOfContainer(Path path) {
    return ofContainer.stream().anyMatch(path::startsWith);
  }

  Optional<Path> firstOfContainer() {
    return ofContainer.stream().findFirst();
  }

  /** Whether {@link #lengths} has the file if it exists. */
  boolean has(Path file) {
    return all.contains(file.getParent());
  }

  /** Names stay paths, since without a locale Java cannot make a path of every text. */
  Map<Path, Long> lengths() {
    Map<Path, Long> lengths = new HashMap<>();
    for (Path directory : all) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
        files.forEach(file -> lengths.put(file, lengthOf(file)));
      } catch (IOException | RuntimeException unreadable) {
        // The directory is gone, or a security manager hides it.
      }
    }
    return lengths;
  }

  /**
   * A logger's file, if a marker can speak for it. Child processes inherit the standard streams, so
   * the lengths of their files prove nothing.
   */
  Optional<Path> resolve(Path file) {
    String name = String.valueOf(file.getFileName());
    try {
      return real(String.valueOf(file.toAbsolutePath().getParent()))
          .map(directory -> directory.resolve(name))
          .filter(
              path -> name.indexOf('\n') < 0 && path.toFile().isFile() == path.toFile().exists())
          .filter(path -> !Optional.of(path).equals(standardOutput))
          .filter(path -> !Optional.of(path).equals(standardError));
    } catch (SecurityException hidden) {
      return Optional.empty();
    }
  }

  private static long lengthOf(Path file) {
    try {
      return Files.size(file);
    } catch (IOException deleted) {
      return 0;
    }
  }

  private static Optional<Path> real(String path) {
    try {
      return path.isEmpty() ? Optional.empty() : Optional.of(Paths.get(path).toRealPath());
    } catch (IOException | RuntimeException missing) {
      return Optional.empty();
    }
  }
}
