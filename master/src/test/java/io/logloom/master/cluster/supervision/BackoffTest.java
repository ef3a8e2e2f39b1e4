package io.logloom.master.cluster.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class BackoffTest {
  private Duration now = Duration.ZERO;
  private final Backoff backoff = new Backoff(() -> now.toNanos());

  @Test
  void waitsDoubleUpToALimitAndStartAnewAfterACalm() {
    assertThat(Stream.generate(this::secondsToNextAttempt).limit(8))
        .containsExactly(0, 5, 10, 20, 40, 80, 120, 120);

    now = now.plusHours(1);

    assertThat(Stream.generate(this::secondsToNextAttempt).limit(2)).containsExactly(0, 5);
  }

  private int secondsToNextAttempt() {
    int seconds = 0;
    for (; !backoff.tryAttempt(); seconds++) {
      now = now.plusSeconds(1);
    }
    return seconds;
  }
}
