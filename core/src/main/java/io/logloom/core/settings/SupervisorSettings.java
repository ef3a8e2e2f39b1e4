package io.logloom.core.settings;

import java.time.Duration;
import java.util.Optional;

/** How the leading master looks after the savers. */
public final class SupervisorSettings {
  public static final Setting<Duration> HANG_TIMEOUT =
      new Setting<>(
          "log.saver.hang.timeout.ms",
          "60000",
          SettingType.millis(10_000, 86_400_000),
          "How long a saver may be silent, while ZooKeeper, Kafka and the store answer, before it is replaced.");

  public static final Setting<Optional<Duration>> AUTOSCALE_LAG =
      Setting.optional(
          "log.saver.autoscale.lag.ms",
          SettingType.millis(1_000, 86_400_000),
          "Savers are added while saving is this far behind. Empty turns that off.");

  private SupervisorSettings() {}
}
