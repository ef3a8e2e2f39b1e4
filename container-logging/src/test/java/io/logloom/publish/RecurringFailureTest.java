package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class RecurringFailureTest {
  private final List<String> reports = new ArrayList<>();
  private long nanos;
  private final RecurringFailure failure = new RecurringFailure(reports::add, () -> nanos);

  @Test
  void isReportedOnceAndLastsFromItsFirstOccurrence() {
    failure.begin("down");
    nanos += 10;
    failure.begin("still down");
    assertThat(failure.hasLasted(Duration.ofNanos(10))).isTrue();
    assertThat(failure.hasLasted(Duration.ofNanos(11))).isFalse();

    failure.end("up");
    failure.end("still up");
    assertThat(failure.hasLasted(Duration.ZERO)).isFalse();
    assertThat(reports).containsExactly("down", "up");
  }
}
