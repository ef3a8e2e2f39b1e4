package io.logloom.store.owner;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.store.testing.Simulation;
import io.logloom.store.testing.TestPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SimulationTest {
  @Test
  void nothingIsLostOrRepeatedWhereverSaversCrashOrPause() {
    assertThat(Simulation.anyFailure(50, true, TestPartition::new)).isEmpty();
  }

  @Test
  @Tag("slow")
  void theSameHoldsForManyMoreSeeds() {
    assertThat(Simulation.anyFailure(1_000, true, TestPartition::new)).isEmpty();
  }

  @Test
  void withoutTheFenceTheSimulationFails() {
    assertThat(Simulation.anyFailure(1_000, false, TestPartition::new)).isPresent();
  }
}
