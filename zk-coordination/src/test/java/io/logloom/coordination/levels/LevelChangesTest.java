package io.logloom.coordination.levels;

import static io.logloom.coordination.levels.Threshold.DEBUG;
import static io.logloom.coordination.levels.Threshold.TRACE;
import static io.logloom.coordination.levels.Threshold.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.logloom.coordination.levels.LevelChanges.Change;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class LevelChangesTest {
  private final LevelChanges stacked =
      LevelChanges.NONE
          .with(Map.of("shop", WARN), null, 0)
          .with(Map.of("shop", DEBUG), 200L, 0)
          .with(Map.of("shop", TRACE), 100L, 0);

  @Test
  void eachExpiryUncoversTheChangeBeforeIt() {
    assertThat(stacked.at(99).values()).extracting(Change::level).containsExactly(TRACE);
    assertThat(stacked.at(100).values()).extracting(Change::level).containsExactly(DEBUG);
    assertThat(stacked.at(200).values()).extracting(Change::level).containsExactly(WARN);
  }

  @Test
  void whatHasExpiredOrCanNeverShowAgainIsForgotten() {
    assertThat(stacked.with(Map.of("shop", DEBUG), null, 0).changes())
        .containsExactly(new Change("shop", DEBUG, null));
    assertThat(stacked.with(Map.of("db", DEBUG), null, 200).changes())
        .containsExactly(new Change("shop", WARN, null), new Change("db", DEBUG, null));
  }

  @Test
  void aResetRemovesEveryChangeOfItsLoggers() {
    LevelChanges two = stacked.with(Map.of("db", DEBUG), null, 0);

    assertThat(two.without(List.of("shop")).at(0)).containsOnlyKeys("db");
    assertThat(two.without(List.of()).at(0)).isEmpty();
  }

  @Test
  void levelsAreReadInAnyCaseAndBadOnesRefusedWithTheChoices() {
    assertThat(LoggerLevel.parse("debug")).isEqualTo(LoggerLevel.parse("root=DEBUG"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LoggerLevel.parse("shop=LOUD"))
        .withMessageContainingAll("TRACE, DEBUG", "'LOUD'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=DEBUG", "shop.*=DEBUG", "shop.=DEBUG", "my shop=DEBUG", "a=b=DEBUG"})
  void aNameThatWouldMatchNothingIsRefused(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LoggerLevel.parse(text))
        .withMessageContaining("A logger is");
  }
}
