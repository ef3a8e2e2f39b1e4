package io.logloom.it.jobs;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.PATH;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.cluster.Release;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Yarn;
import io.logloom.it.programs.Programs;
import io.logloom.it.programs.Talker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Jobs and a program in YARN, where logs go through a collector that wants a token. */
@Tag("slow")
class JobTokensIT {
  private static final String USER = System.getProperty("user.name");

  private static RunningSandbox sandbox;
  private static Product admin;
  private static JobClients clients;
  private static String agent;

  private final Path gate = Product.newDirectory("gate-").resolve("open");

  @BeforeAll
  static void start() throws IOException {
    sandbox =
        RunningSandbox.start(
            JobClients.forMapReduce(),
            Product.newDirectory("job-tokens-"),
            "--yarn",
            "--set=security.enabled=true");
    admin =
        sandbox
            .logloom()
            .with("LOGLOOM_TOKEN_FILE", sandbox.directory().resolve("master/admin.token"));
    agent = admin.succeed("jvm-options").out().strip();
    assertThat(agent).contains("transport=collector");
    Path file = Product.newDirectory("home-").resolve("token");
    String printed = admin.succeed("job-token", "--user", USER, "--out", file).out().strip();
    clients =
        new JobClients(
            sandbox.directory().resolve("conf"),
            Release.HADOOP,
            Product.packaged().with("HADOOP_TOKEN_FILE_LOCATION", printed));
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  @Test
  void mapReduceCarriesTheTokenToItsTasks() throws IOException {
    Files.createFile(gate);
    awaitLine(clients.mapReduce(gate, 0, agent), "The task is done");

    try (Stream<Path> files = Files.walk(logDirectory())) {
      assertThat(files.filter(file -> file.endsWith("launch_container.sh")))
          .isNotEmpty()
          .allSatisfy(
              script ->
                  assertThat(script).content().doesNotContainPattern("logloom_\\p{XDigit}{16}_"));
    }
  }

  @Test
  void sparkCarriesTheTokenToItsExecutors() throws IOException {
    Files.createFile(gate);
    try (Command submit =
        clients.spark(
            "cluster", admin.succeed("jvm-options", "--for", "spark").out(), "Waiter", gate)) {
      submit.await().succeeded();
    }
    awaitLine(USER + "/spark/executor", "The task has begun");
    awaitLine(USER + "/spark/driver", "The driver is done");

    String job =
        admin
            .succeed("logs", USER + "/spark/driver", "--format", "json")
            .find("application_\\d+_\\d+");
    admin.run("level", job, "DEBUG").failedWith(2, "has ended as SUCCEEDED");
    String savers = admin.succeed("status").find("application_\\d+_\\d+");
    admin.run("level", savers, "DEBUG").failedWith(2, "is RUNNING in YARN", "the Java agent");
  }

  @Test
  void aProgramLogsWithItsOwn() throws IOException {
    List<Object> program =
        List.of("--jar", Programs.jar(Map.of()), "--main", Talker.class.getName());
    admin.succeed(
        "run", "--app", "shop", "--program", "talker", "--memory", 512, program, "--wait");
    awaitLine("default/shop/talker", "after main");
  }

  @Test
  void whatAnotherPersonLabelsWithAJobsIdIsNotTheJobs() throws Exception {
    String job;
    try (Yarn yarn = new Yarn(sandbox)) {
      job = yarn.submit("labelled", "exit 3");
    }
    admin.succeed("namespace", "eve", "person");
    Path files = Product.newDirectory("labelled-");
    for (String namespace : List.of("eve", USER)) {
      Path file =
          files.resolve(
              namespace + "/" + job.replace("application", "container") + "_01_000002/syslog");
      Files.createDirectories(file.getParent());
      Files.writeString(
          file,
          "2026-03-01 10:00:00,000 ERROR [main] a.B: by %s in %s\n".formatted(namespace, job));
      admin.succeed("import", file, "--namespace", namespace);
    }

    JsonNode details = admin.succeed("jobs", job, "--format", "json").jsonLines().get(0);
    assertThat(details.at("/job/events").asInt()).isEqualTo(1);
    assertThat(details.at("/containers/0/events").asInt()).isEqualTo(1);
    admin.succeed("export", job, "--out", files.resolve("out"), "--file", "syslog");
    try (Stream<Path> exported = Files.walk(files.resolve("out"))) {
      assertThat(exported.filter(Files::isRegularFile).toList())
          .singleElement(PATH)
          .content()
          .contains("by " + USER)
          .doesNotContain("by eve");
    }
    for (String command : List.of("logs", "why")) {
      assertThat(admin.succeed(command, job, "--format", "json").out())
          .contains("by " + USER)
          .doesNotContain("by eve");
    }
    assertThat(admin.succeed("logs", "eve").out()).contains("by eve");
  }

  /** Where YARN keeps each container's command and variables. */
  private static Path logDirectory() throws IOException {
    try (Stream<Path> files = Files.walk(sandbox.directory().resolve("yarn/nodes"), 2)) {
      return files.filter(file -> file.toString().contains("-logDir-")).findAny().orElseThrow();
    }
  }

  private static void awaitLine(String target, String line) {
    eventually()
        .pollInterval(Duration.ofSeconds(3))
        .untilAsserted(() -> assertThat(admin.succeed("logs", target).out()).contains(line));
  }
}
