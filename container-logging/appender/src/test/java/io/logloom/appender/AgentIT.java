package io.logloom.appender;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.logloom.appender.Framework.Root;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AgentIT extends WithKafka {
  private static final String CONTAINER = "container_1700000000000_0042_01_000003";

  private final AtomicInteger rounds = new AtomicInteger();

  @ParameterizedTest
  @EnumSource(names = {"LOGBACK_1_3", "RELOAD4J", "LOG4J_2", "JAVA_LOGGING"})
  void containersStreamsAreShippedWithoutTheConsoleAppendersLines(Framework framework)
      throws Exception {
    framework.install(program, Root.CONSOLE, "INFO").agent();
    program.environment(Map.of("CONTAINER_ID", CONTAINER, "LOG_DIRS", directory.toString()));

    assertThat(program.run(framework.api(), "print")).isEqualTo("own: logged\nprinted\nwritten\n");
    assertThat(topic.events())
        .extracting(DecodedEvent::logger, DecodedEvent::message)
        .containsExactlyInAnyOrder(
            tuple("shop.Billing", "logged"),
            tuple("stdout", "printed"),
            tuple("stderr", "written"));
    assertThat(markerLines()).contains("version=2", "printed=output", "covered=0-28");
  }

  @ParameterizedTest
  @EnumSource(names = {"LOGBACK_1_3", "RELOAD4J", "LOG4J_2"})
  void daemonIsAServiceWhoseFileIsMarkedAndWhoseStreamsAreLeftAlone(Framework framework)
      throws Exception {
    framework.install(program, Root.FILE, "INFO").agent();
    program.option("-Dproc_namenode").option("-Dhadoop.log.dir=" + directory);
    program.run(framework.api(), "print");

    DecodedEvent event = topic.events().get(0);
    assertThat(topic.messages()).containsExactly("logged");
    assertThat(event.resource())
        .containsEntry(Attributes.NAMESPACE, "system")
        .containsEntry(Attributes.PROGRAM, "namenode");
    assertThat(markerLines())
        .contains("version=2", "logged=own.log", "covered=0-12")
        .noneMatch(line -> line.startsWith("printed="));
  }

  @Test
  void badSettingIsNamedAndTheProgramRunsAllTheSame() throws Exception {
    Framework.RELOAD4J.install(program, Root.CONSOLE, "INFO").agent().set("url", "master:11015");

    assertThat(program.run("Log4j1", "count", "1", "on").lines())
        .containsExactly(
            "Logloom: logs will not be sent: url must hold URLs like http://host:11015,"
                + " got 'master:11015'",
            "own: on 0");
  }

  @Test
  void masterTellsWhereKafkaIsAndChangesTheLevelsOfEveryFramework() throws Exception {
    AtomicReference<String> levels = new AtomicReference<>("{}");
    HttpServer master =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    String publisher =
        "{\"later\":[{}],\"kafka.seed.brokers\":\"%s\",\"log.kafka.topic\":\"%s\"}"
            .formatted(topic.brokers(), topic.name());
    answer(master, "/v3/publisher", new AtomicReference<>(publisher));
    answer(master, "/v3/levels/current", levels);
    master.start();
    program.allFrameworks().agent().set("kafka.seed.brokers", "").set("log.kafka.topic", "");
    String url = "http://127.0.0.1:" + master.getAddress().getPort();
    Process process = program.set("url", url + "/gone," + url).start(ChildJvm.ALL_APIS, "echo");
    try (PrintStream lines = new PrintStream(process.getOutputStream(), true, UTF_8)) {
      assertThat(frameworksThatDebug(lines)).isZero();
      levels.set("{\"shop\":\"DEBUG\"}");
      await().until(() -> frameworksThatDebug(lines) == 4);
      levels.set("{}");
      await().until(() -> frameworksThatDebug(lines) == 0);
    } finally {
      process.destroyForcibly().waitFor();
      master.stop(0);
    }
  }

  private long frameworksThatDebug(PrintStream lines) {
    int round = rounds.incrementAndGet();
    lines.println("DEBUG detail " + round + "\nINFO end " + round);
    await().until(() -> topic.messages().stream().filter(("end " + round)::equals).count() == 4);
    return topic.messages().stream().filter(("detail " + round)::equals).count();
  }

  private static void answer(HttpServer server, String path, AtomicReference<String> json) {
    server.createContext(
        path,
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(json.get().getBytes(UTF_8));
          }
        });
  }

  private List<String> markerLines() throws IOException {
    List<String> lines = new ArrayList<>();
    try (DirectoryStream<Path> markers = Files.newDirectoryStream(directory, ".logloom-*")) {
      for (Path marker : markers) {
        lines.addAll(Files.readAllLines(marker));
      }
    }
    return lines;
  }
}
