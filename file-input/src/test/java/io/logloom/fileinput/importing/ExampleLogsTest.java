package io.logloom.fileinput.importing;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small, made-up logs in each of the formats of which {@link SamplesTest} reads real ones. */
class ExampleLogsTest {
  private static final String JOB = "job_1709211000000_0004";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-02-29 13:04:05,678 WARN [LeaseRenewer:ada@nn1:8020] org.example.Lease: | 13:04:05.678
          240229 130405 77 WARN dfs.DataNode$DataXceiver:                             | 13:04:05
          24/02/29 13:04:05 WARN storage.BlockManager:                                | 13:04:05
          2024-02-29 13:04:05,678 - WARN  [Peer[myid=2]/0:0:0:0:0:0:0:0:2181:A$B@7] - | 13:04:05.678
          29-02-2024 05:04:05 PST nightly-totals WARN -                               | 13:04:05
          """)
  void headerGivesTheTimeAndTheLevel(String header, String time) throws IOException {
    String message = "Block 7: no answer from [node1, node2] - trying again";

    assertThat(Parsed.text((header + " " + message + "\r\n").repeat(2)))
        .map(ExampleLogsTest::summary)
        .hasSize(2)
        .containsOnly("2024-02-29T" + time + "Z WARN " + message);
  }

  @Test
  void azkabansLogIsReadDayFirstAndInItsZone() throws IOException {
    assertThat(
            Parsed.text("02-06-2023 18:30:00 PDT totals ERROR - 23/06/03 01:30:00 INFO a.B: c\n"))
        .singleElement()
        .returns(Instant.parse("2023-06-03T01:30:00Z"), Parsed::timeOf)
        .returns("ERROR", event -> event.level().name());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Feb  9 13:04:05 edge1 cron(pam_unix)[42]: ",
        "<86>Feb  9 13:04:05 edge1 cron: ",
        "<86>2024-02-09T14:04:05+01:00 edge1 cron ",
        "<86>1 2024-02-09T13:04:05+00:00 edge1 cron 42 - - ",
        "<86>1 2024-02-09T13:04:05Z edge1 cron 42 ID7 [a@1 b=\"2\"][c@1 d=\"e f\"] \uFEFF"
      })
  void syslogMessagesNameTheirTimeAndHost(String header) throws IOException {
    assertThat(Parsed.text(header + "backup begins\n"))
        .singleElement()
        .returns(Instant.parse("2024-02-09T13:04:05Z"), Parsed::timeOf)
        .returns("edge1", event -> event.resource().get(Attributes.HOST))
        .satisfies(event -> assertThat(event.message()).endsWith("backup begins"));
  }

  @Test
  void daemonsLogHasAnEventForEachHeader() throws IOException {
    List<DecodedEvent> events = parse("hadoop-hdfs-namenode-nn1.log");

    assertThat(events)
        .map(event -> Parsed.timeOf(event) + " " + event.level())
        .containsExactly(
            "2024-02-29T13:04:05.678Z INFO",
            "2024-02-29T13:04:06.001Z WARN",
            "2024-02-29T13:04:07.950Z ERROR",
            "2024-02-29T13:04:07.951Z INFO");
    assertThat(events.get(0).message()).contains("host = nn1", "compiled on");
    assertThat(events.get(2).throwable()).startsWith("java.net.BindException");
    assertThat(events).noneMatch(event -> event.resource().containsKey(Attributes.CONTAINER));
  }

  @Test
  void outFileGivesAnEventForEachTrace() throws IOException {
    assertThat(parse("hadoop-hdfs-secondarynamenode-nn2.out"))
        .map(event -> event.throwable().lines().count())
        .containsExactly(5L, 5L);
  }

  @Test
  void dumpGivesEachEventItsContainerHostAndFile() throws IOException {
    List<DecodedEvent> events = parse("yarn-logs.txt");

    assertThat(events)
        .map(ExampleLogsTest::summary)
        .containsExactly(
            "2024-02-29T13:09:00Z INFO Preparing",
            "2024-02-29T13:04:05.678Z INFO Asked for 1 container",
            "2024-02-29T13:04:09.002Z WARN node1 is slow");
    assertThat(events)
        .map(DecodedEvent::resource)
        .map(
            resource ->
                List.of(
                    resource.get(Attributes.CONTAINER),
                    resource.get(Attributes.HOST),
                    resource.get(Attributes.FILE)))
        .containsExactly(
            List.of("container_1709211000000_0004_01_000001", "node1", "prelaunch.out"),
            List.of("container_1709211000000_0004_01_000001", "node1", "syslog"),
            List.of("container_1709211000000_0004_01_000002", "node2", "syslog.shuffle"));
  }

  @ParameterizedTest
  @ValueSource(strings = {JOB + ".jhist", JOB + "_1709211845678_ada_Totals"})
  void historyHasAnEventForEachRecord(String name) throws IOException {
    List<DecodedEvent> events = parse(name);

    assertThat(events)
        .map(event -> Parsed.timeOf(event).toEpochMilli())
        .containsExactly(1709211845678L, 1709211900000L);
    assertThat(events)
        .map(event -> event.resource().get(Attributes.RUN))
        .containsOnly("application_1709211000000_0004");
    assertThat(events.get(1).attributes()).containsEntry("counter.HDFS_BYTES_READ", "512");
  }

  @Test
  void configurationHasAnEventForEachProperty() throws IOException {
    assertThat(parse(JOB + "_conf.xml"))
        .map(event -> event.attributes().get("property"))
        .containsExactly("mapreduce.job.name", "mapreduce.job.queuename");
  }

  private static String summary(DecodedEvent event) {
    return Parsed.timeOf(event) + " " + event.level() + " " + event.message();
  }

  private static List<DecodedEvent> parse(String name) throws IOException {
    return Parsed.file(Path.of("src/test/resources/examples", name));
  }
}
