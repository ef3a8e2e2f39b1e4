package io.logloom.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Shorter runs of {@code bin/chaos}. */
@Tag("slow")
final class ChaosIT {
  @Test
  void everyAcknowledgedEventIsReadOnceThroughFaults() throws Exception {
    List<Fault> faults =
        List.of(
            Fault.RESTART_KAFKA,
            Fault.SAFE_MODE,
            Fault.RESCALE,
            Fault.FREEZE_SAVER,
            Fault.RESCALE,
            Fault.KILL_MASTER,
            Fault.KILL_APPLICATION_MASTER);

    assertThat(Chaos.survive(Optional.empty(), faults, new Random(1))).isPositive();
  }

  @Test
  @Tag("long")
  void everyKindOfFaultIsSurvived() throws Exception {
    assertThat(Chaos.survive(Optional.empty(), List.of(Fault.values()), new Random(1)))
        .isPositive();
  }
}
