package io.logloom.it.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The archive of classes that {@code bin/logloom} keeps for each user. */
final class ClassArchiveIT {
  private static final String SHARED = "io.logloom.cli.jobs.JobsCommand source: shared objects";

  private final Path cache = Product.newDirectory("cache, ");
  private final HttpServer master = masterWithoutJobs();
  private final Product logloom =
      Product.packaged()
          .with("XDG_CACHE_HOME", cache)
          .with("LOGLOOM_URL", "127.0.0.1:" + master.getAddress().getPort());

  ClassArchiveIT() throws IOException {}

  @AfterEach
  void stopMaster() {
    master.stop(0);
  }

  @Test
  void isMadeAfterTheFirstAnswerAndChangesNoOutputEvenIfDamaged() throws IOException {
    logloom.succeed("jobs", "--help");
    logloom.awaitClassArchive();
    Outcome first = logloom.succeed("jobs");
    logloom.awaitClassArchive();

    assertThat(logloom.succeed("jobs")).isEqualTo(first);
    assertThat(loadedClasses())
        .contains(SHARED, "io.logloom.client.api.JobsApi$JobList source: shared objects");

    Path archive;
    try (Stream<Path> files = Files.walk(cache)) {
      archive = files.filter(file -> file.endsWith("archive")).findAny().orElseThrow();
    }
    Files.delete(archive);
    Files.write(archive, new byte[1 << 20]);
    assertThat(logloom.succeed("jobs")).isEqualTo(first);
    assertThat(loadedClasses()).doesNotContain(SHARED);
  }

  @Test
  void isNotKeptInAnotherUsersDirectory() {
    assumeTrue(System.getProperty("user.name").equals("root"), "Only root can write there");
    logloom.tool("chown", "65534", cache);

    logloom.succeed("jobs");

    assertThat(cache).isEmptyDirectory();
  }

  private String loadedClasses() {
    return logloom.with("_JAVA_OPTIONS", "-Xlog:class+load").succeed("jobs").out();
  }

  private static HttpServer masterWithoutJobs() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/v3/jobs",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("{\"jobs\":[]}".getBytes(UTF_8));
          }
        });
    server.start();
    return server;
  }
}
