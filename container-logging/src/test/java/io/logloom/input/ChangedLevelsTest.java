package io.logloom.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChangedLevelsTest extends ChangedLevels<String> {
  private final Map<String, String> loggers = new HashMap<>(Map.of(ROOT, "INFO"));

  @Test
  void configuredLevelsReturnAfterSeveralChanges() {
    apply(Map.of(ROOT, "DEBUG", "shop", "TRACE"));
    apply(Map.of(ROOT, "WARN", "shop", "TRACE"));
    assertThat(loggers).isEqualTo(Map.of(ROOT, "WARN", "shop", "TRACE"));

    apply(Map.of());
    assertThat(loggers).isEqualTo(Map.of(ROOT, "INFO"));
  }

  @Test
  void changeOutlastsAReconfigurationWhichShowsAfterwards() {
    apply(Map.of(ROOT, "DEBUG"));
    loggers.put(ROOT, "ERROR");
    apply(Map.of(ROOT, "DEBUG"));
    assertThat(loggers).containsEntry(ROOT, "DEBUG");

    apply(Map.of());
    assertThat(loggers).containsEntry(ROOT, "ERROR");
  }

  @Test
  void resetLeavesWhatTheProgramHasJustSet() {
    apply(Map.of(ROOT, "DEBUG"));
    loggers.put(ROOT, "ERROR");
    apply(Map.of());

    assertThat(loggers).containsEntry(ROOT, "ERROR");
  }

  @Override
  protected String parse(String level) {
    return level;
  }

  @Override
  protected String levelOf(String logger) {
    return loggers.get(logger);
  }

  @Override
  protected void setLevel(String logger, String level) {
    loggers.compute(logger, (name, earlier) -> level);
  }
}
