package io.logloom.master.cluster.yarn;

import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The Java that containers run on. Our build of Twill starts every JVM, the application master's
 * too, through {@code java.sh}, which prefers a runtime that was shipped with the libraries.
 */
final class JavaRuntime {
  private static final String SCRIPT = "java.sh";

  /** The rest of a JDK is for compiling against it. */
  private static final List<String> PARTS = List.of("bin", "conf", "lib", "release");

  private static final String SOURCES = "src.zip";

  private final Optional<Path> home;

  JavaRuntime(Settings settings) {
    home = settings.get(ClusterSettings.CONTAINER_JAVA_HOME);
    home.ifPresent(JavaRuntime::check);
  }

  private static void check(Path home) {
    if (!Files.isExecutable(home.resolve("bin/java"))
        || !Files.exists(home.resolve("lib/modules"))) {
      throw new InvalidSettingsException(
          List.of(
              "%s is '%s'; it must be the directory of a Java 17 or later, with bin/java and lib/modules"
                  .formatted(ClusterSettings.CONTAINER_JAVA_HOME.key(), home)));
    }
  }

  static void addScriptTo(Path files) throws IOException {
    Resources.asByteSource(Resources.getResource(JavaRuntime.class, SCRIPT))
        .copyTo(MoreFiles.asByteSink(files.resolve(SCRIPT)));
  }

  /** The runtime's files, if one is to be shipped, by their names among the libraries. */
  Map<String, Path> files() throws IOException {
    Map<String, Path> files = new HashMap<>();
    if (home.isPresent()) {
      for (String part : PARTS) {
        for (Path file : filesBelow(home.get().resolve(part))) {
          files.put("java/" + home.get().relativize(file), file);
        }
      }
    }
    return files;
  }

  /** A distribution's JDK has links into {@code /etc}, some dangling and some only for root. */
  private static List<Path> filesBelow(Path part) throws IOException {
    if (!Files.exists(part)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(part, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(file -> Files.isRegularFile(file) && Files.isReadable(file))
          .filter(file -> !file.endsWith(SOURCES))
          .toList();
    }
  }
}
