package io.logloom.coordination;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.Crashes.Exit;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class CrashesTest {
  @Test
  void theDelayDoublesFromTheSecondCrashUpToALimit() {
    assertThat(IntStream.of(0, 1, 2, 3, 4, 500).mapToLong(n -> exits(n, 1).delay(0, 0).toSeconds()))
        .containsExactly(0L, 0L, 5L, 10L, 20L, 60L);
  }

  @Test
  void aSaverThatWasKilledOrPreemptedComesBackAtOnce() {
    assertThat(exits(5, 137)).isEqualTo(Crashes.NONE);
    assertThat(exits(5, -102)).isEqualTo(Crashes.NONE);
  }

  @Test
  void crashesCountOnlyForTheirInstanceAndForAWhile() {
    Crashes crashes = exits(3, -104);
    long later = Duration.ofMinutes(11).toMillis();

    assertThat(crashes.problems(Role.SAVER, 0))
        .singleElement()
        .asString()
        .contains("Saver 0 crashed 3 times", "container_2", "log.saver.container.memory.mb");
    assertThat(crashes.delay(1, 0)).isZero();
    assertThat(crashes.delay(0, later)).isZero();
    assertThat(crashes.problems(Role.SAVER, later)).isEmpty();
  }

  private static Crashes exits(int count, int status) {
    Crashes crashes = Crashes.NONE;
    for (int life = 0; life < count; life++) {
      crashes = crashes.after(new Exit(0, "container_" + life, status, 0));
    }
    return crashes;
  }
}
