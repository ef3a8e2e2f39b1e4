package io.logloom.store.owner;

import static io.logloom.store.counts.Resolution.HOUR;
import static io.logloom.store.counts.Resolution.MINUTE;
import static io.logloom.store.counts.Resolution.SECOND;
import static io.logloom.store.counts.Resolution.TOTAL;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multiset;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.store.counts.Resolution;
import io.logloom.store.counts.Span;
import io.logloom.store.storage.Documents;
import io.logloom.store.testing.MemoryCluster;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The level counts of one partition, as they age. */
class CountingTest {
  private static final int PROGRAMS = 30;

  private final TestPartition rig = new TestPartition();
  private final MemoryCluster cluster = rig.cluster;
  private final TestPartition.Saver saver = rig.new Saver();
  private long number;

  CountingTest() throws IOException {}

  @Test
  void countsOutlastTheLogsAndEndAsTotalsByProgram() throws IOException {
    logInEveryProgram(Duration.ofHours(1));
    assertThat(sizes()).containsExactly(PROGRAMS, PROGRAMS, PROGRAMS, PROGRAMS);

    pass(Duration.ofDays(29));
    assertThat(rig.messages()).isEmpty();
    assertThat(sizes()).containsExactly(0, PROGRAMS, PROGRAMS, PROGRAMS);
    assertThat(rig.counts(HOUR, rig.storage)).allMatch(cell -> cell.series().run().equals("r"));

    pass(Duration.ofDays(2));
    assertThat(sizes()).containsExactly(0, 0, 0, PROGRAMS);
    assertThat(rig.counts(TOTAL, rig.storage)).allMatch(cell -> cell.series().run().isEmpty());
    assertThat(rig.manifest().counts().spans()).hasSize(1);
  }

  @Test
  void theManifestStaysSmallThroughAMonth() throws IOException {
    for (int i = 0; i < 35 * 4; i++) {
      logInEveryProgram(Duration.ofHours(6));
    }
    for (int i = 0; i < 4 * 60; i++) {
      logInEveryProgram(Duration.ofMinutes(1));
    }

    assertThat(rig.manifest().counts().spans()).hasSizeLessThan(70);
    assertThat(Documents.encode(rig.manifest().counts())).hasSizeLessThan(2_000);
    assertThat(rig.counts(TOTAL, rig.storage)).hasSize((35 * 4 + 4 * 60) * PROGRAMS);
  }

  @Test
  void aJobHasSeriesOfItsOwnOnlyWhileItsCountsAreFreshAndNoneForItsFiles() throws IOException {
    for (int job = 0; job < 100; job++) {
      Source source =
          new Source(job, StreamId.parse(job % 2 == 0 ? "n/spark/executor" : "n/yarn/stderr"))
              .with(Attributes.RUN, "application_17_%04d".formatted(job))
              .with(Attributes.INSTANCE, "1")
              .with(Attributes.FILE, job % 2 == 0 ? "" : "stderr");
      RecordEncoder encoder = new RecordEncoder(source);
      encoder.begin(0, 1, Level.INFO, "").message("m").end();
      cluster.append(encoder.finish());
    }
    saver.saveAtOnce();
    assertThat(rig.counts(TOTAL, rig.storage).elementSet()).hasSize(50 + 1);

    pass(Duration.ofHours(4));

    assertThat(rig.counts(TOTAL, rig.storage).entrySet())
        .map(Multiset.Entry::getCount)
        .containsExactly(50, 50);
  }

  @Test
  void aQuietPartitionWritesNoFileForItsCounts() throws IOException {
    for (int i = 0; i < 20; i++) {
      log(0);
      pass(Duration.ofSeconds(10));
    }

    assertThat(rig.files(".seconds")).isEmpty();
    assertThat(rig.counts(SECOND, rig.storage).elementSet()).hasSize(20);
  }

  @Test
  void cdapsTagsTellSeriesApartWithinARecord() throws IOException {
    RecordEncoder encoder = new RecordEncoder(new Source(1, StreamId.parse("n/a/p")));
    List<String> handlers = List.of("get", "get", "put", "", "", "get");
    for (String handler : handlers) {
      encoder.begin(number++, 1, Level.WARN, "").message("m").field("user", "u" + number);
      if (!handler.isEmpty()) {
        encoder.field(".userhandlerid", handler);
      }
      encoder.end();
    }
    cluster.append(encoder.finish());
    saver.catchUp(List.of());

    assertThat(rig.counts(TOTAL, rig.storage))
        .map(cell -> cell.series().tags().getOrDefault("handler", ""))
        .containsExactlyInAnyOrderElementsOf(handlers);
  }

  @Test
  void aDamagedFileOfCountsIsToldAndStopsNothing() throws IOException {
    logInEveryProgram(Duration.ofMinutes(1));
    Files.writeString(rig.root.resolve(rig.files(".seconds").get(0)), "damage");
    logInEveryProgram(Duration.ofMinutes(1));
    assertThat(rig.verify()).singleElement().asString().contains(".seconds is damaged");

    pass(Duration.ofHours(5));
    assertThat(rig.manifest().counts().spans()).allMatch(span -> span.finest() == MINUTE);
    assertThat(rig.manifest().counts().spans()).anyMatch(Span::incomplete);
  }

  private List<Integer> sizes() throws IOException {
    return List.of(size(SECOND), size(MINUTE), size(HOUR), size(TOTAL));
  }

  private int size(Resolution resolution) throws IOException {
    return rig.counts(resolution, rig.storage).size();
  }

  private void logInEveryProgram(Duration pause) throws IOException {
    for (int program = 0; program < PROGRAMS; program++) {
      log(program);
    }
    // One checkpoint takes them all, though a poll gives only a few.
    for (int program = 0; program < PROGRAMS; program++) {
      saver.poll();
    }
    pass(pause);
  }

  private void log(int program) {
    Source source =
        new Source(program, StreamId.parse("n/a/p" + program)).with(Attributes.RUN, "r");
    RecordEncoder encoder = new RecordEncoder(source);
    encoder.begin(number++, 1, Level.INFO, "").message("m").end();
    cluster.append(encoder.finish());
  }

  private void pass(Duration time) throws IOException {
    cluster.now += time.toMillis();
    saver.catchUp(List.of());
  }
}
