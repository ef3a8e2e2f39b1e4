package io.logloom.cli.sending;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.logloom.cli.Logloom;
import io.logloom.embedded.EmbeddedKafka;
import io.logloom.kafka.TestTopic;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The command in a JVM of its own, with a real broker and a stand-in for the master. */
@Timeout(120)
class ImportCommandTest {
  private static EmbeddedKafka kafka;
  private static HttpServer master;
  private static volatile TestTopic topic;

  @TempDir Path directory;

  private record Result(int status, List<String> lines) {}

  @BeforeAll
  static void startServers(@TempDir Path data) throws IOException {
    kafka = EmbeddedKafka.start(data, 0);
    master = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    master.createContext(
        "/v3/publisher",
        exchange -> {
          String settings =
              """
              {"kafka.seed.brokers":"%s","log.kafka.topic":"%s","log.publish.partition.key":"program"}
              """;
          exchange.sendResponseHeaders(200, 0);
          try (OutputStream body = exchange.getResponseBody()) {
            body.write(settings.formatted(topic.brokers(), topic.name()).getBytes(UTF_8));
          }
        });
    master.createContext(
        "/v3/files",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(200, 0);
          try (OutputStream body = exchange.getResponseBody()) {
            body.write("{\"seen\":[]}".getBytes(UTF_8));
          }
        });
    master.start();
  }

  @AfterAll
  static void stopServers() {
    master.stop(0);
    kafka.close();
  }

  @BeforeEach
  void chooseTopic() {
    topic = TestTopic.on(kafka);
  }

  @Test
  void importsWhatItCanAndNamesWhatItCannot() throws Exception {
    topic.create(1);
    Path logs = Files.createDirectories(directory.resolve("logs/deep")).getParent();
    Files.writeString(logs.resolve("deep/shop.log"), "1970-01-01 09:00:01 INFO a: filed\n");
    Files.writeString(logs.resolve(".shop.log.crc"), "hidden");
    Files.write(logs.resolve("core"), new byte[] {127, 'E', 'L', 'F', 0, 0});

    Result result = run("piped", "logs", "-", "--timezone", "Asia/Tokyo", "--app", "Shop");

    assertThat(result.lines())
        .containsExactly(
            "logloom: cannot import logs/core: it is not UTF-8 text or a known format; if it is text, give its --encoding",
            "logs/deep/shop.log: 1 event to default/Shop/shop, 1 new",
            "standard input: 1 event to default/Shop/stdin, 1 new; 1 event without a recognised time",
            "Imported 2 events from 2 files, 2 new; 1 file failed");
    assertThat(result.status()).isEqualTo(1);
    assertThat(topic.events())
        .extracting(DecodedEvent::message, event -> event.resource().get(Attributes.FILE))
        .containsExactly(tuple("filed", "shop.log"), tuple("piped", "stdin"));
    assertThat(topic.events().get(0).epochNanos()).isEqualTo(1_000_000_000L);
  }

  @Test
  void refusesAMissingFileOrABadName() throws Exception {
    assertThat(run("", "nowhere.log"))
        .isEqualTo(
            new Result(
                2,
                List.of(
                    "logloom: Cannot import nowhere.log: there is no such file as nowhere.log")));
    assertThat(run("", "-", "--app", "a/b").lines())
        .singleElement()
        .asString()
        .contains("application name", "'a/b'");
  }

  @Test
  void saysThatTheTopicIsMissingAndDoesNotCreateIt() throws Exception {
    Result result = run("", "-");
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.lines()).singleElement().asString().contains(topic.name(), "does not exist");
    assertThat(topic.partitions()).isZero();
  }

  @Test
  void anInputThatStaysOpenIsSentAsItArrivesAndASignalLosesNothing() throws Exception {
    topic.create(1);
    Process process = command("-").start();
    try (PrintStream input = new PrintStream(process.getOutputStream(), true, UTF_8)) {
      input.print("2020-01-01 00:00:00 WARN a: first\n");
      awaitMessages("first");
      input.print("second\nunfinished");
      awaitMessages("first", "second");

      process.toHandle().destroy();
      assertThat(process.errorReader(UTF_8).lines())
          .anyMatch(line -> line.contains("--timezone"))
          .last()
          .isEqualTo("standard input: 3 events to default/stdin/stdin, 3 new");
      awaitMessages("first", "second", "unfinished");
    } finally {
      process.destroyForcibly();
    }
  }

  private static void awaitMessages(String... messages) {
    await()
        .forever()
        .untilAsserted(
            () ->
                assertThat(topic.events())
                    .extracting(DecodedEvent::message)
                    .containsExactly(messages));
  }

  private ProcessBuilder command(String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            Logloom.class.getName(),
            "import");
    builder.command().addAll(List.of(arguments));
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    builder.environment().put("LOGLOOM_URL", "http://127.0.0.1:" + master.getAddress().getPort());
    return builder.directory(directory.toFile());
  }

  private Result run(String input, String... arguments) throws Exception {
    Path file = Files.writeString(directory.resolve("input"), input);
    Process process = command(arguments).redirectInput(file.toFile()).start();
    List<String> lines = process.errorReader(UTF_8).lines().toList();
    return new Result(process.waitFor(), lines);
  }
}
