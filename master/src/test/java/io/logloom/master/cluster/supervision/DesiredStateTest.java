package io.logloom.master.cluster.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.Member;
import java.util.List;
import org.junit.jupiter.api.Test;

final class DesiredStateTest {
  private static final Member OLD_0 = saver(0, 1);
  private static final Member OLD_1 = saver(1, 1);

  @Test
  void aScaledCountHoldsUntilTheSettingChanges() {
    DesiredState scaled = DesiredState.initially(1).scaledTo(4);

    assertThat(scaled.under(1, 10, false).requested()).isEqualTo(4);
    assertThat(scaled.under(2, 10, false).requested()).isEqualTo(2);
    assertThat(scaled.under(2, 10, false).scaledTo(5).under(2, 10, false).requested()).isEqualTo(5);
  }

  @Test
  void aLoweredMaximumTakesAddedSaversFirst() {
    DesiredState desired = DesiredState.initially(3).withAdded(2);

    assertThat(desired.under(3, 4, true)).isEqualTo(desired.withAdded(1));
    assertThat(desired.under(3, 2, true)).isEqualTo(desired.scaledTo(2));
  }

  @Test
  void addedSaversGoWithScalingByHandOrWithTheFeature() {
    DesiredState desired = DesiredState.initially(1).withAdded(2);

    assertThat(desired.under(1, 10, true).requested()).isEqualTo(3);
    assertThat(desired.under(1, 10, false).requested()).isEqualTo(1);
    assertThat(desired.scaledTo(2).requested()).isEqualTo(2);
  }

  @Test
  void aRestartMovesOnOnlyWhenTheSuccessorIsThere() {
    DesiredState rolling = DesiredState.initially(2).restarting(List.of(OLD_0, OLD_1));

    assertThat(rolling.withoutRestarted(List.of(OLD_0, OLD_1)).nextRestart()).contains(OLD_0);
    assertThat(rolling.withoutRestarted(List.of(OLD_1)).nextRestart()).contains(OLD_0);
    assertThat(rolling.withoutRestarted(List.of(saver(0, 2), OLD_1)).nextRestart()).contains(OLD_1);
    assertThat(rolling.withoutRestarted(List.of(saver(0, 2), saver(1, 2))).nextRestart()).isEmpty();
  }

  @Test
  void aSaverThatIsScaledAwayNeedsNoSuccessor() {
    DesiredState desired = DesiredState.initially(2).restarting(List.of(OLD_1)).scaledTo(1);

    assertThat(desired.withoutRestarted(List.of(OLD_0)).restarts()).isEmpty();
  }

  private static Member saver(int instance, long life) {
    return new Member(instance, null, "host", 1, life);
  }
}
