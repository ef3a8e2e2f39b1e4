package io.logloom.logback;

import static ch.qos.logback.classic.Level.DEBUG;
import static ch.qos.logback.classic.Level.ERROR;
import static ch.qos.logback.classic.Level.INFO;
import static ch.qos.logback.classic.Level.OFF;
import static ch.qos.logback.classic.Level.TRACE;
import static ch.qos.logback.classic.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.MarkerFilter;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.MarkerFactory;

final class LevelOverridesTest {
  private final LoggerContext loggers = new LoggerContext();
  private boolean ownThread = true;
  private final LevelOverrides overrides = new LevelOverrides(loggers, () -> ownThread);

  @BeforeEach
  void configure() {
    loggers.getLogger("ROOT").setLevel(INFO);
    loggers.getLogger("shop.noisy").setLevel(ERROR);
  }

  @Test
  void theNearestLevelWinsWhetherOverriddenOrConfigured() {
    overrides.set(Map.of("ROOT", "WARN", "shop", "DEBUG", "shop.Cart", "OFF", "db", "FATAL"));

    assertThat(lowest("shopping")).isEqualTo(WARN);
    assertThat(lowest("shop.Till")).isEqualTo(DEBUG);
    assertThat(lowest("shop.Cart$Item")).isEqualTo(OFF);
    assertThat(lowest("shop.noisy.Pool")).isEqualTo(ERROR);
    assertThat(lowest("db")).isEqualTo(ERROR);
  }

  @Test
  void removingOverridesRestoresTheConfigurationAndLeavesNoFilter() {
    overrides.set(Map.of("ROOT", "TRACE", "shop.noisy", "DEBUG"));
    assertThat(lowest("shop.noisy")).isEqualTo(DEBUG);

    overrides.set(Map.of("ROOT", "TRACE"));
    assertThat(lowest("shop.noisy")).isEqualTo(ERROR);
    assertThat(lowest("shop")).isEqualTo(TRACE);

    overrides.set(Map.of());
    assertThat(lowest("shop")).isEqualTo(INFO);
    assertThat(loggers.getTurboFilterList()).isEmpty();
  }

  @Test
  void overridesOutlastAReconfigurationWhichThenShowsThrough() {
    overrides.set(Map.of("shop", "TRACE"));
    assertThat(lowest("shop.noisy")).isEqualTo(ERROR);

    loggers.reset();
    loggers.getLogger("shop").setLevel(WARN);
    assertThat(lowest("shop.noisy")).isEqualTo(TRACE);

    overrides.set(Map.of());
    assertThat(lowest("shop.noisy")).isEqualTo(WARN);
  }

  @Test
  void theProgramsOwnFiltersStillHaveTheirSay() {
    overrides.set(Map.of("ROOT", "DEBUG"));
    MarkerFilter secrets = new MarkerFilter();
    secrets.setMarker("secret");
    secrets.setOnMatch("DENY");
    secrets.start();
    loggers.addTurboFilter(secrets);

    assertThat(loggers.getLogger("shop").isInfoEnabled(MarkerFactory.getMarker("secret")))
        .isFalse();
    assertThat(loggers.getLogger("shop").isDebugEnabled(MarkerFactory.getMarker("secret")))
        .isFalse();
  }

  @Test
  void otherThreadsAreLeftAlone() {
    overrides.set(Map.of("ROOT", "DEBUG"));
    ownThread = false;

    assertThat(lowest("shop")).isEqualTo(INFO);
  }

  private Level lowest(String logger) {
    return Stream.of(TRACE, DEBUG, INFO, WARN, ERROR)
        .filter(loggers.getLogger(logger)::isEnabledFor)
        .findFirst()
        .orElse(OFF);
  }
}
