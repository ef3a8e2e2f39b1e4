package io.logloom.master.cluster.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class HeartbeatMonitorTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final Set<String> BOTH = Set.of("a", "b");

  private long now;
  private final HeartbeatMonitor beats = new HeartbeatMonitor(TIMEOUT, () -> now);

  @Test
  void onlyABeatThatStandsStillIsAHang() {
    assertThat(after(0, Map.of("a", 1L, "b", 1L))).isEmpty();
    assertThat(after(59, Map.of("a", 2L, "b", 1L))).isEmpty();
    assertThat(beats.suspects(BOTH)).containsExactly("b");
    assertThat(after(2, Map.of("a", 3L, "b", 1L))).contains("b");
  }

  @Test
  void aFrozenSaverIsStillCountedAfterItsReportHasGone() {
    after(0, Map.of("a", 1L, "b", 1L));
    after(40, Map.of("a", 2L));

    assertThat(after(21, Map.of("a", 3L))).contains("b");
  }

  @Test
  void aSaverThatNeverBeatHasTimeToStart() {
    after(0, Map.of("a", 1L));

    assertThat(after(61, Map.of("a", 2L))).isEmpty();
    assertThat(after(HeartbeatMonitor.START_ALLOWANCE.toSeconds(), Map.of("a", 3L))).contains("b");
  }

  @Test
  void saversThatAllHangGoOneAtATimeAndEverMoreSlowly() {
    Map<String, Long> still = Map.of("a", 1L, "b", 1L);
    after(0, still);

    assertThat(after(61, still)).isPresent();
    assertThat(after(119, still)).isEmpty();
    assertThat(after(2, still)).isPresent();
    assertThat(beats.timeout()).isEqualTo(TIMEOUT.multipliedBy(4));

    after(HeartbeatMonitor.CALM.toSeconds() + 1, Map.of("a", 2L, "b", 2L));
    assertThat(beats.timeout()).isEqualTo(TIMEOUT);
  }

  private Optional<String> after(long seconds, Map<String, Long> reported) {
    now += Duration.ofSeconds(seconds).toNanos();
    beats.observe(BOTH, reported);
    return beats.findHung(BOTH);
  }
}
