package io.logloom.master.cluster.programs;

import static io.logloom.coordination.levels.Threshold.DEBUG;
import static io.logloom.coordination.levels.Threshold.ERROR;
import static io.logloom.coordination.levels.Threshold.TRACE;
import static io.logloom.coordination.levels.Threshold.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.logloom.coordination.TestZooKeeper;
import io.logloom.coordination.levels.Threshold;
import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

final class PreferencesTest {
  @AutoClose private final TestZooKeeper zooKeeper = TestZooKeeper.start();
  private final Preferences preferences = new Preferences(zooKeeper.coordination());

  PreferencesTest() throws Exception {
    preferences.set(Scope.parse("team/app/job"), Map.of("ROOT", TRACE));
    preferences.set(Scope.parse("team"), Map.of("ROOT", ERROR, "db", ERROR, "net", ERROR));
    preferences.set(Scope.parse("team/app"), Map.of("ROOT", WARN, "db", WARN));
  }

  @Test
  void theNarrowestPreferenceWinsForEachLoggerAndNamesMatchWhole() throws IOException {
    assertThat(atLaunch("team/app/job")).isEqualTo(Map.of("ROOT", TRACE, "db", WARN, "net", ERROR));
    assertThat(atLaunch("team/app2/job").values()).containsOnly(ERROR);
    assertThat(atLaunch("team2/app/job")).isEmpty();
  }

  @Test
  void anArgumentWinsOverEveryPreference() throws IOException {
    assertThat(
            atLaunch(
                "team/app/job",
                "--system.log.level=debug",
                "system.log.level.db=DEBUG",
                "system.log.levels=none of ours"))
        .isEqualTo(Map.of("ROOT", DEBUG, "db", DEBUG, "net", ERROR));
  }

  @Test
  void aResetTouchesOnlyItsOwnScope() throws IOException {
    preferences.reset(Scope.parse("team/app"), List.of("db"));
    assertThat(atLaunch("team/app/x")).isEqualTo(Map.of("ROOT", WARN, "db", ERROR, "net", ERROR));

    preferences.reset(Scope.parse("team"), List.of());
    assertThat(preferences.all())
        .extracting(Preferences.Preference::scope)
        .containsExactly("team/app", "team/app/job");
  }

  @Test
  void anUnknownKeyIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LevelKeys.parse("log.level=DEBUG"))
        .withMessageContainingAll("system.log.level.LOGGER", "'log.level'");
  }

  private Map<String, Threshold> atLaunch(String stream, String... arguments) throws IOException {
    return preferences.levelsAtLaunch(StreamId.parse(stream), LevelKeys.among(List.of(arguments)));
  }
}
