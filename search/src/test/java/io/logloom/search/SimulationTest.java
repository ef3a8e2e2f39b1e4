package io.logloom.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private static final int SEEDS = 1_000;

  @Test
  void nothingIsLostOrRepeatedWhereverSaversCrashOrPause() {
    assertThat(
            IntStream.range(0, SEEDS)
                .parallel()
                .mapToObj(seed -> failureOf(seed, true))
                .flatMap(Optional::stream)
                .findAny())
        .isEmpty();
  }

  @Test
  void withoutTheFenceTheSimulationFails() {
    assertThat(
            IntStream.range(0, SEEDS)
                .mapToObj(seed -> failureOf(seed, false))
                .flatMap(Optional::stream)
                .findFirst())
        .isPresent();
  }

  private static Optional<String> failureOf(int seed, boolean fenced) {
    try {
      new Simulation(seed, fenced).run();
      return Optional.empty();
    } catch (AssertionError | IOException e) {
      return Optional.of("Seed " + seed + ": " + Throwables.getStackTraceAsString(e));
    }
  }
}
