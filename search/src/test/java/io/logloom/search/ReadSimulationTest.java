package io.logloom.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.store.testing.Simulation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The store's simulation, with real reads that must see the unsaved events too. */
class ReadSimulationTest {
  @Test
  void readsSeeEachEventOnceWhereverSaversCrashOrPause() {
    assertThat(Simulation.anyFailure(20, true, SearchablePartition::new)).isEmpty();
  }

  @Test
  @Tag("long")
  void theSameHoldsForManyMoreSeeds() {
    assertThat(Simulation.anyFailure(1_000, true, SearchablePartition::new)).isEmpty();
  }
}
