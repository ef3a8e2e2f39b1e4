package io.logloom.it.cluster;

import static io.logloom.it.harness.Product.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.client.Query;
import io.logloom.core.Json;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Yarn;
import io.logloom.it.programs.Quitter;
import io.logloom.it.signin.Kdc;
import io.logloom.record.Level;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A cluster with one of each server, and all that needs trying on only one kind of cluster. */
@Tag("slow")
final class ClusterIT extends ClusterContract {
  @Override
  Cluster newCluster(Path conf) throws Exception {
    Cluster plain = new Cluster(conf);
    // Only the edge node uses SPNEGO and the Timeline Service, so neither needs a server here.
    try (Kdc kdc = new Kdc(Machine.HOST)) {
      Path keytab = UnpackedTarball.copyForUser(kdc.keytabOfHttp(), conf.resolve("http"));
      plain.logloom.set("security.spnego.keytab", keytab);
    }
    plain.hadoop.yarn.set("yarn.timeline-service.enabled", "${env.ON_EDGE:-false}");
    plain.hadoop.yarn.set("yarn.timeline-service.version", "2.0");
    return plain;
  }

  /** Jobs send to Kafka without a token, but need one to ask the master for their levels. */
  @Override
  Product submitter() throws IOException {
    return logloom.withJobToken(logloom.edge(), "--user", Cluster.USER);
  }

  @Test
  @Order(20)
  void levelsAreChangedWhileAJobRuns() {
    assertThat(spark.lines()).noneMatch(line -> line.endsWith("The task waits"));

    assertThat(logloom.succeed("level", spark.id(), "shop=DEBUG", "--for", "10m").out())
        .contains("shop", "DEBUG", spark.id());

    spark.awaitLine("spark/executor shop.Waiter The task waits");
  }

  @Test
  @Order(21)
  void aContainerIsReadByItsIdAndMarksTheFilesThatItShips() throws IOException {
    JsonNode warning = mapReduce.event("The task has begun");
    String reducer = mapReduce.event("Count 0").path("container").asText();

    assertThat(warning.path("throwable").asText()).contains("only a drill\n\tat ");
    assertThat(messages(warning.path("container").asText())).contains("The task prints");
    try (Stream<Path> files = Files.walk(cluster.machine.resolve("logs"))) {
      String marker = ".*/" + reducer + "/\\.logloom-shipped-\\w+";
      assertThat(files.filter(file -> file.toString().matches(marker)).findFirst().orElseThrow())
          .content()
          .contains("logged=syslog", "printed=stdout", "printed=stderr");
    }
  }

  @Test
  @Order(40)
  void anImportedFileIsStoredAsTheServiceAndFound() throws IOException {
    List<String> orders = IntStream.range(0, 1_000).mapToObj(n -> "order " + n).toList();
    Path file = Files.write(logloom.file("orders.log"), orders);

    logloom.succeed("import", file, "--app", "shop", "--program", "orders");
    logloom.succeed("flush");

    assertThat(messages("default/shop")).isEqualTo(orders);
    assertThat(logloom.edge().with("LOGLOOM_TOKEN_FILE", "").run("search", "order").err())
        .contains("logloom login");
    assertThat(logloom.succeed("search", "application:shop \"order 742\"").out().lines())
        .singleElement()
        .asString()
        .endsWith("order 742");
    assertThat(cluster.hadoop.dfs("-stat", "%u", "/logloom/logs/day=*/*/*.parquet").out().lines())
        .containsOnly(Cluster.SERVICE);
  }

  @Test
  @Order(41)
  void theNodesJobsDaemonsAndFilesHaveOneHost() {
    assertThat(
            Stream.of(
                    mapReduce.id(),
                    spark.id(),
                    "system/services/master",
                    "system/services/log.saver",
                    "default/shop")
                .flatMap(target -> logloom.logs(target).stream())
                .map(event -> event.path("host").asText())
                .distinct())
        .hasSize(1);
  }

  @Test
  @Order(42)
  void aProgramSharesTheSaversLibrariesAndItsFailureShowsInYarn() throws Exception {
    String libraries = uploads();

    Outcome run = logloom.edge().run(logloom.run(Quitter.class, "--instances", 2, "--wait"));

    assertThat(run.status()).as("%s", run).isEqualTo(1);
    assertThat(messages("default/shop/Quitter")).contains("instance 0 begins", "instance 1 begins");
    assertThat(libraries.lines()).hasSize(1);
    assertThat(uploads()).isEqualTo(libraries);
    try (Yarn yarn = new Yarn(cluster.hadoop.conf)) {
      String id = run.find("application_\\w+");
      eventually().until(() -> yarn.report(id).getFinishTime() > 0);
      assertThat(yarn.report(id).getFinalApplicationStatus())
          .isEqualTo(FinalApplicationStatus.FAILED);
    }
  }

  @Test
  @Order(43)
  void aRefusedLaunchLeavesNoFiles() throws IOException {
    logloom.edge().run(logloom.run(Quitter.class, "--queue", "nowhere")).failedWith(2, "nowhere");

    assertThat(cluster.hadoop.dfs("-ls", "-R", "/logloom/twill").out())
        .containsPattern("log.saver/.*/resources")
        .doesNotContainPattern("Quitter.*/resources");
  }

  /** The files of 10 MB or more that launches have put into HDFS. */
  private String uploads() throws IOException {
    return String.join(
        "\n",
        cluster
            .hadoop
            .dfs("-ls", "-R", "/logloom/twill")
            .out()
            .lines()
            .filter(line -> line.matches(".* \\d{8,} .*"))
            .toList());
  }

  @Test
  @Order(44)
  void sparkSqlCountsTheSealedTreeAsTheMetricsDo() throws Exception {
    Path file =
        Files.writeString(
            logloom.file("odd.log"), "2015-10-18 18:01:47,978 FATAL shop: out of tea\n");
    logloom.succeed("import", file, "--namespace", "Zoë's 007", "--timezone", "UTC");
    Map<String, Long> metrics = new HashMap<>();
    eventually().until(() -> sealedWithNothingNew(metrics));

    String sql =
        logloom.succeed("schema", "spark").out()
            + """
            SELECT decode(encode(namespace, 'ISO-8859-1'), 'UTF-8') || ' ' || level AS name,
                   count(*) AS events
              FROM logs WHERE namespace != 'system' GROUP BY namespace, level;
            SELECT unix_millis(`timestamp`) AS millis, message, map_values(fields)[0] AS imported
              FROM logs WHERE level = 'FATAL' AND application != 'mapreduce' AND day >= current_date() - 1
            """;
    Product reader = Product.packaged().with("HADOOP_USER_NAME", Hadoop.SUPERUSER);
    try (Command submit =
        cluster.clients(reader).spark("client", logloom.sparkDefaults(), "Statements", sql)) {
      List<JsonNode> rows = submit.await().succeeded().jsonLines();

      assertThat(
              rows.subList(0, rows.size() - 1).stream()
                  .collect(
                      toMap(row -> row.path("name").asText(), row -> row.path("events").asLong())))
          .containsEntry("Zoë's 007 FATAL", 1L)
          .isEqualTo(metrics);
      assertThat(rows.get(rows.size() - 1))
          .hasToString(
              "{\"millis\":1445191307978,\"message\":\"out of tea\",\"imported\":\"true\"}");
      // This driver ran outside YARN, and belongs to the application all the same.
      String application = YarnId.applicationIn(submit.errSoFar());
      eventually()
          .untilAsserted(
              () ->
                  assertThat(logloom.logs(application))
                      .extracting(event -> event.path("program").asText())
                      .contains("driver", "master", "executor"));
    }
  }

  /** Flushes. The counts are those of the sealed tree if the flush has not changed them. */
  private boolean sealedWithNothingNew(Map<String, Long> counts) throws IOException {
    Map<String, Long> before = metrics();
    logloom.succeed("flush");
    counts.clear();
    counts.putAll(metrics());
    return counts.equals(before);
  }

  /** By namespace and level. */
  private Map<String, Long> metrics() throws IOException {
    Query query = new Query().add("groupBy", "namespace").add("aggregate", "true");
    for (Level level : Level.values()) {
      query.add("metric", "system.app.log." + level.name().toLowerCase(Locale.ROOT));
    }
    Object answer = logloom.client().post("/v3/metrics/query", query);
    Map<String, Long> counts = new HashMap<>();
    for (JsonNode series : Json.MAPPER.readTree(answer.toString()).path("series")) {
      String level = series.path("metricName").asText().replaceAll(".*\\.", "");
      counts.put(
          series.at("/grouping/namespace").asText() + " " + level.toUpperCase(Locale.ROOT),
          series.at("/data/0/value").asLong());
    }
    return counts;
  }

  private List<String> messages(String target) {
    return logloom.logs(target).stream().map(event -> event.path("message").asText()).toList();
  }
}
