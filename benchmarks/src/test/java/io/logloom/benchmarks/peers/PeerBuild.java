package io.logloom.benchmarks.peers;

import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Fetches and compiles one of the projects under {@code benchmarks/peers}. */
final class PeerBuild {
  /** The reason to give for a peer without a class path. */
  static final String NOT_FETCHED = "Maven could not fetch it";

  private PeerBuild() {}

  /** Empty where its jars cannot be fetched. Any other failure of the build is thrown. */
  static Optional<String> classPath(String project) throws IOException {
    Path directory = Product.SOURCE.resolve("benchmarks/peers").resolve(project);
    try (Command maven =
        Product.packaged()
            .with(
                "MAVEN_OPTS",
                "-XX:TieredStopAtLevel=1 " + System.getenv().getOrDefault("MAVEN_OPTS", ""))
            .startThrough(Path.of("mvn"), "-B", "-q", "-f", directory, "compile")) {
      // The first download may take longer than a test would wait.
      maven.process().onExit().join();
      Outcome outcome = maven.await();
      if (outcome.status() != 0 && outcome.out().contains("ResolutionException")) {
        return Optional.empty();
      }
      outcome.succeeded();
    }
    Path target = directory.resolve("target");
    return Optional.of(
        target.resolve("classes") + ":" + Files.readString(target.resolve("runtime.classpath")));
  }
}
