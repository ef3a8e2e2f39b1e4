package io.logloom.master.cluster.programs;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.master.cluster.ProgramLauncher.Activity;
import io.logloom.master.cluster.ProgramLauncher.Phase;
import io.logloom.record.StreamId;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.program.Run.State;
import io.logloom.runnables.program.Runs.Exit;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class RunStatusTest {
  private static final Run OF_TWO =
      new Run("run", StreamId.parse("a/b/c"), 2, null, 0, Map.of(), false, null);

  @Test
  void aRunGoesOnWhileAnInstanceDoes() {
    assertThat(status(Phase.RUNNING, 1).status()).isEqualTo(State.RUNNING);
  }

  @Test
  void theExitsDecideBeforeTheApplicationHasEnded() {
    assertThat(status(Phase.RUNNING, 0, 0).status()).isEqualTo(State.SUCCEEDED);
    assertThat(status(Phase.RUNNING, 0, -104))
        .extracting(RunStatus::status, RunStatus::reason)
        .containsExactly(State.FAILED, "instance 1 was ended by YARN with status -104");
  }

  @Test
  void anEndWithoutEveryExitIsAFailure() {
    assertThat(status(Phase.ENDED, 0))
        .extracting(RunStatus::status, RunStatus::reason)
        .containsExactly(State.FAILED, "the platform's words");
  }

  private static RunStatus status(Phase phase, int... exits) {
    return RunStatus.of(
        OF_TWO,
        new Activity(phase, "the platform's words"),
        IntStream.range(0, exits.length).mapToObj(i -> new Exit(i, null, exits[i])).toList());
  }
}
