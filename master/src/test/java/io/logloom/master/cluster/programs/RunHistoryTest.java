package io.logloom.master.cluster.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.coordination.TestZooKeeper;
import io.logloom.coordination.levels.DesiredLevels;
import io.logloom.coordination.levels.LevelChanges;
import io.logloom.coordination.levels.Threshold;
import io.logloom.master.cluster.ContainerSpec;
import io.logloom.master.cluster.ProgramLauncher;
import io.logloom.record.StreamId;
import io.logloom.runnables.program.ProgramBundle;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.program.Run.State;
import io.logloom.runnables.program.Runs;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

final class RunHistoryTest implements ProgramLauncher {
  private static final int KEPT = 2;

  @AutoClose private final TestZooKeeper zooKeeper = TestZooKeeper.start();
  private final Runs runs = new Runs(zooKeeper.coordination());
  private final RunHistory history = new RunHistory(runs, this, KEPT);
  private final Set<String> running = new HashSet<>();

  RunHistoryTest() throws Exception {
    for (String id : List.of("1", "2", "3", "4")) {
      StreamId stream = StreamId.parse("team/app/job" + id);
      history.add(new Run(id, stream, 1, null, running.size(), Map.of(), false, null));
      DesiredLevels.ofRun(id)
          .update(zooKeeper.coordination(), set -> set.with(Map.of("a", Threshold.OFF), null, 0));
      running.add(id);
    }
  }

  @Test
  void aListHasEveryRunThatGoesOnHoweverOld() throws IOException {
    running.retainAll(Set.of("1"));

    assertThat(history.list(any -> true, 1)).extracting(RunStatus::run).containsExactly("4", "1");
  }

  @Test
  void aRunThatGarblesItsExitIsListedWithout() throws IOException {
    zooKeeper
        .coordination()
        .call(zk -> zk.create().forPath(Runs.exitPath("2", 0), new byte[] {'?'}));

    assertThat(history.list(any -> true, 0)).hasSize(4).allMatch(run -> run.exits().isEmpty());
  }

  @Test
  void aStoppedRunIsNeitherASuccessNorAFailure() throws Exception {
    RunTarget target = new RunTarget("team/app/job2", stream -> true);

    assertThat(history.stop(target)).extracting(RunStatus::status).containsExactly(State.STOPPED);
    assertThat(running).containsOnly("1", "3", "4");
    assertThatThrownBy(() -> history.stop(target)).hasMessageContaining("run 2 is STOPPED");
  }

  @Test
  void anOutcomeOutlivesThePlatformsMemoryButLevelsDoNot() throws IOException {
    running.remove("1");
    RunStatus ended = history.status("1").orElseThrow();
    running.add("1");

    assertThat(history.status("1")).contains(ended);
    assertThat(DesiredLevels.ofRun("1").read(zooKeeper.coordination()))
        .isEqualTo(LevelChanges.NONE);
  }

  @Test
  void oldRunsAreForgottenOnceTheyHaveEnded() throws IOException {
    running.retainAll(Set.of("1"));

    history.forgetOldRuns();

    assertThat(runs.oldestFirst()).extracting(Run::id).containsExactly("1", "3", "4");
    assertThat(zooKeeper.coordination().readChildren("/levels/runs", LevelChanges.class))
        .doesNotContainKey("2")
        .containsKey("1");
  }

  @Override
  public Optional<String> launch(ProgramBundle bundle, ContainerSpec containers, String user) {
    throw new UnsupportedOperationException("A history launches nothing");
  }

  @Override
  public Activity activity(Run run) {
    return new Activity(running.contains(run.id()) ? Phase.RUNNING : Phase.ENDED, "");
  }

  @Override
  public void stop(Run run) throws IOException {
    runs.recordExit(run.id(), new Runs.Exit(0, null, 0));
    running.remove(run.id());
  }
}
