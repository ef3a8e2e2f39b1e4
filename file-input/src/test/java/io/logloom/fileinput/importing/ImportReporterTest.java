package io.logloom.fileinput.importing;

import static io.logloom.fileinput.importing.Parsed.HEADER;
import static io.logloom.fileinput.importing.Parsed.lines;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.FileOptions;
import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.MemoryJournal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an import says. */
class ImportReporterTest {
  private final MemoryJournal journal = new MemoryJournal();

  @Test
  void countsTheNewEvents() {
    ImportInput grown = file("/a.log", lines(HEADER, 0, 1200) + "more\n");
    assertThat(report(file("/a.log", lines(HEADER, 0, 1200)), grown, grown))
        .containsExactly(
            "/a.log: 1,200 events to default/a/a, 1,200 new",
            "/a.log: 1,201 events to default/a/a, 1 new",
            "/a.log: 1,201 events to default/a/a, 0 new",
            "Imported 3,602 events from 3 files, 1,201 new");
  }

  @Test
  void saysWhenItCannotTellAndStillKnowsAnUnchangedFile() {
    ImportInput file = file("/a.log", lines(HEADER, 0, 3));
    report(file);
    journal.canRead = false;
    assertThat(report(file)).singleElement().asString().contains("cannot tell how many of 3");
    assertThat(journal.events()).hasSize(3);
  }

  @Test
  void pipeIsANewRunUnlessItsContentNamesItsOrigin() {
    ImportInput cron = pipe(lines(HEADER, 0, 2));
    ImportInput dump =
        pipe(
            "Container: container_17_0004_01_000002 on n7_8041\n====\nLogType:stdout\n"
                + "Log Contents:\nsame\nEnd of LogType:stdout\n");
    assertThat(report(cron, cron, dump, dump)).endsWith("Imported 6 events from 4 files, 5 new");
    assertThat(journal.events()).hasSize(5);
  }

  @Test
  void warnsOfInvalidBytesButNotOfTheReplacementCharacter() {
    byte[] latin = (HEADER + "Größe\n").getBytes(ISO_8859_1);
    assertThat(report(Parsed.inputOf("/a.log", latin)))
        .endsWith(
            "logloom: /a.log: invalid bytes were replaced in 1 line; give the file's --encoding");
    assertThat(report(file("/b.log", HEADER + "\uFFFD\n"))).hasSize(1);
  }

  @Test
  void warnsOfOtherLinesAmongJsonLines() {
    String object = "{\"message\":\"a\"}\n";
    assertThat(report(file("/a.log", "// exported\n" + object + "{\"message\":\"b\",}\n" + object)))
        .last()
        .asString()
        .contains("2 lines among JSON lines held no valid JSON object");
    assertThat(report(file("/b.log", "mostly\ntext\n" + object))).hasSize(1);
  }

  @Test
  void warnsOfAJsonArrayThatIsNotValid() {
    assertThat(report(file("/a.json", "[{\"message\":\"a\"},\n]\n")))
        .endsWith(
            "logloom: /a.json: it begins as JSON but is not valid in line 2, so it went in as text");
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
    FileSettings settings = FileOptions.settings(options, null);
    List<String> told = new ArrayList<>();
    settings.zone().onGuess(told::add);
    Importer importer = new Importer(settings, journal.delivery(), journal);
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

  private List<String> report(ImportInput... inputs) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ImportReporter report = new ImportReporter(new PrintStream(out, true, UTF_8), false, 0);
    var delivery = journal.delivery();
    Importer importer = new Importer(FileOptions.settings(Map.of(), null), delivery, journal);
    new ImportRun(importer, delivery, report, false).send(List.of(inputs), null);
    report.finish();
    return out.toString(UTF_8).lines().toList();
  }
}
