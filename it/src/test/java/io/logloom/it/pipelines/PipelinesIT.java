package io.logloom.it.pipelines;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import com.fasterxml.jackson.databind.JsonNode;
import io.cdap.cdap.logging.serialize.LoggingEventSerializer;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.programs.Programs;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Custom pipelines in the sandbox without YARN. Each takes the logger of its own name. */
@Tag("slow")
final class PipelinesIT {
  private static RunningSandbox sandbox;
  private static Kafka kafka;
  private static Path config;
  private static long nextSource;

  @BeforeAll
  static void start() throws IOException {
    sandbox =
        RunningSandbox.start(
            Product.newDirectory("pipelines-"),
            "--set",
            "log.process.pipeline.checkpoint.interval.ms=300",
            "--set",
            "log.process.pipeline.event.delay.ms=100");
    kafka = Kafka.of(sandbox);
    config = sandbox.directory().resolve("ext/logging/config");
    Files.copy(Programs.jar(Map.of()), config.resolveSibling("lib/recorder.jar"));
  }

  @AfterEach
  void removeFiles() throws IOException {
    try (Stream<Path> files = Files.list(config)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
  }

  @AfterAll
  static void stop() {
    kafka.close();
    sandbox.close();
  }

  @Test
  void eventsComeSortedOnceAndByTheirLoggersLevels() throws Exception {
    byte[] resent = record("sorted", Level.INFO, 3_000, "third");
    send(1, resent);
    send(2, record("sorted.Child$Inner", Level.WARN, 1_000, "first"));
    send(1, resent);
    send(3, record("sorted.loud", Level.DEBUG, 2_000, "second"));
    send(3, record("sorted", Level.DEBUG, 2_000, "below the level"));
    send(3, record("sorted.alone.Child", Level.ERROR, 2_000, "not additive"));
    send(3, record("sortedness", Level.ERROR, 2_000, "another logger"));
    Path out =
        define(
            "sorted",
            """
            <property name="log.process.pipeline.event.delay.ms" value="5000"/>
            <logger name="sorted.loud" level="DEBUG"/>
            <logger name="sorted.alone" additivity="false"/>
            """);

    reload();
    awaitLines(out, "first", "second", "third");

    define("sorted", "<!-- edited -->");
    reload();
    send(1, resent);
    send(1, record("sorted", Level.INFO, 4_000, "after the edit"));
    awaitLines(out, "first", "second", "third", "after the edit");
  }

  @Test
  void aFailingOrHangingPipelineShowsHoldsUpNoOtherAndLosesNothing() throws Exception {
    Map<String, Path> outs =
        Map.of(
            "hang", define("hang", ""),
            "refuse", define("refuse", ""),
            "lose", define("lose", ""),
            "fine", define("fine", ""));
    reload();
    List<String> troubles = List.of("hang", "refuse", "lose");
    for (String name : troubles) {
      Files.createFile(outs.get(name).resolveSibling(name));
      send(4, record(name, Level.INFO, 1, "kept"));
    }

    eventually()
        .untilAsserted(
            () ->
                assertThat(sandbox.fetch("/v3/status"))
                    .contains("Pipeline refuse: Saver 0: The appender 'it' failed: ")
                    .contains("told to refuse")
                    .contains("Syncing the appender 'it' failed: told to lose"));
    send(4, record("fine", Level.INFO, 1, "passes"));
    awaitLines(outs.get("fine"), "passes");
    sandbox.logloom().succeed("flush");
    assertThat(sandbox.logloom().succeed("status").out())
        .contains("Log savers: OK")
        .containsPattern("refuse +refuse.xml +FAILING");
    assertThat(pipeline("hang").path("lag").asLong()).isPositive();

    for (String name : troubles) {
      Files.delete(outs.get(name).resolveSibling(name));
    }
    for (String name : troubles) {
      awaitLines(outs.get(name), "kept");
      eventually().until(() -> pipeline(name).path("state").asText().equals("RUNNING"));
    }
  }

  @Test
  void partitionsMoveBetweenSaversWithoutLossOrRepeats() throws Exception {
    Path out = define("moving", "");
    reload();
    List<String> sent = new ArrayList<>();

    for (int savers : new int[] {3, 1}) {
      try (var scaling = sandbox.logloom().start("scale", savers)) {
        while (scaling.process().isAlive() || pipeline("moving").path("savers").asInt() != savers) {
          sent.add("event " + sent.size());
          send(sent.size() % 10, record("moving", Level.INFO, 1, sent.get(sent.size() - 1)));
        }
        scaling.await().succeeded();
      }
    }

    eventually().untilAsserted(() -> assertThat(lines(out)).containsAll(sent));
    assertThat(lines(out)).hasSameSizeAs(sent);
  }

  @Test
  void recordsThatKafkaDeletedMeanwhileAreCounted() throws Exception {
    Path out = define("away", "");
    reload();
    send(5, record("away", Level.INFO, 1, "before"));
    awaitLines(out, "before");
    Files.delete(config.resolve("away.xml"));
    reload();
    eventually().until(() -> !isRunningAnywhere("away"));
    send(5, record("away", Level.INFO, 2, "deleted"));
    long kept = send(5, record("away", Level.INFO, 3, "after"));
    sandbox.logloom().succeed("flush");
    try (Admin admin = kafka.admin()) {
      var partition = new TopicPartition(Kafka.TOPIC, 5);
      admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(kept))).all().get();
    }

    define("away", "");
    reload();

    awaitLines(out, "before", "after");
    eventually().until(() -> pipeline("away").path("missedRecords").asLong() == 1);
  }

  @Test
  void aBadFileIsReportedAndWhatItLastDefinedRunsOn() throws Exception {
    Path out = define("steady", "");
    reload();
    Files.writeString(
        config.resolve("copy.xml"),
        "<configuration>\n<contextName>steady</contextName>\n</configuration>");
    Path broken = Files.writeString(config.resolve("steady.xml"), "<configuration>\n\n<root>");

    for (String command : List.of("check", "reload")) {
      Outcome outcome = sandbox.logloom().run("pipeline", command);
      assertThat(outcome.status()).isEqualTo(1);
      assertThat(outcome.out())
          .contains("copy.xml:2: error: The name 'steady' is already taken by steady.xml:1")
          .contains("steady.xml:3: error: ");
    }

    assertThat(sandbox.logloom().succeed("pipeline", "list").out())
        .containsPattern("steady +steady.xml +RUNNING")
        .contains("Problem: Pipeline file not loaded: steady.xml:3: ");
    send(6, record("steady", Level.INFO, 1, "still"));
    awaitLines(out, "still");
    Path example = Product.HOME.resolve("docs/examples/by-application.xml");
    assertThat(sandbox.logloom().run("pipeline", "check", example, broken).out())
        .contains(example + ": ok, pipeline 'audit'", broken + ":3: error: ");
    sandbox.logloom().run("pipeline", "check", "none.xml").failedWith(2, "Cannot read none.xml");
  }

  @Test
  void aRecordOfCdapsIsSavedAndReachesLogbacksOwnAppender() throws Exception {
    Path out = Product.newDirectory("out-").resolve("out");
    Files.writeString(
        config.resolve("plain.xml"),
        """
        <configuration>
          <appender name="file" class="ch.qos.logback.core.FileAppender">
            <file>%s</file>
            <immediateFlush>false</immediateFlush>
            <encoder><pattern>%%X{.workerid} %%C@%%L %%m %%rEx{0}</pattern></encoder>
          </appender>
          <logger name="plain"><appender-ref ref="file"/></logger>
        </configuration>
        """
            .formatted(out));
    reload();
    LoggingEvent event =
        new LoggingEvent(
            "none",
            new LoggerContext().getLogger("plain"),
            ch.qos.logback.classic.Level.WARN,
            "order {}",
            new Error("outer", new IOException("inner")),
            new Object[] {7});
    event.setMDCPropertyMap(
        Map.of(".namespaceId", "old", ".applicationId", "Shop", ".workerid", "Billing"));
    event.setCallerData(new StackTraceElement[] {new StackTraceElement("a.B", "c", "B.java", 9)});

    send(7, new LoggingEventSerializer().toBytes(event));

    List<JsonNode> unsaved = sandbox.logs("old/Shop/Billing");
    assertThat(unsaved.get(0).path("throwable").asText())
        .contains("Caused by: java.io.IOException: inner");
    sandbox.logloom().succeed("flush");
    assertThat(sandbox.logs("old/Shop/Billing")).isEqualTo(unsaved);
    eventually()
        .untilAsserted(
            () ->
                assertThat(lines(out))
                    .startsWith("Billing a.B@9 order 7 java.io.IOException: inner")
                    .contains("Wrapped by: java.lang.Error: outer"));
  }

  /** Writes the pipeline's file, and returns where its messages will appear. */
  private static Path define(String name, String more) throws IOException {
    Path directory = Files.createDirectories(sandbox.directory().resolve("recorded/" + name));
    Files.writeString(
        config.resolve(name + ".xml"),
        """
        <configuration>
          <appender name="it" class="io.logloom.it.programs.Recorder">
            <directory>%s</directory>
          </appender>
          <logger name="%s" level="INFO"><appender-ref ref="it"/></logger>
          %s
        </configuration>
        """
            .formatted(directory, name, more));
    return directory.resolve("out");
  }

  private static void reload() {
    sandbox.logloom().succeed("pipeline", "reload");
  }

  private static JsonNode pipeline(String name) throws IOException {
    return Outcome.parseLines(sandbox.fetch("/v3/pipelines")).get(0).findParents("file").stream()
        .filter(pipeline -> pipeline.path("name").asText().equals(name))
        .findAny()
        .orElseThrow();
  }

  private static boolean isRunningAnywhere(String name) throws IOException {
    try (var zooKeeper = sandbox.zooKeeper()) {
      return zooKeeper.readChildren("/pipelines/reports", JsonNode.class).values().stream()
          .anyMatch(report -> report.findValuesAsText("file").contains(name + ".xml"));
    }
  }

  private static byte[] record(String logger, Level level, long millis, String message) {
    RecordEncoder encoder = new RecordEncoder(new Source(++nextSource, StreamId.parse("a/b/c")));
    encoder.begin(0, millis * 1_000_000, level, logger).message(message).end();
    return encoder.finish();
  }

  private static long send(int partition, byte[] record) throws Exception {
    return kafka.send(partition, StreamId.parse("a/b/c"), record).get().offset();
  }

  private static List<String> lines(Path file) throws IOException {
    return Files.exists(file) ? Files.readAllLines(file) : List.of();
  }

  private static void awaitLines(Path file, String... expected) throws IOException {
    eventually().until(() -> lines(file).size() >= expected.length);
    assertThat(lines(file)).containsExactly(expected);
  }
}
