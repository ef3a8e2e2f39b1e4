package io.logloom.fileinput.importing;

import static io.logloom.fileinput.importing.Parsed.HEADER;
import static io.logloom.fileinput.importing.Parsed.lines;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.MemoryCluster;
import io.logloom.record.StreamId;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an import counts, and what it warns of. */
class ImportResultTest {
  private final MemoryCluster cluster = new MemoryCluster();

  @Test
  void countsTheNewEvents() throws IOException {
    ImportInput grown = file("/a.log", lines(HEADER, 0, 1200) + "more\n");
    assertThat(List.of(send(file("/a.log", lines(HEADER, 0, 1200))), send(grown), send(grown)))
        .containsExactly(clean(1200, 1200), clean(1201, 1), clean(1201, 0));
  }

  @Test
  void saysWhenItCannotTellAndStillKnowsAnUnchangedFile() throws IOException {
    ImportInput file = file("/a.log", lines(HEADER, 0, 3));
    send(file);
    cluster.canRead = false;
    ImportResult again = send(file);
    assertThat(again.events()).isEqualTo(3);
    assertThat(again.newEvents()).isEmpty();
    assertThat(cluster.events()).hasSize(3);
  }

  @Test
  void pipeIsANewRunUnlessItsContentNamesItsOrigin() throws IOException {
    ImportInput cron = pipe(lines(HEADER, 0, 2));
    ImportInput dump =
        pipe(
            "Container: container_17_0004_01_000002 on n7_8041\n====\nLogType:stdout\n"
                + "Log Contents:\nsame\nEnd of LogType:stdout\n");
    assertThat(List.of(send(cron), send(cron), send(dump), send(dump)))
        .extracting(ImportResult::events, result -> result.newEvents().orElseThrow())
        .containsExactly(tuple(2L, 2L), tuple(2L, 2L), tuple(1L, 1L), tuple(1L, 0L));
    assertThat(cluster.events()).hasSize(5);
  }

  @Test
  void countsInvalidBytesButNotTheReplacementCharacter() throws IOException {
    byte[] latin = (HEADER + "Größe\n").getBytes(ISO_8859_1);
    assertThat(send(Parsed.inputOf("/a.log", latin)).invalidLines()).isEqualTo(1);
    assertThat(send(file("/a.log", HEADER + "\uFFFD\n"))).isEqualTo(clean(1, 1));
  }

  @Test
  void countsOtherLinesAmongJsonLines() throws IOException {
    String object = "{\"message\":\"a\"}\n";
    String mostlyJson = "// exported\n" + object + "{\"message\":\"b\",}\n" + object;
    assertThat(send(file("/a.log", mostlyJson)).nonJsonLines()).isEqualTo(2);
    ImportResult mostlyText = send(file("/b.log", "mostly\ntext\n" + object));
    assertThat(mostlyText.nonJsonLines()).isZero();
    assertThat(mostlyText.warnings()).isEmpty();
  }

  @Test
  void warnsOfAJsonArrayThatIsNotValid() throws IOException {
    assertThat(send(file("/a.json", "[{\"message\":\"a\"},\n]\n")).warnings())
        .containsExactly("it begins as JSON but is not valid in line 2, so it went in as text");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-02-29T13:04:05.678%s INFO a.B: text",
        "{\"timestamp\":\"2024-02-29T13:04:05%s\",\"message\":\"text\"}",
        "<13>1 2024-02-29T13:04:05%s node7 cron - - - text"
      })
  void namesTheZoneOnlyIfItHadToGuess(String line) throws IOException {
    assertThat(assumption(line.formatted(""), Map.of()))
        .singleElement()
        .asString()
        .contains(ZoneId.systemDefault().getId(), "--timezone");
    assertThat(assumption(line.formatted("+02:00"), Map.of())).isEmpty();
    assertThat(assumption(line.formatted(""), Map.of("timezone", "UTC"))).isEmpty();
  }

  @Test
  void namesTheZoneForSyslogAndPatternsButNotWithoutTimes() throws IOException {
    assertThat(assumption("Jun 14 15:16:01 node7 cron: text", Map.of())).hasSize(1);
    assertThat(assumption("29|2|2024 text", Map.of("pattern", "%d{d|M|yyyy} %m"))).hasSize(1);
    assertThat(assumption("no time", Map.of())).isEmpty();
  }

  private List<String> assumption(String text, Map<String, String> options) throws IOException {
    FileSettings settings = FileSettings.parse(options, null);
    List<String> told = new ArrayList<>();
    settings.zone().onGuess(told::add);
    Importer importer = new Importer(settings, cluster.sender(), cluster, cluster.placer);
    importer.send(pipe(text), bytes -> {});
    importer.send(pipe(text), bytes -> {});
    return told;
  }

  private static ImportInput file(String path, String text) {
    return Parsed.inputOf(path, text.getBytes(UTF_8));
  }

  private static ImportInput pipe(String text) {
    return ImportInput.standard(() -> new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  private ImportResult send(ImportInput input) throws IOException {
    return Parsed.send(cluster, input);
  }

  /** The result for /a.log, with nothing to warn of. */
  private static ImportResult clean(long events, long newEvents) {
    var streams = new TreeSet<>(List.of(StreamId.parse("default/a/a")));
    return new ImportResult(events, OptionalLong.of(newEvents), 0, 0, 0, List.of(), streams);
  }
}
