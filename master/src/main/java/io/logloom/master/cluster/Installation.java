package io.logloom.master.cluster;

import io.logloom.core.ScratchDirectory;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.program.ProgramBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The product's files on this machine.
 *
 * @param home holds {@code lib} and the shipped {@code conf}
 * @param conf the admin's configuration, which may be elsewhere
 * @param state where relative paths of files that servers write begin, as home may be read-only
 */
public record Installation(Path home, Path conf, Path state) {
  /** The installation that {@code bin/logloom} started this process from. */
  public static Installation ofThisProcess() {
    return new Installation(
        directory("logloom.home"), directory("logloom.conf.dir"), directory("logloom.state.dir"));
  }

  private static Path directory(String property) {
    return Path.of(Objects.requireNonNull(System.getProperty(property), property + " is not set"))
        .toAbsolutePath();
  }

  /** The admin's file of this name, or else the shipped one. */
  public Path confFile(String name) {
    Path own = conf.resolve(name);
    return Files.exists(own) ? own : home.resolve("conf").resolve(name);
  }

  /** What is added to the programs that this installation launches. */
  public ProgramBundle.Logging programLogging() throws IOException {
    List<Path> logback =
        jars("container").stream()
            .filter(jar -> jar.getFileName().toString().matches("(logback|slf4j-api)-.*"))
            .toList();
    return new ProgramBundle.Logging(appender(), logback, confFile("logback-container.xml"));
  }

  /** A new directory for the files of one launch, which only this user can read. */
  public ScratchDirectory scratch(Settings settings) throws IOException {
    Path parent = state.resolve(settings.get(ClusterSettings.LOCAL_DATA_DIR));
    try {
      return new ScratchDirectory(
          Files.createTempDirectory(Files.createDirectories(parent), "launch-"));
    } catch (IOException e) {
      throw new IOException(
          "Cannot write to %s (%s); check %s"
              .formatted(parent, e, ClusterSettings.LOCAL_DATA_DIR.key()),
          e);
    }
  }

  /** The jar that runs in users' programs. */
  public Path appender() throws IOException {
    return jars("appender").get(0);
  }

  /** The jars in one of the directories under {@code lib}. */
  public List<Path> jars(String directory) throws IOException {
    try (Stream<Path> files = Files.list(home.resolve("lib").resolve(directory))) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }
}
