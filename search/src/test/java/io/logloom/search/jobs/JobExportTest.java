package io.logloom.search.jobs;

import static io.logloom.search.jobs.JobLogs.FIRST_NUMBER;
import static io.logloom.search.jobs.JobLogs.nanos;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.google.common.base.Ticker;
import io.logloom.client.api.Remarks;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.SearchablePartition;
import io.logloom.search.plan.Selection;
import io.logloom.search.scan.ReadMemory;
import io.logloom.store.testing.TestPartition;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobExportTest {
  private final SearchablePartition rig = new SearchablePartition();
  private final JobLogs job = new JobLogs(rig, 1);
  private final String directory = "node1/" + job.container(1) + "/";

  @ParameterizedTest
  @CsvSource({"1000000000, 1000000", "1, 1000000", "1, 1"})
  void linesKeepTheirFilesOrderHoweverTheyArrivedAndWithNoMemory(long memory, long groupEvents)
      throws IOException {
    Random random = new Random(1);
    Map<String, String> expected = new HashMap<>();
    List<Runnable> sends = new ArrayList<>();
    for (int container = 1; container <= 3; container++) {
      Source source = job.source(container, "stdout");
      for (int line = 0; line < 20; line++) {
        long number = FIRST_NUMBER + line;
        String text = line + "x".repeat(random.nextInt(250_000));
        expected.merge(
            "node%d/%s/stdout".formatted(container, job.container(container)),
            text + "\n",
            String::concat);
        sends.add(
            () ->
                job.send(
                    source, to -> to.begin(number, nanos(0), Level.INFO, "").message(text).end()));
      }
    }
    Collections.shuffle(sends, random);
    TestPartition.Saver saver = rig.new Saver();
    sends.subList(0, 20).forEach(Runnable::run);
    saver.flush();
    sends.subList(20, 60).forEach(Runnable::run);
    JobLogs other = new JobLogs(rig, 2);
    other.print(other.source(1, "stdout"), "another job's");

    assertThat(export(Selection.of(job.target()), memory, groupEvents).equals(expected)).isTrue();
  }

  @Test
  void loggedEventsGetAHeaderAndPrintedLinesNone() throws IOException {
    job.send(
        job.source(1, "stderr"),
        to -> {
          to.begin(FIRST_NUMBER, nanos(9), Level.INFO, "").message("SLF4J: \u001b[2Jbanner").end();
          to.begin(FIRST_NUMBER + 1, nanos(9), Level.WARN, "a.Task")
              .thread("main")
              .message("Slow")
              .end();
          to.begin(FIRST_NUMBER + 2, nanos(8), Level.INFO, "a.Task").message("Earlier").end();
          to.begin(FIRST_NUMBER + 3, nanos(8), Level.ERROR, "")
              .message("a.BadError")
              .throwable("a.BadError\n\tat a.Task")
              .end();
        });

    assertThat(export())
        .containsExactly(
            entry(
                directory + "stderr",
                """
                SLF4J: \\x1b[2Jbanner
                2027-01-01T10:00:09.000Z WARN  [main] a.Task: Slow
                2027-01-01T10:00:08.000Z INFO  a.Task: Earlier
                a.BadError
                \tat a.Task
                """));
  }

  @Test
  void linesWithATimeAndNoLoggerKeepTheirTime() throws IOException {
    job.send(
        job.source(1, "stdout"),
        to -> {
          to.begin(FIRST_NUMBER, nanos(1), Level.INFO, "").message("Loading").end();
          to.begin(FIRST_NUMBER + 1, nanos(2), Level.INFO, "").message("Done").end();
        });

    assertThat(export().get(directory + "stdout"))
        .isEqualTo(
            "2027-01-01T10:00:01.000Z INFO : Loading\n2027-01-01T10:00:02.000Z INFO : Done\n");
  }

  @Test
  void theLaterPartOfAnEventFollowsIt() throws IOException {
    Source source = job.source(1, "stdout");
    job.print(source, "first", "second", "third");
    long apart = 1L << 62 | 1L << 40 | 30 << 20;
    job.send(source, to -> to.begin(apart, nanos(0), Level.INFO, "").message("its rest").end());

    assertThat(export().get(directory + "stdout")).isEqualTo("first\nsecond\nits rest\nthird\n");
  }

  @Test
  void aJvmsOwnEventsGoToTheUsualFilesAndCanBeChosenByTheirNames() throws IOException {
    job.send(
        job.source(1, ""),
        to -> {
          to.begin(0, nanos(-1), Level.INFO, "a.Task").message("Logged").end();
          to.begin(1, nanos(-1), Level.INFO, "stderr").message("printed").end();
        });
    job.print(job.source(1, "stderr"), "by a child");
    job.send(
        job.source(2, "").withStream(StreamId.parse("alice/spark/executor")),
        to -> to.begin(0, nanos(0), Level.INFO, "Executor").message("Running").end());
    String ofSpark = "node2/" + job.container(2) + "/stderr";

    assertThat(export())
        .containsExactly(
            entry(directory + "stderr", "printed\nby a child\n"),
            entry(directory + "syslog", "2027-01-01T09:59:59.000Z INFO  a.Task: Logged\n"),
            entry(ofSpark, "2027-01-01T10:00:00.000Z INFO  Executor: Running\n"));
    assertThat(export(Selection.of(job.target()).and(ContainerFiles.named("stderr")), 1 << 30, 1))
        .containsOnlyKeys(directory + "stderr", ofSpark);
  }

  @Test
  void usersNamesStayWithinTheirDirectories() throws IOException {
    job.print(job.source(1, "../../etc/passwd").with(Attributes.HOST, ".."), "a");
    job.print(job.source(1, "é\\ b").with(Attributes.CONTAINER, "src"), "b");
    job.print(job.source(1, "x".repeat(300) + "1"), "c");
    job.print(job.source(1, "x".repeat(300) + "2"), "d");

    Map<String, String> files = export();

    assertThat(files)
        .hasSize(4)
        .contains(
            entry("%2E./" + job.container(1) + "/%2E.%2F..%2Fetc%2Fpasswd", "a\n"),
            entry("node1/" + job.id + "/%C3%A9%5C%20b", "b\n"));
    assertThat(files.keySet()).allMatch(path -> path.matches(".*/[^/]{1,255}"));
  }

  @Test
  void whatIsMissingIsSaidInTheLastFile() throws IOException {
    job.print(job.source(1, "stdout"), "saved");
    rig.new Saver().flush();
    job.print(job.source(2, "stdout"), "unsaved");
    rig.cluster.leaderless = true;

    Map<String, String> files = export();

    assertThat(files.keySet()).containsExactly(directory + "stdout", Remarks.IN_ZIP);
    assertThat(files.get(Remarks.IN_ZIP)).hasLineCount(1).contains("are missing");
  }

  private Map<String, String> export() throws IOException {
    return export(Selection.of(job.target()), 1 << 30, 1_000);
  }

  private Map<String, String> export(Selection selection, long memory, long groupEvents)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new JobExport(rig.reader(), new ReadMemory(memory, 0, Ticker.systemTicker()), selection)
        .writeZip(out, List.of(), groupEvents);
    Map<String, String> files = new LinkedHashMap<>();
    ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(out.toByteArray()));
    for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
      files.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
    }
    return files;
  }
}
