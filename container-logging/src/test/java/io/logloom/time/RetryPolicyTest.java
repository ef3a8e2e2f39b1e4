package io.logloom.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class RetryPolicyTest {
  private final List<Long> pauses = new ArrayList<>();
  private final RetryPolicy policy =
      new RetryPolicy(Duration.ofMillis(100), Duration.ofMillis(500), this::sleep);

  /** The clock overflows during each test, as {@link System#nanoTime} may. */
  private long nanos = Long.MAX_VALUE - 1;

  @Test
  void pausesDoubleUpToTheLongest() {
    assertThat(
            IntStream.of(-1, 0, 1, 2, 3, 4, 65, Integer.MAX_VALUE)
                .mapToObj(failures -> policy.pauseAfter(failures).toMillis()))
        .containsExactly(0L, 0L, 100L, 200L, 400L, 500L, 500L, 500L);
    assertThat(RetryPolicy.fixed(Duration.ofDays(1)).pauseAfter(1_000)).hasDays(1);
  }

  @Test
  void pausesOnlyBetweenAttempts() throws InterruptedException {
    policy.retry(() -> true);
    assertThat(pauses).isEmpty();

    policy.retry(() -> pauses.size() == 4);
    assertThat(pauses).containsExactly(100L, 200L, 400L, 500L);
  }

  @Test
  void givesUpWhenAnAttemptFailsAfterTheDeadline() throws InterruptedException {
    assertThat(policy.retryUntil(inMillis(300), () -> false)).isFalse();
    assertThat(pauses).containsExactly(100L, 200L);
  }

  @Test
  void anAttemptAfterTheDeadlineCanSucceed() throws InterruptedException {
    assertThat(policy.retryUntil(inMillis(0), () -> true)).isTrue();
    assertThat(policy.retryUntil(inMillis(150), () -> pauses.size() == 2)).isTrue();
  }

  @Test
  void anExceptionEndsTheRetries() {
    RetryPolicy.Attempt<IOException> broken =
        () -> {
          throw new IOException("broken");
        };

    assertThatThrownBy(() -> policy.retry(broken)).hasMessage("broken");
    assertThat(pauses).isEmpty();
  }

  @Test
  void anInterruptEndsTheRetries() {
    Thread.currentThread().interrupt();

    assertThatThrownBy(() -> RetryPolicy.fixed(Duration.ofDays(1)).retry(() -> false))
        .isInstanceOf(InterruptedException.class);
  }

  @Test
  void aDeadlineCountsDownToZero() {
    Deadline deadline = inMillis(3);
    assertThat(deadline.hasPassed()).isFalse();

    sleep(2);
    assertThat(deadline.remainingNanos()).isEqualTo(1_000_000);

    sleep(2);
    assertThat(deadline.remainingNanos()).isZero();
    assertThat(deadline.hasPassed()).isTrue();
  }

  private Deadline inMillis(long millis) {
    return Deadline.after(Duration.ofMillis(millis), () -> nanos);
  }

  private void sleep(long millis) {
    pauses.add(millis);
    nanos += TimeUnit.MILLISECONDS.toNanos(millis);
  }
}
