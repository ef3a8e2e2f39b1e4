package io.logloom.it.cluster;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Sockets;
import io.logloom.it.jobs.JobClients;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * What holds on every kind of cluster, for the tarball with the Java agent on every container. The
 * tests are steps: a subclass adds its own from 20 on while the jobs run, and from 40 on after
 * them.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class ClusterContract {
  private static final String CAUSE = "java.lang.ArithmeticException: the books do not balance";

  Cluster cluster;
  Deployment logloom;
  JobClients clients;
  Job mapReduce;
  Job spark;

  private final Path gate = Product.newDirectory("gate-").resolve("open");
  private Command sparkSubmit;
  private HarvestedJobs harvested;

  /** A job whose last task counts, and someone who follows it from the start. */
  record Job(String id, Command follower) {
    List<JsonNode> followed() {
      // It ends with its job.
      return Outcome.parseLines(
          follower.process().isAlive() ? follower.outSoFar() : follower.await().succeeded().out());
    }

    /** Each event as {@code application/program logger message}. */
    List<String> lines() {
      return followed().stream()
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

    JsonNode event(String message) {
      return followed().stream()
          .filter(event -> event.path("message").asText().equals(message))
          .findFirst()
          .orElseThrow();
    }

    void awaitLine(String line) {
      eventually()
          .pollInterval(Duration.ofSeconds(1))
          .failFast(() -> assertThat(lines()).noneMatch(seen -> seen.contains("Counted")))
          .untilAsserted(() -> assertThat(lines()).contains(line));
    }

    /** Returns once something that the job logs from now on has been followed. */
    void awaitProgress() {
      int before = counts(followed()).size();
      eventually().until(() -> counts(followed()).size() > before + 25);
    }
  }

  abstract Cluster newCluster(Path conf) throws Exception;

  /** The shell of the user who submits the jobs. */
  Product submitter() throws IOException {
    return cluster.user();
  }

  @BeforeAll
  void install(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) throws Exception {
    cluster = newCluster(directory.resolve("conf"));
    cluster.start();
    logloom = new Deployment(cluster, directory);
    logloom.startMaster();
    logloom.addAgentToNodes();
    clients = cluster.clients(submitter());
    harvested = new HarvestedJobs(cluster, logloom);
  }

  @AfterAll
  void stop() {
    try (Cluster servers = cluster;
        Deployment master = logloom;
        Command submit = sparkSubmit;
        Command first = mapReduce == null ? null : mapReduce.follower();
        Command second = spark == null ? null : spark.follower()) {
      // Those that there are end in reverse order.
    }
  }

  @Test
  @Order(1)
  void doctorWaitsForTheSaversAndPasses() throws IOException {
    Outcome doctor = logloom.succeed("doctor");

    assertThat(doctor.out())
        .contains("Hadoop " + cluster.hadoop.release.version())
        .containsPattern("Harvesters +ok +1 of 1");
    harvested.allowReading(doctor);
  }

  @Test
  @Order(2)
  void jobsAreFollowedWhileTheyRun() throws IOException {
    String job = clients.mapReduce(gate, 1, "");
    mapReduce = new Job(job, logloom.follow(job));
    sparkSubmit = clients.spark("cluster", "", "Waiter", gate);
    eventually().until(() -> !submitted().isEmpty());
    spark = new Job(submitted(), logloom.follow(submitted()));

    mapReduce.awaitLine("mapreduce/reduce shop.Waiter Count 10");
    spark.awaitLine("spark/executor shop.Waiter Count 10");

    assertThat(mapReduce.lines())
        .containsOnlyOnce(
            "mapreduce/map shop.Waiter The task has begun", "mapreduce/map stdout The task prints")
        .anyMatch(line -> line.matches("mapreduce/master \\S+ Created MRAppMaster for .*"));
    assertThat(spark.lines())
        .containsOnlyOnce(
            "spark/driver shop.Waiter The driver has begun",
            "spark/driver stdout The driver prints",
            "spark/executor shop.Waiter The task has begun")
        .noneMatch(line -> line.matches("\\S+ stderr .*The (driver|task) has begun"));
    for (Job each : List.of(mapReduce, spark)) {
      assertThat(each.followed())
          .extracting(event -> event.path("namespace").asText())
          .containsOnly(Cluster.USER);
    }
    Sockets.assertOnlyOnLoopback(cluster.machine.processes());
  }

  private String submitted() {
    assertThat(sparkSubmit.process().isAlive()).as(() -> sparkSubmit.await().toString()).isTrue();
    return YarnId.applicationIn(sparkSubmit.errSoFar());
  }

  @Test
  @Order(30)
  void whyExplainsTheirFailures() throws IOException {
    Path text = Files.writeString(gate.resolveSibling("text"), "the books do not balance");
    Files.move(text, gate, StandardCopyOption.ATOMIC_MOVE);
    assertThat(sparkSubmit.await().status()).isEqualTo(1);

    for (Job job : List.of(mapReduce, spark)) {
      eventually()
          .pollInterval(Duration.ofSeconds(2))
          .untilAsserted(
              () -> {
                JsonNode why =
                    logloom.succeed("why", job.id(), "--format", "json").jsonLines().get(0);
                assertThat(why.path("state").asText()).as("%s", why).isEqualTo("FAILED");
                assertThat(why.path("stateFrom").asText()).as("%s", why).isEqualTo("yarn");
                assertThat(why.path("summary").asText()).contains(CAUSE);
              });
    }
  }

  @Test
  @Order(31)
  void theCatalogHasTheirOwnerStateAndMaster() {
    for (Job job : List.of(mapReduce, spark)) {
      JsonNode shown =
          eventually()
              .until(
                  () -> logloom.succeed("jobs", job.id(), "--format", "json").jsonLines().get(0),
                  answer -> answer.at("/job/state").asText().equals("FAILED"));

      assertThat(shown.at("/job/user").asText()).isEqualTo(Cluster.USER);
      assertThat(shown.at("/job/namespace").asText()).isEqualTo(Cluster.USER);
      assertThat(shown.path("containers")).anyMatch(each -> each.path("isMaster").asBoolean());
    }
  }

  @Test
  @Order(31)
  void eachNumberedEventIsFollowedStoredAndFoundOnce() {
    // The harvester reads the same lines that the Java agent has sent.
    harvested.awaitLogs(mapReduce.id(), "done");
    harvested.awaitLogs(spark.id(), "done");
    logloom.succeed("flush");

    for (Job job : List.of(mapReduce, spark)) {
      List<JsonNode> stored = logloom.logs(job.id());
      String total =
          logloom
              .succeed(
                  "search", "Counted yarn_application:" + job.id().replace("job", "application"))
              .find("(?<=Counted )\\d+");
      List<Integer> all = IntStream.range(0, Integer.parseInt(total)).boxed().toList();
      assertThat(counts(stored)).isEqualTo(all);
      eventually().untilAsserted(() -> assertThat(counts(job.followed())).isEqualTo(all));
    }
    assertThat(logloom.succeed("search", "logger:shop.Waiter \"Count 7\"").out().lines())
        .hasSize(2);
    assertThat(logloom.succeed("status", "--format", "json").jsonLines().get(0).findValues("gaps"))
        .isNotEmpty()
        .allMatch(JsonNode::isEmpty);
    logloom.succeed("verify");
  }

  @Test
  @Order(32)
  void theirHarvestedFilesAreFoundByTheirOwnerAlone() {
    harvested.assertOnlyTheOwnerFinds(
        List.of(mapReduce.id().replace("job", "application"), spark.id()));
  }

  private static List<Integer> counts(List<JsonNode> events) {
    return events.stream()
        .map(event -> event.path("message").asText())
        .filter(message -> message.matches("Count \\d+"))
        .map(message -> Integer.valueOf(message.substring("Count ".length())))
        .toList();
  }
}
