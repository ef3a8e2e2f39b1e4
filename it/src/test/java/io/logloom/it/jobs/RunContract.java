package io.logloom.it.jobs;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.programs.LevelLogger;
import io.logloom.it.programs.Programs;
import io.logloom.it.programs.Quitter;
import io.logloom.it.programs.Talker;
import io.logloom.it.programs.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What {@code logloom run} promises, with YARN and without. A class's tests share a sandbox. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class RunContract {
  private static final String SERVICES = "system/services";
  private static final String SAVER = SERVICES + "/log.saver";

  RunningSandbox sandbox;
  Path jar;

  abstract RunningSandbox startSandbox();

  @BeforeAll
  void start() throws IOException {
    jar = Programs.jar(Map.of());
    sandbox = startSandbox();
  }

  @AfterAll
  void stop() {
    if (sandbox != null) {
      sandbox.close();
    }
  }

  public static List<Object> run(String program, Path jar, Class<?> main) {
    return List.of(
        "run", "--app", "test", "--program", program, "--jar", jar, "--main", main.getName());
  }

  @Test
  void allThatAProgramSaysIsCollectedAndItsArgumentsArriveVerbatim() throws IOException {
    List<String> arguments = List.of("two words", "", "--wait", "$(id) 'a\" & ü€", "@file");
    Outcome outcome =
        sandbox
            .logloom()
            .with("LC_ALL", "C")
            .succeed(run("it's $talk", jar, Talker.class), "--wait", "--", arguments);

    List<JsonNode> events = sandbox.logs("default/test/it's $talk");
    assertThat(events)
        .extracting(event -> event.path("message").asText())
        .containsExactlyInAnyOrder(
            "argument [two words]",
            "argument []",
            "argument [--wait]",
            "argument [$(id) 'a\" & ü€]",
            "argument [@file]",
            "sees Guava: false",
            "on standard output",
            "on standard error",
            "after main",
            "in a shutdown hook");
    assertThat(events)
        .extracting(event -> event.path("run").asText())
        .containsOnly(outcome.find("[0-9a-f-]{36}"));
    assertThat(containerLogs()).anyMatch(log -> log.contains("Talker: argument [two words]"));
  }

  @Test
  void aJarsOwnLogbackAndConfigurationAreUsedAndItsLogsStillShipped() throws IOException {
    Path ownLog = Product.newDirectory("own-").resolve("own.log");
    String configuration =
        """
        <configuration>
          <appender name="own" class="ch.qos.logback.core.FileAppender">
            <file>%s</file>
            <encoder><pattern>own: %%m%%n</pattern></encoder>
          </appender>
          <root level="DEBUG"><appender-ref ref="own"/></root>
        </configuration>
        """
            .formatted(ownLog);
    Path ownJar = Programs.jar(Map.of("logback.xml", configuration));
    Path logback = Product.SOURCE.resolve("it/target/old-logback");

    sandbox.logloom().succeed(run("own", ownJar, Talker.class), "--jar", logback, "--wait");

    assertThat(Files.readAllLines(ownLog)).contains("own: a detail");
    assertThat(sandbox.messages("default/test/own")).containsOnlyOnce("a detail", "after main");
  }

  @Test
  void aTwillRunnableGetsItsContext() {
    sandbox
        .logloom()
        .succeed(run("twill", jar, Worker.class), "--instances", 2, "--wait", "--", "x");

    assertThat(sandbox.messages("default/test/twill"))
        .containsExactlyInAnyOrder(
            "0 of 2 with [x] in green", "0 destroyed", "1 of 2 with [x] in green", "1 destroyed");
  }

  @Test
  void failingInstancesFailTheRunAndNoneIsStartedAgain() {
    Outcome outcome =
        sandbox.logloom().run(run("quit", jar, Quitter.class), "--instances", 3, "--wait");

    outcome.failedWith(1, "instance 0 exited with status 1; instance 1 exited with status 7");
    assertThat(outcome.err()).doesNotContain("instance 2");
    awaitNothingLeftOf(outcome);
    List<JsonNode> events = sandbox.logs("default/test/quit");
    assertThat(events)
        .extracting(event -> event.path("message").asText())
        .containsOnlyOnce("instance 0 begins", "instance 1 begins", "instance 2 begins");
    assertThat(events)
        .filteredOn(event -> event.toString().contains("out of tea"))
        .singleElement()
        .asString()
        .contains("Quitter.main");
  }

  @Test
  void levelsHoldFromTheFirstLineAndChangeUntilTheRunIsStopped() {
    String gauge = "default/test/gauge";
    Product logloom = sandbox.logloom();
    logloom.succeed("preferences", gauge, "system.log.level=WARN", "system.log.level.shop=ERROR");
    try (Command run =
        logloom.start(
            run("gauge", jar, LevelLogger.class), "--wait", "--", "system.log.level.shop=debug")) {
      eventually().until(() -> sandbox.messages(gauge).equals(List.of("DEBUG")));

      logloom.succeed("level", gauge, "shop.gauge=INFO");
      eventually().until(() -> sandbox.messages(gauge).size() == 2);
      assertThat(logloom.succeed("level", gauge, "shop.gauge=WARN", "--for", "5s").out())
          .containsPattern("ROOT +WARN +launch")
          .containsPattern("shop +DEBUG +launch");
      eventually().until(() -> sandbox.messages(gauge).size() == 4);
      logloom.succeed("level", gauge, "--reset");
      eventually().until(() -> sandbox.messages(gauge).size() == 5);

      assertThat(logloom.succeed("programs", "list", "default/test").out())
          .containsPattern(gauge + " .* RUNNING");
      assertThat(logloom.succeed("programs", "stop", gauge).out()).contains("STOPPED");
      run.await().failedWith(1, "was stopped");
    }
    assertThat(sandbox.messages(gauge))
        .containsExactly("DEBUG", "INFO", "WARN", "INFO", "DEBUG", "stopping");
    assertThat(logloom.succeed("programs", "status", gauge).out()).contains("STOPPED");
    logloom.run("level", gauge, "DEBUG").failedWith(2, "is not running");
  }

  @Test
  void ownLogsAreCollectedAndNeitherSavingNorReadingThemCausesMore() {
    Product logloom = sandbox.logloom();
    logloom.succeed("level", "log.saver", "TRACE", "org.apache.kafka.clients=DEBUG");
    eventually().until(() -> sandbox.messages(SAVER).toString().contains("ROOT=TRACE"));

    // An earlier test's last words may still be on their way, but a loop would never settle.
    List<JsonNode> settled =
        eventually()
            .until(
                () -> {
                  List<JsonNode> before = sandbox.logs(SERVICES);
                  logloom.succeed("flush");
                  logloom.succeed("flush");
                  return sandbox.logs(SERVICES).equals(before) ? before : List.<JsonNode>of();
                },
                events -> !events.isEmpty());
    logloom.succeed("level", "log.saver", "--reset");

    boolean inYarn = sandbox.status().hasNonNull("application");
    assertThat(settled)
        .allMatch(event -> event.hasNonNull("host") && event.hasNonNull("instance"))
        .noneMatch(event -> event.path("logger").asText().matches("kafka\\..*|.*\\.server\\..*"));
    assertThat(sandbox.logs(SAVER))
        .anyMatch(event -> event.path("message").asText().equals("Saving partition 0"))
        .allMatch(event -> event.hasNonNull("container") == inYarn);
    assertThat(sandbox.logs(SERVICES + "/master"))
        .anyMatch(event -> event.path("message").asText().endsWith("levels of " + SAVER))
        .noneMatch(event -> event.path("level").asText().equals("DEBUG"));
  }

  /** Returns once the platform could no longer start any instance of the run. */
  abstract void awaitNothingLeftOf(Outcome run);

  @Test
  void whatCannotRunIsRefusedWithTheCause() {
    Product logloom = sandbox.logloom();
    List<Object> named = List.of("run", "--app", "test", "--program", "refused");

    logloom.run(named, "--jar", "missing.jar", "--main", "a.B").failedWith(2, "missing.jar");
    logloom
        .run(named, "--jar", Product.HOME.resolve("LICENSE"), "--main", "a.B")
        .failedWith(2, "not a readable jar");
    logloom.run(named, "--jar", jar, "--main", "a.B").failedWith(2, "no class a.B");
    logloom.run(run("refused", jar, Programs.class)).failedWith(2, "static void main");
    logloom.run(run("a/b", jar, Talker.class)).failedWith(2, "program name", "a/b");
    logloom.run(run("refused", jar, Talker.class), "--instances", 0).failedWith(2, "from 1 to");
    logloom
        .run(run("refused", jar, Talker.class), "--level", "LOUD")
        .failedWith(2, "TRACE, DEBUG", "LOUD");
  }

  private List<String> containerLogs() throws IOException {
    List<String> logs = new ArrayList<>();
    try (Stream<Path> files = Files.walk(logDirectory())) {
      for (Path file : files.filter(path -> path.endsWith("program.log")).toList()) {
        logs.add(Files.readString(file));
      }
    }
    return logs;
  }

  /** Where the containers' own files are. */
  abstract Path logDirectory() throws IOException;
}
