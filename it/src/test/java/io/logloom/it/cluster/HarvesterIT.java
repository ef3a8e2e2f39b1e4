package io.logloom.it.cluster;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.client.Query;
import io.logloom.client.api.JobsApi;
import io.logloom.client.api.Status;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.jobs.JobClients;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** A cluster with nothing of Logloom on its nodes, where only the harvester brings jobs' logs. */
@Tag("long")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class HarvesterIT {
  /**
   * Some 100,000 lines from each JVM, so that there is time to kill a harvester that reads them.
   */
  private static final String TALKATIVE = "-Xlog:class+resolve=debug";

  private Cluster cluster;
  private Deployment logloom;
  private HarvestedJobs jobs;
  private JobClients clients;
  private Path gate;
  private String old;
  private String mapReduce;
  private String spark;

  Cluster newCluster(Path conf) throws IOException {
    return new Cluster(conf);
  }

  @BeforeAll
  void install(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) throws Exception {
    cluster = newCluster(directory.resolve("conf"));
    cluster.start();
    cluster.yarn.startNodes();
    clients = cluster.clients(cluster.user());
    gate = Files.createFile(Product.newDirectory("gate-").resolve("open"));
    old = runMapReduce();
    logloom = new Deployment(cluster, directory);
    logloom.startMaster();
    jobs = new HarvestedJobs(cluster, logloom);
  }

  @AfterAll
  void stop() {
    try (Cluster servers = cluster;
        Deployment master = logloom) {
      // Those that there are end in reverse order.
    }
  }

  @Test
  @Order(1)
  void aJobThatMayNotBeReadIsHarvestedOnceTheDoctorsAdviceIsFollowed() throws Exception {
    try (Command submit = clients.spark("cluster", "", "Waiter", gate)) {
      spark = YarnId.applicationIn(submit.await().succeeded().err());
    }
    jobs.awaitLogs(spark, "failed");
    assertThat(logloom.succeed("status").out()).contains("may not read the logs of 1 job");
    Outcome doctor = logloom.edge().run("doctor");
    assertThat(doctor.status()).isEqualTo(1);
    assertThat(doctor.out())
        .containsOnlyOnce("FAILED")
        .contains("the user logloom may not read /tmp/logs/alice", "to the group hadoop");

    jobs.allowReading(doctor);

    jobs.awaitLogs(spark, "done");
    assertEveryLineOnce(spark);
    assertThat(logloom.succeed("status").out())
        .contains("Harvesters: 1 of 1 running; jobs awaited: 0, failed: 0")
        .doesNotContain("Problem");
  }

  @Test
  @Order(2)
  void aHarvesterThatIsKilledHalfwayLosesAndRepeatsNothing() throws Exception {
    Status status = logloom.client().get("/v3/status", new Query(), Status.class);
    long pid = Objects.requireNonNull(status.harvest()).harvesters().get(0).pid();
    mapReduce = YarnId.parse(clients.mapReduce(gate, 1, TALKATIVE)).orElseThrow().application();
    HarvestedJobs.killOnceBegun(pid, () -> jobs.describe(mapReduce).events() > 0);
    long sent = jobs.describe(mapReduce).events();

    jobs.awaitLogs(mapReduce, "done");
    assertThat(sent).isLessThan(jobs.describe(mapReduce).events());
    assertEveryLineOnce(mapReduce);
  }

  @Test
  @Order(3)
  void anOlderJobComesWithABackfillAndAllAreTheirOwnersAlone() throws Exception {
    assertThat(jobs.describe(old))
        .extracting(JobsApi.Job::logs, JobsApi.Job::events)
        .containsExactly("off", 0L);

    assertThat(logloom.succeed("backfill").err()).contains("Backfilled 1 of 1 jobs");

    assertEveryLineOnce(old);
    assertThat(logloom.logs(old)).allMatch(event -> event.findValue("logloom.imported") != null);
    assertThat(logloom.logs(spark)).noneMatch(event -> event.findValue("logloom.imported") != null);
    jobs.assertOnlyTheOwnerFinds(List.of(old, mapReduce, spark));
  }

  @Test
  @Order(4)
  void noUserCanChangeTheCatalog() throws IOException {
    JobsApi.Job before = jobs.describe(spark);
    String catalog = "/logloom/logs/_logloom/jobs";
    assertThat(cluster.hadoop.dfs("-ls", catalog).out()).contains(".jobs");

    assertThat(dfsAsUser("-touchz", catalog + "/999999999999-00000000.jobs").err())
        .contains("Permission denied");
    assertThat(dfsAsUser("-rm", "-r", "-skipTrash", catalog).err()).contains("Permission denied");

    // Any user can make a directory for any job in their own part of YARN's tree.
    String directory = "/tmp/logs/bob/bucket-logs-tfile/%s/%s";
    cluster.hadoop.dfs("-mkdir", "-p", directory.formatted(spark.replaceAll(".*_", ""), spark));
    cluster.hadoop.dfs("-chown", "-R", "bob", "/tmp/logs/bob");
    logloom.succeed("backfill");
    Path log =
        logloom.file(spark + "/" + spark.replace("application", "container") + "_01_000001/stderr");
    Files.createDirectories(log.getParent());
    Files.writeString(log, "forged\n");
    Files.writeString(log.resolveSibling("launch_container.sh"), "export LOGLOOM_NAMESPACE=bob\n");
    jobs.signedIn("bob").run("import", logloom.file(spark));

    assertThat(jobs.describe(spark)).isEqualTo(before);
    assertThat(logloom.succeed("jobs", "--user", Cluster.USER).out()).containsOnlyOnce(spark);
    assertThat(jobs.signedIn(Cluster.USER).succeed("logs", spark).out()).doesNotContain("forged");
    cluster.hadoop.dfs("-rm", "-r", "-skipTrash", "/tmp/logs/bob");
  }

  @Test
  @Order(5)
  void aBackfillBringsBackNothingThatWasDeleted() {
    logloom.succeed("delete", Cluster.USER, "--yes");

    assertThat(logloom.succeed("backfill").err()).contains("Backfilled 0 of 0 jobs");

    assertThat(logloom.succeed("jobs", "--user", Cluster.USER).out())
        .doesNotContain("application_");
    assertThat(logloom.succeed("search", "namespace:" + Cluster.USER).out()).isEmpty();
    assertThat(logloom.succeed("master", "stop", "--all").out()).contains("The harvesters in");
  }

  private String runMapReduce() throws IOException {
    String id = YarnId.parse(clients.mapReduce(gate, 0, "")).orElseThrow().application();
    String cli = "org.apache.hadoop.yarn.client.cli.ApplicationCLI";
    eventually()
        .until(
            () -> cluster.hadoop.run(cli, "application", "-status", id).out(),
            status -> !status.contains("Finish-Time : 0"));
    return id;
  }

  private Outcome dfsAsUser(Object... arguments) throws IOException {
    String shell = "org.apache.hadoop.fs.FsShell";
    try (Command dfs =
        cluster.machine.java(
            "user", cluster.user(), cluster.hadoop.classPath(), shell, List.of(arguments))) {
      return dfs.await();
    }
  }

  private void assertEveryLineOnce(String id) throws IOException {
    List<JsonNode> events = logloom.logs(id);
    YarnLogs.Difference difference = YarnLogs.of(cluster.hadoop, id).compareWith(events);

    assertThat(difference.lost()).as("lost").isEmpty();
    assertThat(difference.extra()).as("extra").isEmpty();
    assertThat(events)
        .hasSizeGreaterThan(100)
        .allMatch(event -> event.path("namespace").asText().equals(Cluster.USER));
  }
}
