package io.logloom.fileinput.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real logs, which are not ours to ship. These tests are skipped where they are absent. */
class SamplesTest {
  private static final Pattern CSV_FIELD = Pattern.compile("(?:^|,)(\"(?:[^\"]|\"\")*+\"|[^,]*)");

  @ParameterizedTest
  @CsvSource({
    "Hadoop, 'yyyy-MM-dd HH:mm:ss,SSS'",
    "HDFS, yyMMdd HHmmss",
    "Spark, yy/MM/dd HH:mm:ss",
    "Zookeeper, 'yyyy-MM-dd HH:mm:ss,SSS'"
  })
  void agreesWithLoghubsOwnParsing(String system, String timeFormat) throws IOException {
    DateTimeFormatter times = DateTimeFormatter.ofPattern(timeFormat).withZone(ZoneOffset.UTC);
    assertThat(parse("loghub/" + system + "_2k.log"))
        .hasSize(2000)
        .map(e -> times.format(Parsed.timeOf(e)) + " " + e.level() + " " + e.message())
        .containsExactlyElementsOf(labels(system, "Date", "Time", "Level", "Content"));
  }

  @Test
  void agreesWithLoghubOnSyslog() throws IOException {
    DateTimeFormatter times =
        DateTimeFormatter.ofPattern("MMM d HH:mm:ss", Locale.US).withZone(ZoneOffset.UTC);
    List<DecodedEvent> events = parse("loghub/Linux_2k.log");
    // Loghub's column for the host is called Level.
    assertThat(events)
        .map(e -> times.format(Parsed.timeOf(e)) + " " + e.resource().get(Attributes.HOST))
        .containsExactlyElementsOf(labels("Linux", "Month", "Date", "Time", "Level"));
    assertThat(events)
        .zipSatisfy(
            labels("Linux", "Content"),
            (event, text) -> assertThat(event.message()).endsWith(text));
  }

  @ParameterizedTest
  @CsvSource({
    "container_1542189090588_0012_01_000001.syslog, container_1542189090588_0012_01_000001",
    "hadoop-root-namenode-master.log,",
    "yarn-root-nodemanager-master.log,"
  })
  void hadoopsLogHasAnEventForEachHeader(String name, String container) throws IOException {
    List<DecodedEvent> events = parse("field/" + name);
    assertThat(events).map(SamplesTest::headerOf).containsExactlyElementsOf(headersIn(name));
    assertThat(events).map(e -> e.resource().get(Attributes.CONTAINER)).containsOnly(container);
  }

  @Test
  void dumpGivesEachEventItsContainerHostAndFile() throws IOException {
    String name = "yarn-logs-application_1756057717712_0001.txt";
    List<DecodedEvent> events = parse("field/" + name);
    assertThat(events).map(e -> e.resource().get(Attributes.HOST)).containsOnly("hadoopnode");
    assertThat(events.stream().map(e -> e.resource().get(Attributes.CONTAINER)).distinct())
        .containsExactlyElementsOf(
            matchesIn(name, "(?m)(?<=^Container: )\\S+").stream().distinct().toList());
    assertThat(events)
        .filteredOn(e -> e.resource().get(Attributes.FILE).toString().startsWith("syslog"))
        .map(SamplesTest::headerOf)
        .containsExactlyElementsOf(headersIn(name));
    assertThat(events)
        .filteredOn(e -> e.resource().get(Attributes.FILE).equals("prelaunch.out"))
        .map(Parsed::timeOf)
        .containsOnly(Instant.parse("2025-08-24T17:57:18Z"));
    assertThat(events).noneMatch(e -> e.message().contains("LogType"));
  }

  @Test
  void azkabansLogIsReadDayFirstAndInItsZone() throws IOException {
    String name = "azkaban-spark-on-yarn-failure.log";
    List<DecodedEvent> events = parse("field/" + name);
    assertThat(events)
        .map(e -> e.level().name())
        .containsExactlyElementsOf(matchesIn(name, "(?<=reminder2 )[A-Z]+"));
    assertThat(events).map(Parsed::timeOf).containsOnly(Instant.parse("2020-04-01T21:51:15Z"));
  }

  @ParameterizedTest
  @CsvSource({
    "job_1526555215992_0001-1526555642677-user-QuasiMonteCarlo-1526555658299-1-1-SUCCEEDED-default-1526555648931.jhist,"
        + " 13, application_1526555215992_0001, 1526555658299",
    "job_201311192236_3583_1386370578196_user1_Sleep+job,"
        + " 21, application_201311192236_3583, 1386370594884"
  })
  void historyHasAnEventForEachRecord(String name, int count, String run, long finished)
      throws IOException {
    List<DecodedEvent> events = parse("field/" + name);
    assertThat(events).hasSize(count).allMatch(e -> e.resource().get(Attributes.RUN).equals(run));
    assertThat(Parsed.timeOf(events.get(count - 1)).toEpochMilli()).isEqualTo(finished);
    assertThat(events.get(count - 1).attributes()).containsKey("counter.HDFS_BYTES_READ");
  }

  @Test
  void configurationHasAnEventForEachProperty() throws IOException {
    String name = "job_1526555215992_0001_conf.xml";
    assertThat(parse("field/" + name))
        .map(e -> e.attributes().get("property"))
        .containsExactlyElementsOf(matchesIn(name, "(?<=<name>)[^<]+"));
  }

  @ParameterizedTest
  @CsvSource({
    "rfc3164-mixed-dates.txt, 2, 2018-09-14T00:54:09Z, lzpqrst-admin.in.mycompany.com.lg",
    "rfc5424-bom.txt, 1, 2014-06-20T09:14:07Z, loggregator",
    "rfc5424-mix.txt, 3, 2014-06-20T09:14:07Z, loggregator"
  })
  void syslogMessagesNameTheirTimeAndHost(String name, int count, Instant time, String host)
      throws IOException {
    assertThat(parse("field/" + name))
        .hasSize(count)
        .last()
        .returns(time, Parsed::timeOf)
        .returns(host, e -> e.resource().get(Attributes.HOST));
  }

  @Test
  void outFileGivesAnEventForEachTrace() throws IOException {
    assertThat(parse("field/hadoop-root-secondarynamenode-ip-172-31-2-135.out"))
        .hasSize(118)
        .allMatch(event -> event.throwable().lines().count() == 10);
  }

  private static String headerOf(DecodedEvent event) {
    DateTimeFormatter times = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS ");
    return times.withZone(ZoneOffset.UTC).format(Parsed.timeOf(event)) + event.level();
  }

  private static List<String> headersIn(String name) throws IOException {
    return matchesIn(name, "(?m)^\\d{4}-\\d\\d-\\d\\d \\S+ [A-Z]+");
  }

  private static List<String> matchesIn(String name, String regex) throws IOException {
    String text = Files.readString(sample("field/" + name));
    return Pattern.compile(regex).matcher(text).results().map(MatchResult::group).toList();
  }

  /** For each line of a log, the given columns of Loghub's parsing. */
  private static List<String> labels(String system, String... columns) throws IOException {
    List<List<String>> rows =
        Files.readAllLines(sample("loghub/" + system + "_2k.log_structured.csv")).stream()
            .map(SamplesTest::fields)
            .toList();
    List<Integer> indexes = Stream.of(columns).map(rows.get(0)::indexOf).toList();
    return rows.stream()
        .skip(1)
        .map(row -> String.join(" ", indexes.stream().map(row::get).toList()))
        .toList();
  }

  private static List<DecodedEvent> parse(String name) throws IOException {
    return Parsed.file(sample(name));
  }

  private static Path sample(String name) {
    Path file = Path.of(System.getProperty("logloom.source.root"), "../shared/samples", name);
    assumeTrue(Files.exists(file), "There is no " + file);
    return file;
  }

  private static List<String> fields(String row) {
    return CSV_FIELD
        .matcher(row)
        .results()
        .map(field -> field.group(1).replaceAll("^\"|\"$", "").replace("\"\"", "\""))
        .toList();
  }
}
