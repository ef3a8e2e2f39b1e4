package io.logloom.cli.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logloom.record.DecodedEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real logs, which are not ours to ship. These tests are skipped where they are absent. */
class SamplesTest {
  private static final Pattern CSV_FIELD = Pattern.compile("(?:^|,)(\"(?:[^\"]|\"\")*+\"|[^,]*)");

  @ParameterizedTest
  @ValueSource(strings = {"Hadoop", "HDFS", "Spark", "Zookeeper"})
  void agreesWithLoghubsOwnParsing(String system) throws IOException {
    List<List<String>> rows =
        Files.readAllLines(sample("loghub/" + system + "_2k.log_structured.csv")).stream()
            .map(SamplesTest::fields)
            .toList();
    int level = rows.get(0).indexOf("Level");
    int content = rows.get(0).indexOf("Content");

    assertThat(parse("loghub/" + system + "_2k.log"))
        .hasSize(2000)
        .map(event -> event.level() + " " + event.message())
        .containsExactlyElementsOf(
            rows.stream().skip(1).map(row -> row.get(level) + " " + row.get(content)).toList());
  }

  @Test
  void outFileGivesAnEventForEachTrace() throws IOException {
    assertThat(parse("field/hadoop-root-secondarynamenode-ip-172-31-2-135.out"))
        .hasSize(118)
        .allMatch(event -> event.throwable().lines().count() == 10);
  }

  private static List<DecodedEvent> parse(String name) throws IOException {
    return Parsed.file(LogFile.open(sample(name), UTF_8));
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
