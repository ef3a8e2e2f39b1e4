package io.logloom.master.security.signin;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.testing.FakeTicker;
import org.junit.jupiter.api.Test;

final class FailedLoginLimiterTest {
  @Test
  void rightPasswordsDoNotCountAndWrongOnesAreForgotten() {
    FakeTicker ticker = new FakeTicker();
    FailedLoginLimiter guesses = new FailedLoginLimiter(2, ticker);
    guesses.begin("alice");
    guesses.begin("alice").run();
    guesses.begin("alice");

    ticker.advance(FailedLoginLimiter.WINDOW.minusNanos(1));
    assertThatThrownBy(() -> guesses.begin("alice")).hasMessageContaining("Too many");
    guesses.begin("bob");

    ticker.advance(1);
    guesses.begin("alice");
  }
}
