package io.logloom.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

final class PeriodicTaskTest {
  @Test
  void goesOnAfterFailuresOfEitherKind() throws InterruptedException {
    CountDownLatch rounds = new CountDownLatch(3);
    PeriodicTask.Task failing =
        () -> {
          rounds.countDown();
          if (rounds.getCount() == 2) {
            throw new IOException("down");
          }
          throw new IllegalStateException("wrong");
        };

    try (PeriodicTask task = new PeriodicTask("fail", failing).every(Duration.ofMillis(1))) {
      assertThat(rounds.await(1, TimeUnit.MINUTES)).isTrue();
    }
  }
}
