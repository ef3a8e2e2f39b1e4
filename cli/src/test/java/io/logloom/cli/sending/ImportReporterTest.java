package io.logloom.cli.sending;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.importing.ImportInput;
import io.logloom.fileinput.importing.ImportResult;
import io.logloom.record.StreamId;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** What an import prints. */
class ImportReporterTest {
  private static final ImportInput FILE =
      new ImportInput(
          "/a.log",
          "/a.log",
          "",
          0,
          Instant.EPOCH,
          null,
          null,
          "",
          null,
          InputStream::nullInputStream);

  @Test
  void printsALineForEachFileAndATotal() {
    assertThat(report(counted(1200, 1200), counted(1201, 1), counted(1201, 0)))
        .containsExactly(
            "/a.log: 1,200 events to default/a/a, 1,200 new",
            "/a.log: 1,201 events to default/a/a, 1 new",
            "/a.log: 1,201 events to default/a/a, 0 new",
            "Imported 3,602 events from 3 files, 1,201 new");
  }

  @Test
  void saysWhenTheNumberOfNewEventsIsUnknown() {
    var unknown = new ImportResult(3, OptionalLong.empty(), 0, 0, 0, List.of(), streams());
    assertThat(report(unknown)).singleElement().asString().contains("cannot tell how many of 3");
  }

  @Test
  void printsWarningsBelowTheFilesLine() {
    var result = new ImportResult(5, OptionalLong.of(5), 0, 1, 2, List.of("it is odd"), streams());
    assertThat(report(result))
        .containsExactly(
            "/a.log: 5 events to default/a/a, 5 new",
            "logloom: /a.log: it is odd",
            "logloom: /a.log: invalid bytes were replaced in 1 line; give the file's --encoding",
            "logloom: /a.log: 2 lines among JSON lines held no valid JSON object, and went in as text");
  }

  private static ImportResult counted(long events, long newEvents) {
    return new ImportResult(events, OptionalLong.of(newEvents), 0, 0, 0, List.of(), streams());
  }

  private static TreeSet<StreamId> streams() {
    return new TreeSet<>(List.of(StreamId.parse("default/a/a")));
  }

  private static List<String> report(ImportResult... results) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ImportReporter reporter = new ImportReporter(new PrintStream(out, true, UTF_8), false, 0);
    for (ImportResult result : results) {
      reporter.imported(FILE, result);
    }
    reporter.confirm();
    reporter.finish();
    return out.toString(UTF_8).lines().toList();
  }
}
