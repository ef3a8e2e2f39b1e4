package io.logloom.appender;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.logloom.embedded.EmbeddedKafka;
import io.logloom.kafka.TestTopic;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import io.logloom.record.Level;
import java.io.DataInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AppenderIT extends WithKafka {
  private static final int JAVA_8_CLASS_FILE = 52;

  @ParameterizedTest
  @ValueSource(strings = {"1.2", "1.3", "1.4", "1.5", "1.6"})
  void carriesEverythingAboutAnEventEvenWithRootAtTrace(String logback) throws Exception {
    boolean hasKeyValuePairs = !logback.equals("1.2");
    String output =
        program
            .logback(logback)
            .set("application", "Shop")
            .set("program", "overridden")
            .environment(
                Map.of(
                    "CONTAINER_ID", "container_e17_1700000000000_0042_01_000003",
                    "NM_HOST", "node7",
                    "USER", "ada",
                    "TWILL_INSTANCE_ID", "2"))
            .configuration(
                """
                <configuration>
                  <appender name="logloom" class="io.logloom.logback.LogloomAppender">
                    <program>Billing</program>
                    <callerData>true</callerData>
                    <kafkaClient>acks=all</kafkaClient>
                  </appender>
                  <root level="TRACE"><appender-ref ref="logloom"/></root>
                </configuration>
                """)
            .run("details", String.valueOf(hasKeyValuePairs));

    List<DecodedEvent> events = topic.events();
    assertThat(output).isEmpty();
    assertThat(events).hasSize(hasKeyValuePairs ? 2 : 1);
    DecodedEvent event = events.get(0);
    assertThat(List.of(event.level(), event.logger(), event.thread(), event.message()))
        .containsExactly(Level.ERROR, "shop.Billing", "main", "Charging Zoë failed");
    assertThat(event.throwable())
        .startsWith("java.lang.IllegalStateException: outer\n\tat ")
        .contains("\n\tSuppressed: java.lang.ArithmeticException: aside\n")
        .endsWith("\nCaused by: java.io.IOException: inner\n\t... 2 more");
    assertThat(event.attributes())
        .containsKey(Attributes.CALLER_LINE)
        .contains(
            entry("order", "A-17"),
            entry(Attributes.CALLER_CLASS, UserProgram.class.getName()),
            entry(Attributes.CALLER_METHOD, "details"));
    assertThat(event.resource())
        .contains(
            entry(Attributes.NAMESPACE, "ada"),
            entry(Attributes.APPLICATION, "Shop"),
            entry(Attributes.PROGRAM, "Billing"),
            entry(Attributes.RUN, "application_1700000000000_0042"),
            entry(Attributes.YARN_APPLICATION, "application_1700000000000_0042"),
            entry(Attributes.CONTAINER, "container_e17_1700000000000_0042_01_000003"),
            entry(Attributes.INSTANCE, "2"),
            entry(Attributes.HOST, "node7"));
    if (hasKeyValuePairs) {
      assertThat(events.get(1).attributes()).contains(entry("cents", "250"));
    }
  }

  @Test
  void programRunsWithKafkaDownAndALaterOneSendsItsEvents() throws Exception {
    Path data = directory.resolve("kafka");
    TestTopic flaky;
    int port;
    try (EmbeddedKafka before = EmbeddedKafka.start(data, 0)) {
      flaky = TestTopic.on(before).create(2);
      port = before.port();
    }
    String output =
        new ChildJvm(directory, flaky).set("flush.timeout.ms", "100").run("count", "50000");
    assertThat(output).contains("unsent events are in the spool");

    try (EmbeddedKafka after = EmbeddedKafka.start(data, port)) {
      new ChildJvm(directory, flaky).run("count", "0");
      assertThat(flaky.messages()).isEqualTo(numbered(50_000));
    }
  }

  @Test
  void eventsSurviveAKillDuringTheFlushAtExit() throws Exception {
    TestTopic missing = TestTopic.on(kafka);
    ChildJvm killed = new ChildJvm(directory, missing);
    Process process = killed.start("wait");
    try {
      await().until(() -> killed.output().contains("ready"));
      process.destroy();
      await().until(() -> spooledEvents() == 100);
    } finally {
      process.destroyForcibly().waitFor();
    }

    missing.create(2);
    new ChildJvm(directory, missing).run("count", "0");
    assertThat(missing.messages()).isEqualTo(numbered(100));
  }

  @Test
  void linesFromOtherShutdownHooksArrive() throws Exception {
    program.run("hooks");
    assertThat(topic.messages()).containsExactlyInAnyOrder("working", "closing", "last words");
  }

  @Test
  void oversizedEventIsCutAndItsNeighboursArrive() throws Exception {
    program.run("oversized");
    List<DecodedEvent> events = topic.events();
    assertThat(events.stream().map(event -> event.message().replaceAll("x+", "x")))
        .containsExactly("before", "headx [...] xtail", "after");
    assertThat(events.get(1).attributes()).containsEntry(Attributes.ORIGINAL_BYTES, 5_000_012L);
  }

  @Test
  void programsOwnKafkaAndZstdDoNotDisturbOurs() throws Exception {
    Path clashing = directory.resolve("clashing");
    for (String name :
        List.of("org/apache/kafka/clients/producer/KafkaProducer", "com/github/luben/zstd/Zstd")) {
      Path file = clashing.resolve(name + ".class");
      Files.createDirectories(file.getParent());
      Files.writeString(file, "would fail to load");
    }
    program.firstOnClassPath(clashing).run("count", "3");
    assertThat(topic.messages()).isEqualTo(numbered(3));
  }

  @Test
  void jarShowsOnlyLogloomsClassesAndAllOfItRunsOnJava8() throws Exception {
    try (JarFile jar = new JarFile(ChildJvm.JAR.toFile())) {
      List<JarEntry> classes = jar.stream().filter(e -> e.getName().endsWith(".class")).toList();
      assertThat(classes)
          .extracting(JarEntry::getName)
          .allMatch(name -> name.matches("(io/logloom|META-INF/logloom/private)/.*"))
          .noneMatch(name -> name.matches(".*(ch/qos|org/apache/(logging/)?log4j)/.*"))
          .isNotEmpty();
      for (JarEntry entry : classes) {
        try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
          assertThat((short) in.readLong())
              .as(entry.getName())
              .isLessThanOrEqualTo((short) JAVA_8_CLASS_FILE);
        }
      }
    }
  }

  @Test
  void badSettingsAreNamedAndTheProgramRunsAllTheSame() throws Exception {
    assertThat(program.set("buffer.bytes", "lots").set("caller.data", "maybe").run("count", "1"))
        .contains("buffer.bytes must be a whole number of at least 1048576, got 'lots'")
        .contains("caller.data must be false or true, got 'maybe'");
  }

  private int spooledEvents() throws Exception {
    try (var files = Files.newDirectoryStream(directory, "logloom-spool-*")) {
      int events = 0;
      for (Path spool : files) {
        for (String name : spool.toFile().list((parent, name) -> name.endsWith(".v1"))) {
          events += Integer.parseInt(name.replaceAll(".*-|\\.v1", ""));
        }
      }
      return events;
    }
  }

  private static List<String> numbered(int count) {
    return IntStream.range(0, count).mapToObj(i -> "event " + i).toList();
  }
}
