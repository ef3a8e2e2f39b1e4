package io.logloom.it.jobs;

import static io.logloom.it.harness.Product.eventually;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Sockets;
import io.logloom.it.harness.Yarn;
import io.logloom.it.programs.Counter;
import io.logloom.it.programs.Talker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Programs and savers in real containers of the mini cluster. */
@Tag("slow")
final class YarnRunIT extends RunContract {
  private static final String APPLICATION_ID = "application_\\d+_\\d+";
  private static final String COUNTER = "default/test/counter";

  @Override
  RunningSandbox startSandbox() {
    return RunningSandbox.start(
        Product.newDirectory("yarn-"),
        "--yarn",
        "--set",
        "log.process.pipeline.checkpoint.interval.ms=2000");
  }

  @Test
  void everyLineOfThreeContainersIsReadOnceAndInOrderThroughAKilledSaver() throws IOException {
    Path finish = Product.newDirectory("counter-").resolve("finish");
    Product logloom = sandbox.logloom();
    try (Command follower = logloom.start("logs", COUNTER, "--follow", "--format", "json");
        Command run =
            logloom.start(
                run("counter", jar, Counter.class), "--instances", 3, "--wait", "--", finish)) {
      eventually().until(() -> byContainer(sandbox.logs(COUNTER)).size() == 3);
      awaitACheckpoint();
      assertCountsWithoutGap(sandbox.logs(COUNTER));
      Sockets.assertOnlyOnLoopback(sandbox.processes());

      long killed = saverPid();
      ProcessHandle.of(killed).orElseThrow().destroyForcibly();
      assertCountsWithoutGap(sandbox.logs(COUNTER));
      eventually().until(() -> saverPid() != killed && saverPid() != 0);
      awaitACheckpoint();
      assertCountsWithoutGap(sandbox.logs(COUNTER));

      Files.createFile(finish);
      String application = run.await().succeeded().find(APPLICATION_ID);
      List<JsonNode> all = sandbox.logs(COUNTER);
      assertComplete(all);
      assertThat(all).extracting(event -> event.path("timestamp").asText()).isSorted();

      eventually().until(() -> follower.outSoFar().lines().count() >= all.size());
      assertThat(byContainer(Outcome.parseLines(follower.outSoFar()))).isEqualTo(byContainer(all));

      logloom.succeed("flush");
      assertThat(sumOverPartitions("lag")).isZero();
      assertThat(sandbox.logs(application)).isEqualTo(all);
    }
  }

  private long saverPid() {
    return sandbox.status().path("savers").path(0).path("pid").asLong();
  }

  private void awaitACheckpoint() {
    long received = sumOverPartitions("endOffset");
    eventually()
        .until(
            () -> {
              JsonNode status = sandbox.status();
              return sum(status, "endOffset") - sum(status, "lag") > received;
            });
  }

  private long sumOverPartitions(String field) {
    return sum(sandbox.status(), field);
  }

  private static long sum(JsonNode status, String field) {
    return status.path("partitions").findValues(field).stream().mapToLong(JsonNode::asLong).sum();
  }

  private static Map<String, List<String>> byContainer(List<JsonNode> events) {
    return events.stream()
        .collect(
            groupingBy(
                event -> event.path("container").asText(),
                mapping(event -> event.path("message").asText(), toList())));
  }

  private static List<String> numbers(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }

  private static void assertCountsWithoutGap(List<JsonNode> events) {
    assertThat(byContainer(events).values())
        .hasSize(3)
        .allSatisfy(lines -> assertThat(lines).isEqualTo(numbers(lines.size())));
  }

  private static void assertComplete(List<JsonNode> events) {
    assertThat(byContainer(events).values())
        .hasSize(3)
        .allSatisfy(
            lines -> {
              int total = lines.size() - 1;
              assertThat(lines.get(total)).isEqualTo("total " + total);
              assertThat(lines.subList(0, total)).isEqualTo(numbers(total));
            });
  }

  @Test
  void whatYarnCannotGiveIsRefusedWithTheCause() {
    List<Object> talker = run("refused", jar, Talker.class);

    sandbox.logloom().run(talker, "--memory", 100_000).failedWith(2, "100000 MB", "YARN allows");
    sandbox.logloom().run(talker, "--queue", "nowhere").failedWith(2, "queue", "nowhere");
  }

  @Override
  void awaitNothingLeftOf(Outcome run) {
    eventually()
        .until(
            () -> {
              try (Yarn yarn = new Yarn(sandbox)) {
                return yarn.state(run.find(APPLICATION_ID)) == YarnApplicationState.FINISHED;
              }
            });
  }

  @Override
  Path logDirectory() throws IOException {
    // Not all of YARN's directory, where files come and go while they are listed.
    try (Stream<Path> directories = Files.walk(sandbox.directory().resolve("yarn"), 3)) {
      return directories.filter(path -> path.toString().contains("logDir")).findAny().orElseThrow();
    }
  }
}
