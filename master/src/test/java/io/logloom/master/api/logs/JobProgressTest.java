package io.logloom.master.api.logs;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.api.Explanation.State;
import io.logloom.core.event.Scope;
import io.logloom.http.access.JobPlacement;
import io.logloom.master.Batches;
import io.logloom.master.jobs.Harvest;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.JobReport;
import io.logloom.master.jobs.LogCompleteness;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class JobProgressTest {
  private static final long NOW = 1_800_000_000_000L;
  private static final JobPlacement PLACEMENT =
      new JobPlacement("ann", Scope.parse("ann/yarn"), JobPlacement.Basis.OWNER);

  private final List<String> notices = new ArrayList<>();
  private final List<String> hints = new ArrayList<>();
  private Optional<LogCompleteness> job = Optional.empty();
  private final JobProgress progress =
      new JobProgress(() -> job, notices::add, hints::add, () -> Instant.ofEpochMilli(NOW));

  @Test
  void aFollowerHearsOnceOfEachWaitAndThenOfAFailedHarvest() throws IOException {
    for (State state : List.of(State.RUNNING, State.RUNNING, State.FAILED, State.FAILED)) {
      setJob(state, Harvest.State.AWAITED);
      assertThat(progress.isComplete(false)).isFalse();
    }
    assertThat(hints)
        .satisfiesExactly(
            hint -> assertThat(hint).contains("is running"),
            hint -> assertThat(hint).contains("harvested yet"));
    assertThat(notices).isEmpty();

    setJob(State.FAILED, Harvest.State.FAILED);

    assertThat(progress.isComplete(false)).isTrue();
    assertThat(notices).singleElement().asString().contains("could not all be harvested");
  }

  @Test
  void anUnknownJobIsOverOnlyIfItsLogsWereImportedAWhileAgo() throws IOException {
    assertThat(progress.isComplete(false)).isFalse();
    assertThat(isCompleteAfter("order", NOW - 60_000)).isFalse();
    assertThat(isCompleteAfter("logloom.imported", NOW - 1_000)).isFalse();
    assertThat(isCompleteAfter("logloom.imported", NOW - 60_000)).isTrue();
  }

  @Test
  void aJobWithoutLogsMayStillGetThemUntilItsHarvestIsOver() {
    setJob(State.RUNNING, Harvest.State.OFF);
    assertThat(job.orElseThrow().withoutLogs()).endsWith("have arrived yet");
    setJob(State.FAILED, Harvest.State.AWAITED);
    assertThat(job.orElseThrow().withoutLogs()).endsWith("have arrived yet");
    setJob(State.FAILED, Harvest.State.DONE);
    assertThat(job.orElseThrow().withoutLogs()).endsWith("were found");
  }

  private boolean isCompleteAfter(String field, long received) throws IOException {
    RecordEncoder encoder =
        new RecordEncoder(new Source(1, StreamId.parse("a/b/c")).with(field, "true"));
    encoder.begin(0, received * 1_000_000, Level.INFO, "").message("m").end();
    progress.passed(Batches.of(encoder.finish(), received), 0);
    return progress.isComplete(true);
  }

  private void setJob(State state, Harvest.State harvest) {
    JobReport report =
        new JobReport("load", "", "", List.of(), state, 0, 0, JobReport.Source.LIVE, 0);
    job =
        Optional.of(
            new LogCompleteness(new JobEntry("application_1_1", report, PLACEMENT), harvest));
  }
}
