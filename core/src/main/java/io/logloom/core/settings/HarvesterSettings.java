package io.logloom.core.settings;

/** The harvesters, which read the logs that YARN has aggregated. */
public final class HarvesterSettings {
  public static final int MOST_INSTANCES = 20;

  public static final Setting<Integer> INSTANCES =
      new Setting<>(
          "harvester.num.instances",
          "1",
          SettingType.integer(0, MOST_INSTANCES),
          "Harvesters that the master keeps running in the savers' queue, if `yarn.log-aggregation-enable` is true.");

  public static final Setting<Integer> MEMORY_MB =
      new Setting<>(
          "harvester.container.memory.mb",
          "1024",
          SettingType.integer(512, 65_536),
          "The memory of a harvester's container.");

  public static final Setting<Integer> CORES =
      new Setting<>(
          "harvester.container.num.cores",
          "1",
          SettingType.integer(1, 256),
          "The virtual cores of a harvester's container.");

  private HarvesterSettings() {}
}
