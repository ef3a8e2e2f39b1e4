package io.logloom.it.supervision;

import static io.logloom.it.harness.Product.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Site;
import io.logloom.it.harness.Yarn;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * Two masters and their savers, on a cluster whose nodes have no Java. The tests are one story,
 * since each launch takes long.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
final class SupervisionIT {
  @AutoClose private static RunningSandbox cluster;
  @AutoClose private static Yarn yarn;
  private static Product leader;
  private static Product follower;
  private static String application;

  @BeforeAll
  static void start() throws IOException {
    cluster =
        RunningSandbox.start(
            Product.packaged().with("LOGLOOM_JAVA_OPTS", "-Dlogloom.node.java.home=/no/java"),
            Product.newDirectory("supervision-"),
            "--yarn",
            "--no-master");
    yarn = new Yarn(cluster);
    leader = startMaster(Map.of());
    follower = startMaster(Map.of("log.saver.max.instances", "5"));
    application = awaitSavers(1, status -> true).path("application").asText();
  }

  @AfterAll
  static void stop() {
    for (Product master : new Product[] {leader, follower}) {
      if (master != null) {
        master.run("master", "stop");
      }
    }
  }

  @Test
  @Order(1)
  void theSaverAndItsApplicationMasterRunOnTheShippedJava() {
    assertThat(containerJvms())
        .hasSize(2)
        .allSatisfy(
            jvm ->
                assertThat(jvm.info().command().orElseThrow())
                    .startsWith(cluster.directory().toString()));
  }

  @Test
  @Order(2)
  void aCountSetThroughEitherMasterOutlivesTheApplicationMaster() {
    follower.succeed("scale", 2);
    List<String> before = containers(status());
    assertThat(before).hasSize(2);

    containerJvms().stream()
        .filter(jvm -> jvm.info().commandLine().orElse("").contains("_01_000001"))
        .findAny()
        .orElseThrow()
        .destroyForcibly();

    JsonNode after =
        awaitSavers(2, status -> containers(status).stream().noneMatch(before::contains));
    assertThat(after.path("application").asText()).isEqualTo(application);
  }

  @Test
  @Order(3)
  void theTrackingLinkShowsEachSaverAndLeadsToItsLogs() throws Exception {
    ApplicationReport report = yarn.report(application);
    URI link = URI.create(report.getTrackingUrl());
    String page = fetch(link);

    assertThat(report.getName()).isEqualTo("logloom.log.saver");
    assertThat(page).contains(containers(status())).contains("9&nbsp;(");
    Matcher logs = Pattern.compile("href=\"([^\"]+)\"").matcher(page);
    assertThat(logs.find()).isTrue();
    assertThat(fetch(link.resolve(logs.group(1)))).contains("saver.log");
  }

  @Test
  @Order(4)
  void theOtherMasterTakesOverAndReplacesAFrozenSaver() throws Exception {
    JsonNode before = status();
    JsonNode frozen = before.path("savers").path(1);
    leader.succeed("master", "stop");

    Product.signal("STOP", frozen.path("pid").asLong());

    JsonNode after =
        awaitSavers(2, status -> !containers(status).contains(frozen.path("container").asText()));
    assertThat(containers(after).get(0)).isEqualTo(containers(before).get(0));
    assertThat(yarn.applications()).as("Its own settings differ only for masters").hasSize(1);
  }

  @Test
  @Order(5)
  void aChangedSettingRollsTheSaversAndKeepsTheirCount() throws Exception {
    follower.succeed("master", "stop");
    follower = startMaster(Map.of("log.process.pipeline.checkpoint.interval.ms", "3000"));

    eventually().until(() -> yarn.state(application) == YarnApplicationState.FINISHED);

    JsonNode after = status();
    String successor = after.path("application").asText();
    assertThat(successor).isNotEqualTo(application);
    assertThat(containers(after))
        .as("The new savers are there before the old ones go")
        .hasSize(2)
        .allMatch(container -> container.startsWith(successor.replace("application", "container")));
    follower.succeed("flush");
  }

  /** On an edge node of its own. */
  private static Product startMaster(Map<String, String> settings) throws IOException {
    Path shared = cluster.directory().resolve("conf");
    Path own = Product.newDirectory("edge-");
    Site site =
        new Site(own.resolve("logloom-site.xml"))
            .copy(shared.resolve("logloom-site.xml"))
            .set("container.java.home", "${java.home}")
            .set("log.saver.hang.timeout.ms", 15_000);
    for (var setting : settings.entrySet()) {
      site.set(setting.getKey(), setting.getValue());
    }
    Product edge =
        Product.packaged()
            .with("LOGLOOM_CONF_DIR", own)
            .with("LOGLOOM_LOG_DIR", own)
            .with("HADOOP_CONF_DIR", shared);
    return edge.with("LOGLOOM_URL", edge.succeed("master", "start").find("http://[\\d.:]+"));
  }

  private static JsonNode status() {
    return follower.succeed("status", "--format", "json").jsonLines().get(0);
  }

  private static JsonNode awaitSavers(int count, Predicate<JsonNode> condition) {
    return eventually()
        .until(
            SupervisionIT::status,
            status ->
                status.path("status").asText().equals("OK")
                    && containers(status).size() == count
                    && condition.test(status));
  }

  private static List<String> containers(JsonNode status) {
    return status.path("savers").findValuesAsText("container");
  }

  private static List<ProcessHandle> containerJvms() {
    return cluster
        .command()
        .process()
        .descendants()
        .filter(process -> process.info().command().orElse("").endsWith("/java"))
        .toList();
  }

  private static String fetch(URI page) throws IOException {
    try (InputStream answer = page.toURL().openStream()) {
      return new String(answer.readAllBytes(), UTF_8);
    }
  }
}
