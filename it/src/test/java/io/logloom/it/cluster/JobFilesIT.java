package io.logloom.it.cluster;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Yarn;
import io.logloom.it.jobs.JobClients;
import io.logloom.it.jobs.WaitingJob;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.yarn.api.records.LogAggregationStatus;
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

/** Real jobs on a cluster that aggregates to IFiles, and the one namespace that each job has. */
@Tag("long")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
final class JobFilesIT {
  private static final String ROLLING =
      "yarn.nodemanager.log-aggregation.roll-monitoring-interval-seconds";
  private static final String TEAM = "shop";

  private final Path gates = Product.newDirectory("gates-");
  private Cluster cluster;
  private Deployment logloom;
  private HarvestedJobs jobs;
  private JobClients clients;
  private Path openGate;
  private String old;

  @BeforeAll
  void install(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) throws Exception {
    cluster = new Cluster(directory.resolve("conf"));
    cluster
        .hadoop
        .yarn
        .set("yarn.log-aggregation.file-formats", "IFile")
        .set(
            "yarn.log-aggregation.file-controller.IFile.class",
            "org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController")
        .set("yarn.nodemanager.log-aggregation.compression-type", "gz")
        .set(ROLLING, 10)
        .set(ROLLING + ".min", 10);
    cluster.start();
    cluster.yarn.startNodes();
    clients = cluster.clients(cluster.user());
    openGate = Files.createFile(gates.resolve("open"));
    old = YarnId.parse(clients.mapReduce(openGate, 0, "")).orElseThrow().application();
    try (Yarn yarn = new Yarn(cluster.hadoop.conf)) {
      eventually()
          .until(
              () -> yarn.report(old).getLogAggregationStatus() == LogAggregationStatus.SUCCEEDED);
    }
    logloom = new Deployment(cluster, directory);
    logloom.startMaster();
    jobs = new HarvestedJobs(cluster, logloom);
    jobs.allowReading(logloom.edge().run("doctor"));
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
  void aFinishedFileAddsOnlyWhatTheDefaultNamespaceLacks() throws IOException {
    String syslogs =
        cluster
            .hadoop
            .run(
                "org.apache.hadoop.yarn.client.cli.LogsCLI",
                "-applicationId",
                old,
                "-log_files",
                "syslog")
            .out();
    Path dump = Files.writeString(gates.resolve("dump"), syslogs);
    logloom.node().succeed("import", dump, "--namespace", "default");

    assertThat(logloom.succeed("backfill").err()).contains("Backfilled 1 of 1 jobs");

    assertThat(everyLineOnce(old))
        .allMatch(
            event ->
                namespaceOf(event)
                    .equals(
                        event.path("file").asText().equals("syslog") ? "default" : Cluster.USER))
        .anyMatch(event -> namespaceOf(event).equals("default"))
        .anyMatch(event -> namespaceOf(event).equals(Cluster.USER));
  }

  @Test
  @Order(2)
  void anAdminsImportRefusesAFileThatNamesAnotherUsersJob() throws IOException {
    String container = old.replace("application", "container") + "_01_000099";
    String directory = "/tmp/logs/mallory/" + old + "/" + container;
    cluster.hadoop.dfs("-mkdir", "-p", directory);
    cluster.hadoop.dfs("-put", Files.writeString(gates.resolve("stdout"), "forged\n"), directory);
    cluster.hadoop.dfs("-chown", "-R", "mallory", "/tmp/logs/mallory");

    Outcome refused = logloom.edge().run("import", "hdfs:///tmp/logs/mallory");

    assertThat(refused.status()).as("%s", refused).isEqualTo(1);
    assertThat(refused.err()).contains("it belongs to mallory, but " + old + " is a job of alice");
    assertThat(logloom.succeed("search", "forged").out()).isEmpty();
  }

  @Test
  @Order(3)
  void aRolledFileIsReadWhileItsJobRunsAndAgainAsItGrows() throws Exception {
    Path gate = gates.resolve("rolled");
    String id;
    try (Command spark =
        clients.spark("client", "spark.yarn.rolledLog.includePattern stderr", "Waiter", gate)) {
      id = idOf(spark);
      awaitEvent(id, "file:stderr");
      Files.createFile(gate);
      spark.await().succeeded();
    }

    jobs.awaitLogs(id, "done");
    assertThat(everyLineOnce(id)).allMatch(event -> namespaceOf(event).equals(Cluster.USER));
  }

  @Test
  @Order(4)
  void theAgentGivesASparkClientsMasterTheNamespaceThatItsExecutorsChoose() throws Exception {
    logloom.succeed("role", "add", "shop-jobs", "write:" + TEAM, "--user", Cluster.USER);
    Path gate = gates.resolve("team");
    String choice = "spark.executor.extraJavaOptions -Dlogloom.namespace=" + TEAM;
    String id;
    try (Command spark = clients.spark("client", choice, "Waiter", gate)) {
      id = idOf(spark);
      Path logs = cluster.machine.resolve("logs/*/" + id);
      try (Command agent =
          logloom.node().start("agent", "--state", Product.newDirectory("agent-"), logs)) {
        awaitEvent(id, "file:launch_container.sh ExecutorLauncher");
      }
      Files.createFile(gate);
      spark.await().succeeded();
    }

    jobs.awaitLogs(id, "done");
    assertThat(logloom.logs(id)).allMatch(event -> namespaceOf(event).equals(TEAM));
  }

  @Test
  @Order(5)
  void theJavaAgentGivesAMasterTheNamespaceThatItsTasksChoose() throws IOException {
    String javaAgent = logloom.succeed("jvm-options", "--jar", logloom.agentJar()).out().strip();
    List<String> choice =
        List.of("-Dmapreduce.job.reduces=0", "-Dmapreduce.map.env=LOGLOOM_NAMESPACE=" + TEAM);

    String job = clients.mapReduce(WaitingJob.class, openGate, javaAgent, choice);

    String id = YarnId.parse(job).orElseThrow().application();
    eventually().ignoreExceptions().until(() -> jobs.describe(id).logs().equals("done"));
    assertThat(logloom.logs(id))
        .allMatch(event -> namespaceOf(event).equals(TEAM))
        .extracting(event -> event.path("program").asText())
        .contains("master", "map", "launch_container.sh");
  }

  private static String idOf(Command spark) {
    return eventually().until(() -> YarnId.applicationIn(spark.errSoFar()), id -> !id.isEmpty());
  }

  private void awaitEvent(String id, String query) {
    String inJob = query + " yarn_application:" + id;
    eventually()
        .pollInterval(Duration.ofSeconds(2))
        .until(() -> !logloom.succeed("search", inJob, "--limit", 1).out().isEmpty());
  }

  private List<JsonNode> everyLineOnce(String id) throws IOException {
    List<JsonNode> events = logloom.logs(id);
    YarnLogs.Difference difference = YarnLogs.of(cluster.hadoop, id).compareWith(events);
    assertThat(difference.lost()).as("lost").isEmpty();
    assertThat(difference.extra()).as("extra").isEmpty();
    return events;
  }

  private static String namespaceOf(JsonNode event) {
    return event.path("namespace").asText();
  }
}
