package io.logloom.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

final class BackgroundCallTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);

  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();

  @Test
  void aLateCallKeepsRunning() throws Exception {
    BackgroundCall<String> call = BackgroundCall.start("late", answers::take);
    assertThatThrownBy(() -> call.get(Duration.ZERO)).isInstanceOf(TimeoutException.class);
    assertThat(call.endsWithin(Duration.ZERO)).isFalse();

    answers.add("answer");

    assertThat(call.endsWithin(AMPLE)).isTrue();
    assertThat(call.get(Duration.ZERO)).isEqualTo("answer");
  }

  @Test
  void anInterruptedCallStillGivesItsFailure() {
    BackgroundCall<String> call = BackgroundCall.start("interrupted", answers::take);

    call.interrupt();

    assertThatThrownBy(() -> call.get(AMPLE))
        .isInstanceOf(ExecutionException.class)
        .hasCauseInstanceOf(InterruptedException.class);
  }

  @Test
  void doesNotKeepTheJvmAlive() throws Exception {
    assertThat(BackgroundCall.start("daemon", () -> Thread.currentThread().isDaemon()).get(AMPLE))
        .isTrue();
  }
}
