package io.logloom.master.cluster.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.Assignment;
import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Member;
import io.logloom.core.kafka.TopicState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class LagScalerTest {
  private static final Duration PERIOD = Duration.ofMinutes(10);

  private long now;
  private int savers = 1;
  private final LagScaler scaler = new LagScaler(PERIOD, () -> now);

  @Test
  void aLargeBacklogThatIsYoungIsNoLag() {
    assertThat(next(1_000_000, 0, true)).isZero();
    assertThat(next(2_000_000, 1_000_000, true)).isZero();
  }

  @Test
  void aRecordThatWaitsAWholePeriodAddsASaver() {
    next(100, 0, true);

    assertThat(scaler.wantsSample()).isFalse();
    assertThat(next(200, 99, true)).isEqualTo(1);
  }

  @Test
  void anOutageAddsNoneAndNeitherDoesThePeriodAfterIt() {
    next(100, 0, true);

    assertThat(next(200, 0, false)).isZero();
    assertThat(next(300, 0, true)).isZero();
  }

  @Test
  void aPartitionThatHasASaverToItselfAddsNoneAndFreesNone() {
    savers = 2;

    assertThat(IntStream.range(1, 10).map(step -> next(100L * step, 0, true))).containsOnly(0);
  }

  @Test
  void oneSaverGoesAfterEachLongCalm() {
    assertThat(IntStream.range(0, 7).map(step -> next(100, 100, true)))
        .containsExactly(0, 0, 0, -1, 0, 0, -1);
  }

  /** Of two partitions, only the first has records. */
  private int next(long end, long saved, boolean healthy) {
    now += PERIOD.toNanos();
    assertThat(scaler.wantsSample()).isTrue();
    List<Member> members =
        IntStream.range(0, savers).mapToObj(id -> new Member(id, null, "host", 1, 1)).toList();
    return scaler.decide(
        new LagScaler.Sample(
            new TopicState("topic", List.of(end, 0L)),
            Map.of(0, new Checkpoint(1, "topic", saved, null)),
            Assignment.NONE.rebalanced(members, 2),
            healthy));
  }
}
