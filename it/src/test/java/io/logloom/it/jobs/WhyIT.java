package io.logloom.it.jobs;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.core.Json;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Yarn;
import io.logloom.it.programs.Failer;
import io.logloom.it.programs.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * {@code logloom why} and {@code jobs}, on programs that fail in real containers, and on imported
 * logs.
 */
@Tag("slow")
final class WhyIT {
  private static final Path SAMPLES = Product.SOURCE.resolve("../shared/samples/field");

  private static RunningSandbox sandbox;
  private static Path jar;
  private static String throwing;
  private static String hoarding;
  private static String plain;
  private static Command follower;

  @BeforeAll
  static void start() throws Exception {
    jar = Programs.jar(Map.of());
    sandbox = RunningSandbox.start(Product.newDirectory("why-"), "--yarn");
    // These fail by themselves, while other tests run.
    throwing = launch("throw");
    follower = sandbox.logloom().start("logs", throwing, "--follow");
    hoarding = launch("hoard");
    try (Yarn yarn = new Yarn(sandbox)) {
      plain = yarn.submit("nightly/load \033[2J password=hunter2", "exit 3");
    }
  }

  @AfterAll
  static void stop() {
    if (follower != null) {
      follower.close();
    }
    if (sandbox != null) {
      sandbox.close();
    }
  }

  @Test
  void anExceptionIsTracedToItsDeepestCause() throws Exception {
    JsonNode why = whyOnceEnded(throwing, FinalApplicationStatus.FAILED);

    JsonNode failure = why.path("firstFailure");
    assertThat(why.path("state").asText()).isEqualTo("FAILED");
    assertThat(failure.path("exitCode").asInt()).isEqualTo(1);
    assertThat(why.path("summary").asText())
        .isEqualTo(
            "%s on %s failed with java.io.IOException: Disk quota exceeded",
            sandbox.logs(throwing).get(0).path("container").asText(),
            sandbox.logs(throwing).get(0).path("host").asText());
    assertThat(why.path("causes"))
        .extracting(cause -> cause.path("cause").asText() + " " + cause.path("followOn"))
        .containsExactly(
            "java.io.IOException: Disk quota exceeded false",
            "java.lang.IllegalStateException: a red herring false",
            "java.lang.InterruptedException true");
    assertThat(sandbox.logloom().succeed("why", failure.path("id").asText()).out())
        .contains(why.path("summary").asText(), "Failer.main(", "(follow-on)");
  }

  @Test
  void aFullHeapIsNamedThoughTheProgramCouldNotLogIt() throws Exception {
    JsonNode why = whyOnceEnded(hoarding, FinalApplicationStatus.FAILED);

    assertThat(why.path("summary").asText())
        .endsWith("ran out of memory: java.lang.OutOfMemoryError: Java heap space");
  }

  @Test
  void aKilledProcessIsNotBlamedOnTheErrorThatItLoggedLast() throws Exception {
    String application = launch("wait");
    ProcessHandle.of(pidOf(application)).orElseThrow().destroyForcibly();

    JsonNode why = whyOnceEnded(application, FinalApplicationStatus.FAILED);

    assertThat(why.path("summary").asText())
        .contains("killed by SIGKILL", "exit code 137")
        .doesNotContain("herring");
  }

  @Test
  void anApplicationKilledInYarnSaysByWhom() throws Exception {
    String application = launch("wait");
    pidOf(application);
    assertThat(why(application).path("state").asText()).isEqualTo("RUNNING");
    try (Yarn yarn = new Yarn(sandbox)) {
      yarn.kill(application);
    }

    JsonNode why = whyOnceEnded(application, FinalApplicationStatus.KILLED);

    assertThat(why.path("state").asText()).isEqualTo("KILLED");
    assertThat(why.path("summary").asText())
        .contains("was killed by user " + System.getProperty("user.name"));
  }

  @Test
  void anyJobIsListedWithItsAttemptAndExplainedByItsName() throws IOException {
    JsonNode job = listed("--name", "NIGHTLY", "--state", "failed", "--since", "1h");
    String name = job.path("name").asText();

    assertThat(job.path("id").asText()).isEqualTo(plain);
    assertThat(name).startsWith("nightly/load").doesNotContain("hunter2");
    assertThat(job.path("user").asText()).isEqualTo(System.getProperty("user.name"));
    assertThat(sandbox.logloom().succeed("jobs").out())
        .contains(plain, throwing)
        .doesNotContain("\033", "log.saver");
    assertThat(sandbox.logloom().succeed("jobs", plain).out())
        .contains("exitCode: 3", plain.replace("application", "container") + "_01_000001");
    Outcome why = sandbox.logloom().succeed("why", name);
    assertThat(why.out()).startsWith(plain + " FAILED (says YARN, nightly/load");
    assertThat(why.err()).contains("Taking " + plain);
    assertThat(sandbox.logloom().succeed("logs", plain).err())
        .startsWith("logloom: No logs of " + plain + " were found\n");
    sandbox.logloom().run("level", name).failedWith(2, plain + " is not running");
  }

  @Test
  void otherLogsCountOnlyAroundAJobsTime() throws IOException {
    listed("--name", "nightly", "--state", "failed");
    String line = "%s ERROR [main] Scheduler: %s broke %s%n";
    Instant now = Instant.now();
    Path log =
        Files.writeString(
            Product.newDirectory("scheduler-").resolve("scheduler.log"),
            line.formatted(now.minus(Duration.ofDays(2)), plain, "long before")
                // As if it were read in the zone that is furthest from its own.
                + line.formatted(now.minus(Duration.ofHours(14)), plain, "the night"));
    sandbox.logloom().succeed("import", log);

    assertThat(why(plain).path("causes").toString()).contains("the night").doesNotContain("before");
  }

  @Test
  void aRunIsAJobWhoseNameFindsItsLogs() throws IOException {
    JsonNode job = listed("--name", "default.test.throw", "--state", "FAILED");

    assertThat(job.path("errors").asInt()).isPositive();
    Outcome logs = sandbox.logloom().succeed("logs", "default.test.throw", "--format", "json");
    assertThat(logs.jsonLines()).hasSize(job.path("events").asInt());
    assertThat(logs.err()).contains("Taking " + throwing);
    assertThat(sandbox.fetch("/v3/jobs/default.test.throw"))
        .contains(logs.jsonLines().get(0).path("container").asText());
    assertThat(sandbox.logloom().succeed("search", "--in", "last", "--count").err())
        .contains("Taking application_");
  }

  private static JsonNode listed(Object... filter) {
    return eventually()
        .until(
            () ->
                sandbox.logloom().succeed("jobs", "--format", "json", List.of(filter)).jsonLines(),
            jobs -> jobs.size() == 1)
        .get(0);
  }

  @Test
  void importedLogsAreEnough() throws IOException {
    sandbox.logloom().succeed("import", Product.SOURCE.resolve("it/src/test/resources/why"));

    JsonNode why = why("job_1709211000000_0004");

    assertThat(why.path("state").asText()).isEqualTo("FAILED");
    assertThat(why.path("summary").asText())
        .startsWith(
            "container_1709211000000_0004_01_000002 on node2 failed with"
                + " java.lang.NumberFormatException: For input string");
    assertThat(why.at("/causes/0/count").asInt()).isEqualTo(2);
    assertThat(why.path("containers")).hasSize(2);
    assertThat(why.at("/causes/1/followOn").asBoolean()).isTrue();
  }

  @Test
  void aFollowerEndsWithItsJob() {
    assertThat(follower.await().succeeded().out().lines())
        .containsExactlyInAnyOrderElementsOf(
            sandbox.logloom().succeed("logs", throwing).out().lines().toList());
  }

  @Test
  void aDiffNamesTheNewErrorAndNeedsARunToCompareWith() throws Exception {
    whyOnceEnded(throwing, FinalApplicationStatus.FAILED);
    sandbox.logloom().succeed("import", Product.SOURCE.resolve("it/src/test/resources/why"));

    assertThat(sandbox.logloom().succeed("diff", throwing, "job_1709211000000_0004").out())
        .containsSubsequence("Duration", "New patterns", "Disk quota", "Vanished", "NumberFormat");
    sandbox.logloom().run("diff", throwing).failedWith(2, "No earlier run");
    sandbox
        .logloom()
        .run("diff", throwing, "application_1_9999")
        .failedWith(2, "has the id or name");
  }

  @Test
  void importedLogsAreChosenByContainerAndFileAndExported() throws IOException {
    String job = "application_1709211000000_0005";
    Path files = Product.newDirectory("job-");
    for (String name : List.of("1/stdout", "2/stdout", "2/stderr")) {
      Path file = files.resolve("container_1709211000000_0005_01_00000" + name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, "in " + name + " password=hunter2\n");
    }
    Product logloom = sandbox.logloom();
    logloom.succeed("import", files, "--host", "node7");
    Path out = files.resolve("out");

    assertThat(logloom.succeed("logs", job, "--am").out()).hasLineCount(1).contains("in 1/stdout");
    assertThat(logloom.succeed("logs", job, "--container", 2, "--file", "stderr").out())
        .hasLineCount(1)
        .contains("in 2/stderr");
    logloom.run("logs", job, "--container", "two").failedWith(2, "a container's id", "'two'");
    assertThat(logloom.succeed("export", job, "--out", out).out()).contains("3 files");
    assertThat(out.resolve("node7/container_1709211000000_0005_01_000002/stderr"))
        .content()
        .startsWith("in 2/stderr password=")
        .doesNotContain("hunter2");
  }

  @Test
  void theImportedLogOfARealJobIsEnough() throws IOException {
    assumeTrue(Files.isDirectory(SAMPLES), "The samples are absent");
    sandbox
        .logloom()
        .succeed("import", SAMPLES.resolve("container_1542189090588_0012_01_000001.syslog"));

    JsonNode why = why("job_1542189090588_0012");

    assertThat(why.path("state").asText()).isEqualTo("FAILED");
    assertThat(why.path("summary").asText())
        .startsWith(
            "container_1542189090588_0012_01_000002 on master failed with java.io.IOException:"
                + " wrong value class");
    assertThat(why.at("/causes/0/count").asInt()).isEqualTo(4);
    assertThat(why.path("containers")).hasSize(4);
    assertThat(why.at("/causes/1/followOn").asBoolean()).isTrue();
  }

  @Test
  void anUnknownOrMalformedIdIsRefused() {
    sandbox.logloom().run("why", "application_1_9999").failedWith(2, "Neither YARN nor");
    sandbox.logloom().run("why", "default/shop").failedWith(2, "YARN application", "default/shop");
  }

  private static String launch(String way) {
    return sandbox
        .logloom()
        .succeed(RunContract.run(way, jar, Failer.class), "--memory", 512, "--", way)
        .find("application_\\d+_\\d+");
  }

  private static long pidOf(String application) {
    return eventually()
        .until(
            () ->
                sandbox.messages(application).stream()
                    .filter(message -> message.startsWith("pid "))
                    .map(message -> Long.parseLong(message.substring("pid ".length())))
                    .findFirst(),
            Optional::isPresent)
        .orElseThrow();
  }

  private static JsonNode whyOnceEnded(String application, FinalApplicationStatus inYarn)
      throws Exception {
    try (Yarn yarn = new Yarn(sandbox)) {
      eventually().until(() -> yarn.report(application).getFinishTime() > 0);
      assertThat(yarn.report(application).getFinalApplicationStatus()).isEqualTo(inYarn);
    }
    return why(application);
  }

  private static JsonNode why(String id) throws IOException {
    return Json.MAPPER.readTree(sandbox.fetch("/v3/why/" + id));
  }
}
