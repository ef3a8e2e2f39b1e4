package io.logloom.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/**
 * The {@code JAVA_HOME} of the commands that tests start. With {@code -Dlogloom.quick.java=true},
 * as under Failsafe, their JVMs and containers do without the optimizing compiler, which in so
 * short a life only costs time, a master does not warm up, and they use any {@link SandboxArchive}.
 * Benchmarks get Java as it is.
 */
public final class TestJava {
  private static final Path REAL = Path.of(System.getProperty("java.home"));

  static final boolean IS_QUICK = Boolean.getBoolean("logloom.quick.java");
  public static final Path HOME = IS_QUICK ? quick() : REAL;

  private TestJava() {}

  /** A script, since the JVM announces options from the environment on standard error. */
  private static Path quick() {
    try {
      Path home = Files.createTempDirectory("logloom-quick-java-");
      Path java = Files.createDirectory(home.resolve("bin")).resolve("java");
      // Unlike TieredStopAtLevel, this mode is not undone by the product's own, later options.
      Files.writeString(
          java,
          """
          #!/bin/sh
          case $* in
            *-Xbootclasspath*) archive= ;;
            *' -cp %s'*) archive='%s' ;;
            *) archive= ;;
          esac
          [ ! -f "$archive" ] || set -- "-XX:SharedArchiveFile=$archive" "$@"
          exec '%s/bin/java' -XX:CompilationMode=quick-only -Dlogloom.warm.up=false \\
            '-Dlogloom.node.java.home=%s' "$@"
          """
              .formatted(
                  SandboxArchive.classPath(), home.resolve(SandboxArchive.NAME), REAL, home));
      for (Path each : List.of(home, java.getParent(), java)) {
        Files.setPosixFilePermissions(each, PosixFilePermissions.fromString("rwxr-xr-x"));
        each.toFile().deleteOnExit();
      }
      return home;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
