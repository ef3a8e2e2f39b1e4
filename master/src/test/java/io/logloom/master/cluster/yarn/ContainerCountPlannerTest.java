package io.logloom.master.cluster.yarn;

import static io.logloom.master.cluster.yarn.ContainerCountPlanner.Move.NONE;
import static io.logloom.master.cluster.yarn.ContainerCountPlanner.Move.REPLACE;
import static io.logloom.master.cluster.yarn.ContainerCountPlanner.Move.RESIZE;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class ContainerCountPlannerTest {
  private long now;
  private String attempt = "first";
  private final ContainerCountPlanner headcount = new ContainerCountPlanner(() -> now);

  @BeforeEach
  void settleAtTwo() {
    next(2, 2, false);
    settle();
    assertThat(next(2, 2, false)).isEqualTo(NONE);
  }

  @Test
  void aChangeWaitsUntilTheLastIsComplete() {
    assertThat(next(4, 2, false)).isEqualTo(RESIZE);
    next(1, 3, false);
    settle();
    assertThat(next(1, 3, false)).isEqualTo(NONE);
    next(1, 4, false);
    settle();
    assertThat(next(1, 4, false)).isEqualTo(RESIZE);
  }

  @Test
  void aNewAttemptIsToldAgainOnceItHasLaunchedItsOwnCount() {
    assertThat(next(3, 2, false)).isEqualTo(RESIZE);
    attempt = "second";

    next(3, 0, false);
    settle();
    assertThat(next(3, 0, false)).isEqualTo(NONE);
    assertThat(next(3, 2, false)).isEqualTo(NONE);
    settle();
    assertThat(next(3, 2, false)).isEqualTo(RESIZE);
  }

  @Test
  void aContainerThatTwillDoesNotReplaceCostsItTheApplication() {
    assertThat(next(2, 1, false)).isEqualTo(NONE);
    runOutOfPatience();
    assertThat(next(2, 1, false)).isEqualTo(REPLACE);
  }

  @Test
  void waitingForTheSchedulerIsNotBeingStuck() {
    askForTooMany();
    runOutOfPatience();
    assertThat(next(9, 3, true)).isEqualTo(NONE);
  }

  @Test
  void aCountThatWasNeverReachedCanStillBeLowered() {
    askForTooMany();
    next(2, 3, true);
    runOutOfPatience();
    assertThat(next(2, 3, true)).isEqualTo(REPLACE);
  }

  private void askForTooMany() {
    assertThat(next(9, 2, false)).isEqualTo(RESIZE);
    next(9, 3, true);
  }

  private void settle() {
    now += ContainerCountPlanner.SETTLING.toNanos();
  }

  private void runOutOfPatience() {
    now += ContainerCountPlanner.STALL_LIMIT.toNanos() + 1;
  }

  private ContainerCountPlanner.Move next(int requested, int running, boolean queued) {
    ContainerCountPlanner.Move move = headcount.next(attempt, requested, running, queued);
    if (move == RESIZE) {
      headcount.told(requested);
    }
    return move;
  }
}
