package io.logloom.coordination.levels;

import static io.logloom.coordination.levels.Threshold.DEBUG;
import static io.logloom.coordination.levels.Threshold.TRACE;
import static io.logloom.coordination.levels.Threshold.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.logloom.coordination.Quotas;
import io.logloom.coordination.TestZooKeeper;
import io.logloom.record.QuotaLevel;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

final class LevelWatchTest {
  @AutoClose private final TestZooKeeper zooKeeper = TestZooKeeper.start();
  private final DesiredLevels desired = DesiredLevels.ofRun("run");
  private volatile long now;
  private volatile Map<String, String> levels = Map.of();

  LevelWatchTest() throws Exception {}

  @Test
  void aNewContainerStartsWithWhatWasSetAndAResetRestoresTheLaunch() throws IOException {
    set(DEBUG, null);
    try (LevelWatch watch = watch()) {
      assertThat(levels).containsExactly(Map.entry("shop", "DEBUG"));

      desired.update(zooKeeper.coordination(), changes -> changes.without(List.of()));
      awaitLevel(WARN);
    }
  }

  @Test
  void aLevelExpiresWithoutZooKeeperAndChangesArriveOnceItIsBack() throws Exception {
    try (LevelWatch watch = watch()) {
      set(DEBUG, 100L);
      awaitLevel(DEBUG);

      zooKeeper.server().stop();
      now = 100;
      awaitLevel(WARN);

      zooKeeper.server().restart();
      zooKeeper.coordination().client().blockUntilConnected();
      set(TRACE, null);
      awaitLevel(TRACE);
    }
  }

  @Test
  void aProgramLearnsOfItsNamespacesQuotaWhichEndsWithTheDay() throws IOException {
    try (LevelWatch watch =
        new LevelWatch(
            zooKeeper.settings(),
            desired,
            Map.of(),
            () -> Instant.ofEpochMilli(now),
            given -> levels = given)) {
      watch.followQuotaOf("ada");
      watch.start();

      Quotas.Quota used = new Quotas.Quota(1, QuotaLevel.ERROR, 100);
      new Quotas(zooKeeper.coordination()).update(none -> new Quotas.Table(Map.of("ada", used)));
      await().atMost(Duration.ofMinutes(1)).until(() -> "ERROR".equals(levels.get(QuotaLevel.KEY)));

      now = 100;
      await().atMost(Duration.ofMinutes(1)).until(() -> levels.isEmpty());
    }
  }

  private LevelWatch watch() {
    return new LevelWatch(
            zooKeeper.settings(),
            desired,
            Map.of("shop", WARN),
            () -> Instant.ofEpochMilli(now),
            given -> levels = given)
        .start();
  }

  private void set(Threshold level, @Nullable Long until) throws IOException {
    desired.update(
        zooKeeper.coordination(), changes -> changes.with(Map.of("shop", level), until, now));
  }

  private void awaitLevel(Threshold level) {
    await().atMost(Duration.ofMinutes(1)).until(() -> levels.equals(Map.of("shop", level.name())));
  }
}
