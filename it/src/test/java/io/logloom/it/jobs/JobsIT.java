package io.logloom.it.jobs;

import static io.logloom.it.harness.Product.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.core.Json;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Yarn;
import io.logloom.record.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Real jobs, with no option of their own, on a cluster that has the documented set-up. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class JobsIT {
  private static final String USER = System.getProperty("user.name");
  private static final String PROPERTY = "yarn.nodemanager.admin-env.JAVA_TOOL_OPTIONS";

  private static RunningSandbox sandbox;
  private static Product logloom;
  private static Yarn yarn;
  private static JobClients clients;

  private final Path gate = Product.newDirectory("gate-").resolve("open");

  @BeforeAll
  static void startCluster() throws IOException {
    // The options name the master, which starts after the NodeManager has read its settings.
    Path options = Files.createFile(Product.newDirectory("options-").resolve("options"));
    Configuration nodes = new Configuration(false);
    nodes.set(PROPERTY, "-XX:VMOptionsFile=" + options);
    Product withSite = JobClients.withNodes(nodes);
    sandbox = RunningSandbox.start(withSite, Product.newDirectory("jobs-cluster-"), "--yarn");
    logloom = sandbox.logloom();
    Outcome printed = logloom.succeed("jvm-options", "--for", "yarn");
    assertThat(printed.out()).contains("<name>" + PROPERTY + "</name>");
    Files.writeString(options, printed.find("(?<=<value>)[^<]*"));
    yarn = new Yarn(sandbox);
    clients = new JobClients(sandbox.directory().resolve("conf"));
  }

  @AfterAll
  static void stopCluster() {
    try (RunningSandbox running = sandbox) {
      if (yarn != null) {
        yarn.close();
      }
    }
  }

  @Test
  @Order(1)
  void mapReduceJobIsReadWhileItRuns() throws Exception {
    String job = clients.mapReduce(gate);

    awaitLine(job, "mapreduce/map stdout The task prints");
    assertThat(lines(job))
        .containsOnlyOnce("mapreduce/map shop.Waiter The task has begun")
        .anyMatch(line -> line.matches("mapreduce/master \\S+ Created MRAppMaster for .*"));
    JsonNode warning = only(job, "The task has begun");
    assertThat(warning.path("throwable").asText()).contains("only a drill\n\tat ");
    assertThat(sandbox.messages(warning.path("container").asText())).contains("The task prints");
    assertThat(markers(warning.path("container").asText()))
        .contains("logged=syslog", "printed=stdout", "printed=stderr");

    String application = job.replace("job_", "application_");
    finish(application);
    awaitLine(application, "mapreduce/map shop.Waiter The task is done");
  }

  @Test
  @Order(2)
  void sparkJobIsReadAndItsLevelsAreChangedWhileItRuns() throws Exception {
    try (Command submit = clients.spark("cluster", "", "Waiter", gate)) {
      String application = awaitApplication("io.logloom.sparkjobs.Waiter", submit);

      awaitLine(application, "spark/executor shop.Waiter The task has begun");
      awaitLine(application, "spark/driver stdout The driver prints");
      assertThat(lines(application))
          .containsOnlyOnce("spark/driver shop.Waiter The driver has begun")
          .noneMatch(line -> line.matches("\\S+ stderr .*The (driver|task) has begun"))
          .noneMatch(line -> line.endsWith("The task waits"));

      assertThat(logloom.succeed("level", application, "shop=DEBUG", "--for", "10m").out())
          .contains("shop", "DEBUG", application);
      awaitLine(application, "spark/executor shop.Waiter The task waits");

      finish(application);
      awaitLine(application, "spark/driver shop.Waiter The driver is done");
      submit.await().succeeded();
    }
  }

  @Test
  @Order(3)
  void sparkSqlCountsTheSealedTreeAsTheMetricsDo() throws Exception {
    Path file =
        Files.writeString(
            gate.resolveSibling("odd.log"), "2015-10-18 18:01:47,978 FATAL shop: out of tea\n");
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
              FROM logs WHERE level = 'FATAL' AND day >= current_date() - 1
            """;
    String defaults = logloom.succeed("jvm-options", "--for", "spark").out();
    try (Command submit = clients.spark("client", defaults, "Statements", sql)) {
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
      String application = awaitApplication("io.logloom.sparkjobs.Statements", submit);
      eventually()
          .untilAsserted(
              () ->
                  assertThat(lines(application).stream().map(line -> line.split(" ")[0]))
                      .contains("spark/driver", "spark/master", "spark/executor"));
    }
  }

  /** Flushes. The counts are those of the sealed tree if the flush has not changed them. */
  private static boolean sealedWithNothingNew(Map<String, Long> counts) throws IOException {
    Map<String, Long> before = metrics();
    logloom.succeed("flush");
    counts.clear();
    counts.putAll(metrics());
    return counts.equals(before);
  }

  /** By namespace and level. */
  private static Map<String, Long> metrics() throws IOException {
    Query query = new Query().add("groupBy", "namespace").add("aggregate", "true");
    for (Level level : Level.values()) {
      query.add("metric", "system.app.log." + level.name().toLowerCase(Locale.ROOT));
    }
    Object answer = new MasterClient(sandbox.url(), null).post("/v3/metrics/query", query);
    Map<String, Long> counts = new HashMap<>();
    for (JsonNode series : Json.MAPPER.readTree(answer.toString()).path("series")) {
      String level = series.path("metricName").asText().replaceAll(".*\\.", "");
      counts.put(
          series.at("/grouping/namespace").asText() + " " + level.toUpperCase(Locale.ROOT),
          series.at("/data/0/value").asLong());
    }
    return counts;
  }

  private static String awaitApplication(String name, Command submit) throws Exception {
    eventually().until(() -> !named(name).isEmpty() || !submit.process().isAlive());
    assertThat(named(name)).as(() -> submit.await().toString()).hasSize(1);
    return named(name).get(0).getApplicationId().toString();
  }

  private static List<ApplicationReport> named(String name) throws Exception {
    return yarn.applications().stream().filter(report -> report.getName().equals(name)).toList();
  }

  private void finish(String application) throws Exception {
    assertThat(outcome(application)).isEqualTo(FinalApplicationStatus.UNDEFINED);
    Files.createFile(gate);
    eventually().until(() -> outcome(application) != FinalApplicationStatus.UNDEFINED);
    assertThat(outcome(application)).isEqualTo(FinalApplicationStatus.SUCCEEDED);
  }

  private static FinalApplicationStatus outcome(String application) throws Exception {
    return yarn.report(application).getFinalApplicationStatus();
  }

  private static void awaitLine(String id, String line) {
    eventually()
        .pollInterval(Duration.ofSeconds(2))
        .failFast(
            () -> outcome(id.replace("job_", "application_")) == FinalApplicationStatus.FAILED)
        .untilAsserted(() -> assertThat(lines(id)).contains(line));
  }

  /** What {@code logloom logs} has for the id under this user's namespace. */
  private static List<String> lines(String id) {
    return sandbox.logs(id).stream()
        .filter(event -> event.path("namespace").asText().equals(USER))
        .map(
            event ->
                "%s/%s %s %s"
                    .formatted(
                        event.path("application").asText(),
                        event.path("program").asText(),
                        event.path("logger").asText(),
                        event.path("message").asText()))
        .toList();
  }

  private static JsonNode only(String id, String message) {
    return sandbox.logs(id).stream()
        .filter(event -> event.path("message").asText().equals(message))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> markers(String container) throws IOException {
    String pattern = ".*/" + container + "/\\.logloom-shipped-\\w+";
    try (var files = Files.walk(sandbox.directory().resolve("yarn"))) {
      return Files.readAllLines(
          files.filter(file -> file.toString().matches(pattern)).findFirst().orElseThrow());
    }
  }
}
