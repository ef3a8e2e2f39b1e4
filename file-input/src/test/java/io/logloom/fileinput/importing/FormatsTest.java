package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import io.logloom.fileinput.MemoryCluster;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import io.logloom.record.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The formats other than plain text. Those that Hadoop's own writers make are in ImportIT. */
class FormatsTest {
  private static final String DUMP =
      """
      Connecting to ResourceManager
      Container: container_17_0004_01_000002 on node7_8041
      ====================================================
      LogType:stderr
      Log Upload Time:Thu Feb 29 13:04:05 UTC 2024
      LogLength:9
      Log Contents:
      =====
      Lost

      LogType:syslog
      LogLength:39
      Log Contents:
      2024-02-29 13:00:00,000 WARN a.B: slow
      End of LogType:syslog
      """;
  private static final String HADOOP_1 =
      """
      Meta VERSION="1" .
      Job JOBID="job_17_0004" JOBNAME="a \\"b\\"" SUBMIT_TIME="1709211845000" .
      MapAttempt TASK_ATTEMPT_ID="attempt_17_0004_m_000000_0" TASK_STATUS="FAILED" ERROR="a\\.Bad
      \tat a\\.B\\.c()
      " COUNTERS="{(g)(g)[(BYTES)(Memory \\\\(bytes\\\\))(47)]}" .
      """;
  private static final String HISTORY =
      """
      Avro-Json
      {"type":"record","name":"E","fields":[{"name":"type","type":"string"},{"name":"event","type":\
      {"type":"record","name":"K","fields":[{"name":"jobid","type":"string"},\
      {"name":"finishTime","type":"long"}]}}]}
      {"type":"JOB_KILLED","event":{"jobid":"job_17_0004","finishTime":1709211845000}}
      """;
  private static final String CONFIGURATION =
      """
      <?xml version="1.0"?><configuration>
      <property><name>a.b</name><value>${c} &amp; é</value><source>job.xml</source></property>
      </configuration>
      """;
  private static final String STRUCTURED =
      """
      Dec 31 23:59:59 node1 sshd[7]: one
      <11>Feb 29 13:04:05 node2 cron: two
      2024-02-29T13:04:05+00:00 node1 kernel: three
      {"@timestamp":"2024-02-29T13:04:05Z","level":"warn","message":"four","host":"node3","a":1}
      {"message": "five
      """;
  private static final List<String> ALL =
      List.of(DUMP, HADOOP_1, HISTORY, CONFIGURATION, STRUCTURED);
  private static final Instant TIME = Instant.parse("2024-02-29T13:04:05Z");

  @Test
  void dumpOfAnEarlyHadoopAgreesWithTheContainersOwnFiles() throws IOException {
    MemoryCluster cluster = new MemoryCluster();
    Parsed.into(cluster, "/dump.txt", DUMP.getBytes(UTF_8));
    Parsed.into(cluster, "/container_17_0004_01_000002/stderr", "=====\nLost".getBytes(UTF_8));

    assertThat(cluster.events())
        .extracting(
            DecodedEvent::message, e -> e.resource().get(Attributes.FILE), FormatsTest::hostOf)
        .containsExactly(
            tuple("=====", "stderr", "node7"),
            tuple("Lost", "stderr", "node7"),
            tuple("slow", "syslog", "node7"),
            tuple("Connecting to ResourceManager", "dump.txt", "here"));
    assertThat(Parsed.timeOf(cluster.events().get(0))).isEqualTo(TIME);
  }

  @Test
  void hadoop1RecordMaySpanLines() throws IOException {
    List<DecodedEvent> events = read(HADOOP_1);
    assertThat(events)
        .extracting(Parsed::timeOf, DecodedEvent::level, DecodedEvent::message)
        .containsExactly(
            tuple(TIME, Level.INFO, "Job job_17_0004"),
            tuple(
                TIME,
                Level.ERROR,
                "MapAttempt attempt_17_0004_m_000000_0 FAILED: a.Bad\n\tat a.B.c()"));
    assertThat(events.get(0).attributes()).containsEntry("JOBNAME", "a \"b\"");
    assertThat(events.get(1).attributes()).containsEntry("counter.BYTES", "47");
  }

  @Test
  void historyIsReadByItsOwnSchemaAndSaysIfItIsCutShort() throws IOException {
    assertThat(read(HISTORY))
        .extracting(Parsed::timeOf, DecodedEvent::level, e -> e.resource().get(Attributes.RUN))
        .containsExactly(tuple(TIME, Level.WARN, "application_17_0004"));
    assertThatThrownBy(() -> read(HISTORY.substring(0, HISTORY.length() - 9)))
        .isInstanceOf(IOException.class);
  }

  @Test
  void configurationIsKeptAsWrittenAndFetchesNothing(@TempDir Path directory) throws IOException {
    assertThat(read(CONFIGURATION))
        .extracting(DecodedEvent::message)
        .containsExactly("a.b=${c} & é");

    Path other = Files.writeString(directory.resolve("other"), "included");
    String entity = "<!DOCTYPE configuration [<!ENTITY x SYSTEM '" + other.toUri() + "'>]><conf";
    assertThatThrownBy(() -> read(CONFIGURATION.replace("<conf", entity).replace("${c}", "&x;")))
        .hasMessageContaining("not valid XML");
  }

  @Test
  void syslogAndJsonLinesNameTheirOwnHosts() throws IOException {
    assertThat(Parsed.text(STRUCTURED))
        .extracting(DecodedEvent::message, Parsed::timeOf, DecodedEvent::level, FormatsTest::hostOf)
        .containsExactly(
            tuple("one", Instant.parse("2023-12-31T23:59:59Z"), Level.INFO, "node1"),
            tuple("two", TIME, Level.ERROR, "node2"),
            tuple("three", TIME, Level.INFO, "node1"),
            tuple("four", TIME, Level.WARN, "node3"),
            tuple("{\"message\": \"five", TIME, Level.INFO, "here"));
  }

  @Test
  void decorationsInASyslogHeaderAreIgnored() throws IOException {
    assertThat(Parsed.text("\u001b[32mFeb\u00a029 13:04:05 node2 cron: x\u00a0y\n\u001b[0m\n"))
        .extracting(DecodedEvent::message, Parsed::timeOf, FormatsTest::hostOf)
        .containsExactly(tuple("x\u00a0y", TIME, "node2"), tuple("\u001b[0m", TIME, "here"));
  }

  @Test
  void jsonWithoutATimeBelowAnEventIsPartOfItsMessage() throws IOException {
    assertThat(Parsed.text("2024-02-29 13:04:05 INFO a.B: got\n{\"a\":1}\n"))
        .extracting(DecodedEvent::message)
        .containsExactly("got\n{\"a\":1}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[%s]", "\uFEFF[\r\n%s\r\n]\r\n"})
  void jsonArrayGivesAnEventForEachObject(String form) throws IOException {
    String object = "{\"message\":\"Größe\", \"ok\":false, \"n\":1.10}";
    assertThat(Parsed.text(form.formatted(String.join(",", Collections.nCopies(9000, object)))))
        .hasSize(9000)
        .allMatch(event -> event.message().equals("Größe"))
        .allMatch(event -> "1.10".equals(event.attributes().get("n")));
  }

  @Test
  void indentedJsonObjectsAreEventsUnlessOtherTextFollows() throws IOException {
    String object = "{\n  \"message\": \"a\"\n}\n";
    assertThat(Parsed.text(object + object))
        .extracting(DecodedEvent::message)
        .containsExactly("a", "a");
    assertThat(Parsed.text(object + "done\n")).hasSize(4);
  }

  @Test
  void theWayAFileWasSavedChangesNothing() throws IOException {
    for (String text : ALL) {
      String saved = "\uFEFF\r\n" + text.strip().replace("\n", "\r\n");
      Parsed.assertSame(read(saved), read(text));
      MemoryCluster cluster = new MemoryCluster();
      int events = Parsed.into(cluster, "/a", text.getBytes(UTF_8)).size();
      assertThat(Parsed.into(cluster, "/a", saved.getBytes(UTF_8))).hasSize(events);
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, 20);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void damagedFileIsReadOrRefusedButNeverCrashesTheImport(int seed) {
    Random random = new Random(seed);
    for (int round = 0; round < 100; round++) {
      byte[] bytes = ALL.get(round % ALL.size()).getBytes(UTF_8);
      for (int i = random.nextInt(6); i >= 0; i--) {
        int noise = random.nextBoolean() ? random.nextInt(256) : "\n\"\\/:{<0".charAt(i);
        bytes[random.nextInt(bytes.length)] = (byte) noise;
      }
      Throwable failure =
          catchThrowable(
              () -> Parsed.into(new MemoryCluster(), "/a", bytes, "pattern", "%d{dd yy} [%t] %m"));
      if (failure != null) {
        assertThat(failure).as(new String(bytes, UTF_8)).isInstanceOf(IOException.class);
      }
    }
  }

  private static List<DecodedEvent> read(String text) throws IOException {
    return Parsed.into(new MemoryCluster(), "/job_17_0004_x", text.getBytes(UTF_8));
  }

  private static Object hostOf(DecodedEvent event) {
    return event.resource().get(Attributes.HOST);
  }
}
