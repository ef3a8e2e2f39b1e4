package io.logloom.it.cluster;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.logloom.client.Query;
import io.logloom.client.api.JobsApi;
import io.logloom.client.api.Status;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Yarn;
import io.logloom.it.jobs.JobClients;
import io.logloom.it.jobs.TalkingJob;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every mix of the harvester, the agent and the Java agent stores each line of {@code yarn logs}
 * once. Four jobs run while there is no harvester, which gives three mixes. The harvester then
 * reads the same jobs, which gives the other four. Two more jobs meet all three routes at once.
 */
@Tag("long")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
final class MixedRoutesIT {
  private static final String TEAM = "shop";

  /** MapReduce's master logs in a shutdown hook after it has closed its file. */
  private static final Predicate<JsonNode> UNWRITTEN =
      event -> event.path("thread").asText().startsWith("shutdown-hook");

  /** A job, and the routes that it has beside the harvester. */
  enum Mix {
    NEITHER("ann", false, false),
    AGENT("bob", true, false),
    JAVA_AGENT("cyd", false, true),
    BOTH("dan", true, true),
    TEAMS_JOB("eve", true, true),
    SPARK(Cluster.USER, true, true);

    final String user;
    final boolean hasAgent;
    final boolean hasJavaAgent;

    Mix(String user, boolean hasAgent, boolean hasJavaAgent) {
      this.user = user;
      this.hasAgent = hasAgent;
      this.hasJavaAgent = hasJavaAgent;
    }
  }

  private static final List<Mix> EARLY = List.of(Mix.NEITHER, Mix.AGENT, Mix.JAVA_AGENT, Mix.BOTH);

  private final Path gates = Product.newDirectory("gates-");
  private final Map<Mix, String> ids = new EnumMap<>(Mix.class);
  private final Map<Mix, Command> agents = new EnumMap<>(Mix.class);
  private final Map<Mix, YarnLogs> expected = new EnumMap<>(Mix.class);
  private Cluster cluster;
  private Deployment logloom;
  private HarvestedJobs jobs;
  private String javaAgent;

  @BeforeAll
  void runJobsWithoutAHarvester(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory)
      throws Exception {
    cluster = new Cluster(directory.resolve("conf"));
    cluster.start();
    cluster.yarn.startNodes();
    logloom = new Deployment(cluster, directory);
    logloom.startMaster();
    jobs = new HarvestedJobs(cluster, logloom);
    javaAgent = logloom.succeed("jvm-options", "--jar", logloom.agentJar()).out().strip();
    jobs.allowReading(logloom.succeed("doctor"));
    logloom.succeed("scale", "--harvesters", 0);
    eventually().until(() -> harvesters().isEmpty());

    for (Mix mix : EARLY) {
      submit(mix, "");
    }
    finish(EARLY);
  }

  @AfterAll
  void stop() {
    try (Cluster servers = cluster;
        Deployment master = logloom) {
      agents.values().forEach(Command::close);
    }
  }

  /** Without these lines, the comparisons would prove less than they claim. */
  @Test
  @Order(0)
  void eachJobHasWrittenInEveryWayAndLostATask() {
    for (Mix mix : EARLY) {
      YarnLogs logs = expected.get(mix);
      assertThat(logs.only(line -> line.text().contains(TalkingJob.SECRET)).lines())
          .extracting(YarnLogs.Line::file)
          .contains("syslog", "syslog.shuffle", "stdout", "stderr");
      assertThat(logs.only(line -> line.text().contains("Exit code is 137")).lines()).isNotEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"AGENT", "BOTH"})
  @Order(1)
  void theAgentStoresEveryLineOnce(Mix mix) {
    assertEveryLineOnce(mix);
  }

  @Test
  @Order(2)
  void theJavaAgentAloneStoresWhatItSeesOnce() throws IOException {
    List<JsonNode> events = logloom.logs(ids.get(Mix.JAVA_AGENT));
    YarnLogs seen =
        expected
            .get(Mix.JAVA_AGENT)
            .only(line -> List.of("syslog", "stdout", "stderr").contains(line.file()))
            .only(line -> !(line.file().equals("stderr") && isUnseen(line.text())));

    YarnLogs.Difference difference = seen.compareWith(events);

    assertThat(Multisets.difference(difference.extra(), sentByJvms(events, UNWRITTEN))).isEmpty();
    assertThat(difference.lost()).allMatch(line -> line.contains(TalkingJob.LAST_WORDS));
    assertRedactedInItsNamespace(Mix.JAVA_AGENT, events);
    assertThat(jobs.describe(ids.get(Mix.NEITHER)).events()).isZero();
  }

  /** What a child process, the JVM itself or the Java agent has printed. */
  private static boolean isUnseen(String line) {
    return line.startsWith(TalkingJob.CHILD)
        || line.contains(" VM warning: ")
        || line.startsWith("Logloom: ");
  }

  @Test
  @Order(3)
  void theHarvesterIsKilledHalfwayAndReplaced() throws IOException {
    long before = storedEvents();
    try (Command scale = logloom.edge().start("scale", "--harvesters", 1)) {
      Duration often = Duration.ofMillis(20);
      eventually().pollInterval(often).until(() -> !harvesters().isEmpty());
      long pid = harvesters().get(0).pid();
      eventually().pollInterval(often).until(() -> storedEvents() > before);

      ProcessHandle.of(pid).orElseThrow().destroyForcibly();

      assertThat(listed()).extracting(JobsApi.Job::logs).contains("awaited");
      EARLY.forEach(mix -> jobs.awaitLogs(ids.get(mix), "done"));
      assertThat(harvesters()).extracting(Status.Harvester::pid).doesNotContain(pid);
    }
  }

  @Test
  @Order(4)
  void twoJobsRunWithAllRoutesAtOnce() throws Exception {
    logloom.succeed("role", "add", "shop-jobs", "write:" + TEAM, "--user", Mix.TEAMS_JOB.user);
    Path gate = gates.resolve(Mix.SPARK.name());
    try (Command spark =
        cluster.clients(cluster.user()).spark("cluster", logloom.sparkDefaults(), "Waiter", gate)) {
      submit(Mix.TEAMS_JOB, " -Dlogloom.namespace=" + TEAM);
      follow(
          Mix.SPARK,
          eventually().until(() -> YarnId.applicationIn(spark.errSoFar()), id -> !id.isEmpty()));
      finish(List.of(Mix.TEAMS_JOB, Mix.SPARK));
    }
  }

  @ParameterizedTest
  @EnumSource
  @Order(5)
  void withTheHarvesterEveryLineIsStoredOnce(Mix mix) {
    jobs.awaitLogs(ids.get(mix), "done");

    assertEveryLineOnce(mix);
  }

  @Test
  @Order(6)
  void anImportOfTheAggregatedLogsAddsNothing() throws IOException {
    logloom.succeed("flush");
    long before = storedEvents();

    logloom.succeed(
        "import", ids.keySet().stream().map(mix -> "hdfs:///tmp/logs/" + mix.user).toList());

    assertThat(storedEvents()).isEqualTo(before);
    logloom.succeed("flush");
    assertThat(storedEvents()).isEqualTo(before);
    assertThat(logloom.succeed("search", "namespace:default").out()).isEmpty();
  }

  private void submit(Mix mix, String options) throws IOException {
    JobClients clients =
        cluster.clients(cluster.user().with("HADOOP_USER_NAME", mix.user).with("USER", mix.user));
    String job =
        clients.mapReduce(
            TalkingJob.class,
            gates.resolve(mix.name()),
            (mix.hasJavaAgent ? javaAgent : "") + options,
            List.of(
                "-Dyarn.app.mapreduce.am.staging-dir=/tmp/staging-" + mix.user,
                "-Dyarn.app.mapreduce.am.resource.mb=768",
                "-Dmapreduce.map.memory.mb=768",
                "-Dmapreduce.reduce.memory.mb=768"));
    follow(mix, YarnId.parse(job).orElseThrow().application());
  }

  /** All jobs share the nodes, so each one's agent follows only that job's directories. */
  private void follow(Mix mix, String id) {
    ids.put(mix, id);
    if (mix.hasAgent) {
      Path state = Product.newDirectory("agent-");
      Path logs = cluster.machine.resolve("logs/*/" + id);
      agents.put(mix, logloom.node().start("agent", "--state", state, logs));
    }
  }

  /** Lets each job go on once its routes have caught up, and returns when YARN has its logs. */
  private void finish(List<Mix> mixes) throws Exception {
    for (Mix mix : mixes) {
      if (mix.hasAgent) {
        awaitEvent(mix, "file:launch_container.sh");
      }
      if (mix.hasJavaAgent) {
        awaitEvent(mix, mix == Mix.SPARK ? "\"Count 5\"" : '"' + TalkingJob.WAITING + '"');
      }
      Files.createFile(gates.resolve(mix.name()));
    }
    try (Yarn yarn = new Yarn(cluster.hadoop.conf)) {
      for (Mix mix : mixes) {
        String id = ids.get(mix);
        eventually()
            .until(
                () -> yarn.report(id).getLogAggregationStatus() == LogAggregationStatus.SUCCEEDED);
        assertThat(yarn.report(id).getFinalApplicationStatus())
            .as(yarn.report(id).getDiagnostics())
            .isEqualTo(FinalApplicationStatus.SUCCEEDED);
        expected.put(mix, YarnLogs.of(cluster.hadoop, id));
      }
    }
  }

  private void awaitEvent(Mix mix, String query) {
    String inJob = query + " yarn_application:" + ids.get(mix);
    eventually()
        .pollInterval(Duration.ofSeconds(2))
        .until(() -> !logloom.succeed("search", inJob, "--limit", 1).out().isEmpty());
  }

  /** The job's agent may lag. It is stopped once all is there, so that it adds nothing later. */
  private void assertEveryLineOnce(Mix mix) {
    String id = ids.get(mix);
    YarnLogs logs = expected.get(mix);
    try (Command agent = agents.remove(mix)) {
      if (agent != null) {
        eventually()
            .untilAsserted(() -> assertThat(logs.compareWith(logloom.logs(id)).lost()).isEmpty());
      }
    }
    List<JsonNode> events = logloom.logs(id);
    YarnLogs.Difference difference = logs.compareWith(events);
    assertThat(difference.lost()).as("Lost").isEmpty();
    Multiset<String> excused = sentByJvms(events, UNWRITTEN);
    assertThat(Multisets.difference(difference.extra(), excused)).as("Stored too often").isEmpty();
    assertRedactedInItsNamespace(mix, events);
  }

  private static Multiset<String> sentByJvms(List<JsonNode> events, Predicate<JsonNode> wanted) {
    return YarnLogs.linesOf(
        events.stream().filter(event -> !event.hasNonNull("file")).filter(wanted).toList());
  }

  private static void assertRedactedInItsNamespace(Mix mix, List<JsonNode> events) {
    assertThat(events).noneMatch(event -> event.toString().contains(TalkingJob.SECRET));
    assertThat(events.stream().map(event -> event.path("namespace").asText()).distinct())
        .containsExactly(mix == Mix.TEAMS_JOB ? TEAM : mix.user);
  }

  private List<JobsApi.Job> listed() throws IOException {
    return logloom.client().get("/v3/jobs", new Query(), JobsApi.JobList.class).jobs();
  }

  private long storedEvents() throws IOException {
    return listed().stream().mapToLong(JobsApi.Job::events).sum();
  }

  private List<Status.Harvester> harvesters() throws IOException {
    Status.Harvest harvest =
        logloom.client().get("/v3/status", new Query(), Status.class).harvest();
    return harvest == null ? List.of() : harvest.harvesters();
  }
}
