package io.logloom.master.security.signin;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Ticker;
import org.junit.jupiter.api.Test;

final class FailedLoginLimiterTest {
  private long nanos;

  @Test
  void rightPasswordsDoNotCountAndWrongOnesAreForgotten() {
    Ticker ticker =
        new Ticker() {
          @Override
          public long read() {
            return nanos;
          }
        };
    FailedLoginLimiter guesses = new FailedLoginLimiter(2, ticker);
    guesses.begin("alice");
    guesses.begin("alice").run();
    guesses.begin("alice");

    nanos = FailedLoginLimiter.WINDOW.toNanos() - 1;
    assertThatThrownBy(() -> guesses.begin("alice")).hasMessageContaining("Too many");
    guesses.begin("bob");

    nanos++;
    guesses.begin("alice");
  }
}
