package io.logloom.master.api.health;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ServerVersionsTest {
  @ParameterizedTest
  @CsvSource({
    "3.1.1.7.1.7.0-551, false, Hadoop 3.1.1.7.1.7.0",
    "3.10.0,            false, Hadoop 3.10.0",
    "3.0.0-cdh6.3.2,    true,  Hadoop 3.0.0 is older than 3.1.1",
    "unknown,           false, Hadoop does not tell (its answer has no version)"
  })
  void onlyAServerThatSaysItIsOlderIsRefused(String answer, boolean tooOld, String text) {
    assertThat(ServerVersions.judge("Hadoop", () -> answer, "3.1.1"))
        .isEqualTo(new ServerVersions.Verdict(text, tooOld));
  }
}
