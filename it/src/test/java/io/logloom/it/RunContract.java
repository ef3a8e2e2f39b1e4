package io.logloom.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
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
abstract class RunContract {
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

  static List<Object> run(String program, Path jar, Class<?> main) {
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
