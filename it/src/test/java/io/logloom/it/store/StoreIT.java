package io.logloom.it.store;

import static io.logloom.it.harness.Product.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.RetentionRules;
import io.logloom.core.event.Scope;
import io.logloom.core.settings.Settings;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.OldEvents;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Importing, reading and looking after logs, in the sandbox of one JVM. */
final class StoreIT {
  private static final Path LOGHUB = Product.SOURCE.resolveSibling("shared/samples/loghub");
  private static final String LOG =
      """
      2026-03-01 10:00:00,000 INFO [main] shop.Till: opened
      2026-03-01 10:00:01,000 ERROR [main] shop.Till: failed \u001b]0;title\u0007
      java.io.IOException: no paper
      \tat shop.Till.print(Till.java:7)
      2026-03-01 10:00:02,000 WARN [main] shop.Till: closed
      """;

  private static RunningSandbox sandbox;
  private static Product logloom;

  @BeforeAll
  static void start() {
    sandbox =
        RunningSandbox.start(
            Product.newDirectory("store-"),
            "--set",
            "log.process.pipeline.checkpoint.interval.ms=1000");
    logloom = sandbox.logloom().with("XDG_STATE_HOME", Product.newDirectory("state-"));
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  @Test
  void aLogGivesItsParsedEventsToUsAndToDuckDb() throws IOException, SQLException {
    // The last line's time is the earliest, so the order by time is not that of the file.
    String lines = LOG + "2026-03-01 09:59:59,500 DEBUG [timer] shop.Clock: naïve ✓\n";
    Path log = Files.writeString(Product.newDirectory("own-log-").resolve("till.log"), lines);

    List<String> parsed =
        List.of("INFO|opened", "ERROR|failed \u001b]0;title\u0007", "WARN|closed", "DEBUG|naïve ✓");
    assertStoredOnceAs(log, "Till", parsed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Hadoop", "HDFS", "Spark", "Zookeeper"})
  void aLoghubSampleGivesItsParsedEventsToUsAndToDuckDb(String name) throws SQLException {
    assumeTrue(Files.isDirectory(LOGHUB), "The Loghub samples are not beside this checkout");
    Path log = LOGHUB.resolve(name + "_2k.log");
    List<String> parsed =
        query(
            "select Level, Content from read_csv('%s_structured.csv', all_varchar = true)"
                .formatted(log));

    assertThat(parsed).hasSize(2_000);
    assertStoredOnceAs(log, name, parsed);
  }

  /** Imports the log twice. {@code parsed} has each event's level and message, in file order. */
  private static void assertStoredOnceAs(Path log, String name, List<String> parsed)
      throws SQLException {
    logloom.succeed("import", log, "--app", "parsed", "--program", name);
    logloom.succeed("import", log, "--app", "parsed", "--program", name);
    List<JsonNode> events = sandbox.logs("default/parsed/" + name);
    logloom.succeed("flush");

    assertThat(
            events.stream()
                .map(event -> event.path("level").asText() + "|" + event.path("message").asText())
                .sorted()
                .toList())
        .isEqualTo(parsed.stream().sorted().toList());
    assertThat(sandbox.logs("default/parsed/" + name)).isEqualTo(events);
    assertThat(
            query(
                "select level, message from %s where program = '%s' order by number"
                    .formatted(sealed(), name)))
        .isEqualTo(parsed);
    assertThat(
            query(
                "select epoch_ms(timestamp), logger, namespace from %s where program = '%s' order by timestamp, number"
                    .formatted(sealed(), name)))
        .isEqualTo(
            events.stream()
                .map(
                    event ->
                        Instant.parse(event.path("timestamp").asText()).toEpochMilli()
                            + "|"
                            + event.path("logger").asText()
                            + "|default")
                .toList());
  }

  @Test
  void logsSelectsByLevelTimeAndCount() throws IOException {
    importLog("select");

    assertThat(firstWords("--level", "warn")).containsExactly("failed", "closed");
    assertThat(
            firstWords(
                "--since", "2026-03-01 10:00:01,000", "--until", "2026-03-01T12:00:02+02:00"))
        .containsExactly("failed");
    assertThat(firstWords("--since", "15m")).isEmpty();
    assertThat(firstWords("--since", "all", "--limit", 2)).containsExactly("opened", "failed");
    assertThat(firstWords("--tail", 2)).containsExactly("failed", "closed");
    assertThat(firstWords("--follow", "--limit", 1)).containsExactly("opened");
    assertThat(logloom.succeed("logs", "default/select", "--level", "ERROR", "--limit", 1).out())
        .isEqualTo(
            """
            2026-03-01T10:00:01.000Z ERROR till@node1 [main] shop.Till: failed \\x1b]0;title\\x07
            java.io.IOException: no paper
            \tat shop.Till.print(Till.java:7)
            """);
    assertThat(logloom.succeed("logs", "default/sel").err()).contains("no events of default/sel");
  }

  @Test
  void searchPagesNewestFirst() throws IOException {
    importLog("search");
    List<Object> search = List.of("search", "--in", "default/search", "--format", "json");

    List<JsonNode> all = logloom.succeed(search, "till").jsonLines();
    logloom.succeed("flush");

    assertThat(all).isEqualTo(Lists.reverse(sandbox.logs("default/search")));
    assertThat(
            logloom
                .succeed(search, "till", "--after", all.get(0).path("id").asText(), "--limit", 1)
                .jsonLines())
        .containsExactly(all.get(1));
    assertThat(
            Outcome.parseLines(
                sandbox.fetch("/v3/search?q=application:search+closed&since=all&limit=0")))
        .containsExactly(all.get(0));
  }

  @Test
  void aBadRequestNamesWhatIsExpected() {
    logloom.run("logs", "a/b/c/d").failedWith(2, "namespace[/application[/program]]");
    logloom.run("logs", "a/b", "--level", "loud").failedWith(2, "WARN", "'loud'");
    logloom.run("logs", "a/b", "--since", "2026-02-30").failedWith(2, "15m", "2026-02-30");
    logloom.run("logs", "a/b", "--since", "1m", "--until", "2m").failedWith(2, "must be before");
    logloom.run("retention", "a/b", 0).failedWith(2, "from 1 to 36500");
  }

  @Test
  void deletedEventsGoAtOnceAndCanBeImportedAgain() throws Exception {
    Path file = importLog("doomed");
    importLog("doomed2");
    logloom.succeed("flush");
    assertThat(logloom.succeed("usage", "default/doomed").out())
        .containsPattern("default/doomed/till +3 ")
        .doesNotContain("doomed2");

    logloom.run("delete", "default/doomed").failedWith(2, "--yes");
    assertThat(logloom.succeed("delete", "default/doomed", "--dry-run").out())
        .contains("Would remove 3 ");
    assertThat(sandbox.logs("default/doomed")).hasSize(3);
    logloom.succeed("delete", "default/doomed", "--yes");

    assertThat(sandbox.logs("default/doomed")).isEmpty();
    eventually()
        .ignoreExceptions()
        .until(
            () ->
                query(
                        "select distinct application from %s where application like 'doomed%%'"
                            .formatted(sealed()))
                    .equals(List.of("doomed2")));
    importLog(file, "doomed");
    assertThat(sandbox.logs("default/doomed")).hasSize(3);
  }

  @Test
  void retentionRulesAreSetListedAndReset() {
    logloom.succeed("retention", "team/app", 30);
    logloom.succeed("retention", "team", 2, "--dry-run");
    assertThat(logloom.succeed("retention").out().lines().skip(1))
        .map(line -> line.replaceAll(" +", " "))
        .containsExactly("(default) 7", "team/app 30");

    logloom.succeed("retention", "team/app", "reset");
    assertThat(logloom.succeed("retention").out()).doesNotContain("team");
  }

  @Test
  void retentionAsksBeforeItDeletesAndOnlyThen() throws Exception {
    importLog("aging");
    logloom.succeed("retention", "default/aging", 30);
    logloom.succeed("flush");
    OldEvents.store(sandbox, "default/aging/till", Duration.ofDays(10));
    logloom.succeed("flush");

    logloom.succeed("retention", "default/aging", 20);
    logloom.run("retention", "default/aging", "reset").failedWith(2, "--yes");
    Outcome refused = logloom.run("retention", "default/aging", 9);
    refused.failedWith(2, "--yes");
    assertThat(refused.out()).startsWith("Would remove 1 ");
    assertThat(sandbox.logs("default/aging")).hasSize(4);

    assertThat(logloom.succeed("retention", "default/aging", "reset", "--yes").out())
        .startsWith("Removed 1 ");
    assertThat(sandbox.logs("default/aging")).hasSize(3);
  }

  @Test
  void deleteCountsUnsavedEventsAndPartsOfFiles() throws Exception {
    Source source = new Source(7, StreamId.parse("halves/a/p"));
    long second;
    try (Kafka kafka = Kafka.of(sandbox)) {
      long first = kafka.send(source.stream(), Kafka.record(source, 0, "a")).get().timestamp();
      eventually().until(() -> System.currentTimeMillis() > first);
      second = kafka.send(source.stream(), Kafka.record(source, 1, "b")).get().timestamp();
    }
    List<Object> delete =
        List.of("delete", "halves", "--dry-run", "--until", Instant.ofEpochMilli(second));

    assertThat(logloom.succeed(delete).out()).startsWith("Would remove 1 ");
    logloom.succeed("flush");
    assertThat(logloom.succeed(delete).out()).startsWith("Would remove 1 ");

    String onTerminal = "echo y | script -qec \"'$0' delete halves\" /dev/null";
    assertThat(logloom.tool("sh", "-c", onTerminal, Product.HOME.resolve("bin/logloom")).out())
        .containsSubsequence("Would remove 2 ", "[y/N]", "Removed 2 ");
  }

  @Test
  void aScopeThatCanMatchNothingIsRefusedButItsOldRuleCanBeRemoved() throws IOException {
    logloom.run("retention", "ops/*", 30).failedWith(2, "'ops' for all");
    logloom.run("delete", "job_1700000000000_0042", "--yes").failedWith(2, "is an id");
    logloom.run("preferences", "ops/*", "system.log.level=WARN").failedWith(2, "no wildcard");
    try (Coordination zooKeeper = sandbox.zooKeeper()) {
      new RetentionRules(zooKeeper, Settings.of(Map.of()))
          .update(rules -> rules.withRule(Scope.parse("ops/*"), OptionalInt.of(30)));
    }

    logloom.succeed("retention", "ops/*", "reset");
    logloom.run("retention", "ops/*", "reset").failedWith(2, "'ops' for all");
  }

  @Test
  void everythingStoredIsPrivateAndDamageIsFoundAndFlagged() throws IOException {
    importLog("damaged");
    logloom.succeed("flush");
    logloom.succeed("verify");
    List<Path> stored;
    try (Stream<Path> paths = Files.walk(sandbox.directory().resolve("logs"))) {
      stored = paths.filter(path -> !path.toString().contains("_logloom/")).toList();
    }
    for (Path path : stored) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
          .as("%s", path)
          .isEqualTo(Files.isDirectory(path) ? "rwx------" : "rw-------");
    }

    Path file =
        stored.stream()
            .filter(path -> path.toString().endsWith("damaged.till.parquet"))
            .findAny()
            .orElseThrow();
    byte[] whole = Files.readAllBytes(file);
    byte[] damaged = whole.clone();
    damaged[40] ^= 1;
    Files.write(file, damaged);
    try {
      logloom
          .run("logs", "default/damaged")
          .incomplete("Some events are missing", file.getFileName() + " is damaged");
      assertThat(logloom.run("verify"))
          .returns(1, Outcome::status)
          .extracting(Outcome::out)
          .asString()
          .contains(file.getFileName() + " is damaged");
    } finally {
      Files.write(file, whole);
    }
  }

  @Test
  void anAnswerWithoutAFileGivesTheRestAndExitsWith4() throws IOException {
    String id = "application_1700000000000_0001";
    Path directory = Product.newDirectory("log-");
    importLog(Files.writeString(directory.resolve("a.log"), LOG.replace("opened", id)), "readable");
    importLog("away");
    logloom.succeed("flush");
    Path rules =
        Files.writeString(
            directory.resolve("alerts.yml"),
            """
            applications:
            - name: default/*
              alertRules: [{query: paper, alertProfiles: [chat]}]
              slackProfiles: [{name: chat, url: "http://127.0.0.1:1/unused"}]
            """);
    Path file;
    try (Stream<Path> paths = Files.walk(sandbox.directory().resolve("logs"))) {
      file = paths.filter(path -> path.toString().endsWith("away.till.parquet")).findAny().get();
    }

    Path away = Files.move(file, directory.resolve("away"));
    try {
      for (String command :
          List.of(
              "logs default",
              "search paper --format csv",
              "search paper --count",
              "search paper --top level --format json",
              "search paper --context 1 --in default",
              "why " + id,
              "leaks",
              "alert test --since all --file " + rules)) {
        Outcome outcome = logloom.run(List.of(command.split(" ")));
        assertThat(outcome.incomplete(file.getFileName() + " is missing").out()).isNotEmpty();
      }
    } finally {
      Files.move(away, file);
    }
    assertThat(logloom.succeed("why", id).err()).contains("None of its own logs are stored");
  }

  @Test
  void aDamagedDayListIsShownBlocksNothingAndIsRebuilt() throws IOException {
    importLog("relisted");
    logloom.succeed("flush");
    String before = logloom.succeed("logs", "default/relisted").out();
    try (Stream<Path> paths = Files.walk(sandbox.directory().resolve("logs/_logloom"))) {
      for (Path list : paths.filter(path -> path.toString().endsWith(".day")).toList()) {
        Files.writeString(list, "garbage");
      }
    }

    eventually().until(() -> logloom.succeed("status").out().contains(".day is damaged"));
    assertThat(logloom.run("doctor").out()).containsPattern("Documents.*day is damaged");
    logloom.run("usage").incomplete("not counted", ".day is damaged");
    assertThat(logloom.succeed("verify", "--repair").out()).contains("Rebuilt the list for");

    assertThat(logloom.succeed("logs", "default/relisted").out()).isEqualTo(before);
    assertThat(logloom.succeed("usage").err()).isEmpty();
    logloom.succeed("doctor");
  }

  @Test
  void aBadRecordIsCountedAndStopsNothing() throws Exception {
    try (Kafka kafka = Kafka.of(sandbox)) {
      kafka.send(3, StreamId.parse("a/b/c"), "not a record".getBytes(UTF_8)).get();
    }

    assertThat(logloom.succeed("doctor").out())
        .contains("all canaries were read back")
        .doesNotContain("FAILED");
    assertThat(logloom.succeed("status").out())
        .contains("Last bad record of partition 3: Not OTLP");
    assertThat(sandbox.fetch("/metrics").lines())
        .contains(
            "logloom_bad_records_total{partition=\"3\"} 1",
            "logloom_healthy 1",
            "# TYPE logloom_lag_seconds gauge");
  }

  private static Path importLog(String application) throws IOException {
    Path file = Files.writeString(Product.newDirectory("log-").resolve("till.log"), LOG);
    importLog(file, application);
    return file;
  }

  private static void importLog(Path file, String application) {
    logloom.succeed(
        "import",
        file,
        "--app",
        application,
        "--program",
        "till",
        "--host",
        "node1",
        "--timezone",
        "UTC");
  }

  private static List<String> firstWords(Object... options) {
    return logloom
        .succeed("logs", "default/select/till", "--format", "json", List.of(options))
        .jsonLines()
        .stream()
        .map(event -> event.path("message").asText().split(" ")[0])
        .toList();
  }

  private static String sealed() {
    return "read_parquet('%s/**/*.parquet')".formatted(sandbox.directory().resolve("logs"));
  }

  private static List<String> query(String sql) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet rows = duckDb.createStatement().executeQuery(sql)) {
      while (rows.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          line.add(rows.getString(column));
        }
        lines.add(line.toString());
      }
    }
    return lines;
  }
}
