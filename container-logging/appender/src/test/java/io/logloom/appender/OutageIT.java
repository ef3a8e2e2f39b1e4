package io.logloom.appender;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.logloom.appender.Framework.Root;
import io.logloom.embedded.EmbeddedKafka;
import io.logloom.kafka.TestTopic;
import io.logloom.record.DecodedEvent;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class OutageIT {
  private static final Duration OUTAGE = Duration.ofMinutes(1);
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final int BURST = 20_000;
  private static final List<Framework> STARTING_MEANWHILE =
      List.of(Framework.RELOAD4J, Framework.LOG4J_2, Framework.JAVA_LOGGING);

  @TempDir Path directory;
  private int written;

  /** One program logs all through it, more than its buffer holds. Others begin and end in it. */
  @Test
  void everyFrameworkRidesOutAMinuteWithoutKafka() throws Exception {
    Path data = directory.resolve("kafka");
    EmbeddedKafka kafka = EmbeddedKafka.start(data, 0);
    TestTopic topic = TestTopic.on(kafka).create(2);
    ChildJvm steady = new ChildJvm(Files.createDirectory(directory.resolve("steady")), topic);
    steady.allFrameworks().agent().set("buffer.bytes", "1048576");
    Process process = steady.start(ChildJvm.ALL_APIS, "echo");
    try (PrintStream lines = new PrintStream(process.getOutputStream(), true, UTF_8)) {
      int port = kafka.port();
      try (kafka) {
        write(lines, 1);
        await().atMost(PATIENCE).until(() -> topic.events().size() == 4);
      }
      long end = System.nanoTime() + OUTAGE.toNanos();
      for (Framework framework : STARTING_MEANWHILE) {
        write(lines, 200);
        ChildJvm brief = new ChildJvm(directory, topic).set("flush.timeout.ms", "100");
        framework.install(brief, Root.LOGLOOM, "INFO");
        assertThat(brief.run(framework.api(), "count", "" + BURST, framework.name()))
            .contains("unsent events are in the spool");
      }
      while (System.nanoTime() < end || written < 10_000) {
        write(lines, 100);
        TimeUnit.MILLISECONDS.sleep(400);
      }

      try (EmbeddedKafka back = EmbeddedKafka.start(data, port)) {
        await().atMost(PATIENCE).until(() -> topic.events().size() >= 4 * written);
        new ChildJvm(directory, topic).run("count", "0");
        assertNothingIsMissing(topic.events());
      }
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  private void write(PrintStream lines, int count) {
    IntStream.range(0, count).forEach(i -> lines.println("INFO steady " + written++));
  }

  private void assertNothingIsMissing(List<DecodedEvent> events) {
    assertThat(events).hasSize(4 * written + STARTING_MEANWHILE.size() * BURST);
    for (String api : ChildJvm.ALL_APIS.split(",")) {
      assertThat(events.stream().filter(event -> event.logger().equals("shop." + api)))
          .extracting(DecodedEvent::message)
          .isEqualTo(numbered("steady", written));
    }
    for (Framework framework : STARTING_MEANWHILE) {
      assertThat(events.stream().map(DecodedEvent::message))
          .filteredOn(message -> message.startsWith(framework.name()))
          .isEqualTo(numbered(framework.name(), BURST));
    }
  }

  private static List<String> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + " " + i).toList();
  }
}
