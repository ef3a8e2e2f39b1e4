package io.logloom.core.settings;

import java.time.Duration;
import java.util.Optional;

/** The log savers: their containers, buffers and checkpoints. */
public final class SaverSettings {
  private static final SettingType<Integer> MEGABYTES = SettingType.integer(512, 1 << 20);

  public static final Setting<Integer> INSTANCES =
      new Setting<>(
          "log.saver.num.instances", "1", SettingType.integer(1, 10_000), "How many savers run.");

  public static final Setting<Optional<Integer>> MAX_INSTANCES =
      Setting.optional(
          "log.saver.max.instances",
          SettingType.integer(1, 10_000),
          "The most savers allowed. Empty means the partition count.");

  public static final Setting<Integer> SERVICE_MEMORY_MB =
      new Setting<>(
          "master.service.memory.mb",
          "1024",
          MEGABYTES,
          "The default size of a service's container.");

  public static final Setting<Integer> MEMORY_MB =
      new Setting<>(
          "log.saver.container.memory.mb",
          "${master.service.memory.mb}",
          MEGABYTES,
          "The size of a saver's container.");

  public static final Setting<Integer> CORES =
      new Setting<>(
          "log.saver.container.num.cores",
          "2",
          SettingType.integer(1, 1_024),
          "Virtual cores of a saver's container.");

  public static final Setting<String> QUEUE =
      new Setting<>(
          "master.services.scheduler.queue",
          "",
          SettingType.matching("the name of a YARN queue, or empty", "[\\w.-]*"),
          "The savers' YARN queue. Empty leaves the choice to YARN.");

  public static final Setting<Duration> CHECKPOINT_INTERVAL =
      new Setting<>(
          "log.process.pipeline.checkpoint.interval.ms",
          "10000",
          SettingType.millis(10, 3_600_000),
          "The longest that a saver holds an event before it writes it. Readers do not wait for this.");

  public static final Setting<Long> BUFFER_BYTES =
      new Setting<>(
          "log.process.pipeline.buffer.size",
          "0",
          SettingType.number(0, Long.MAX_VALUE),
          "Bytes of events that a saver holds, over all its partitions. 0 derives it from the heap.");

  public static final Setting<Double> BUFFER_RATIO =
      new Setting<>(
          "log.process.pipeline.auto.buffer.ratio",
          "0.7",
          SettingType.fraction(0.01, 0.9),
          "The share of the heap for buffering and writing, where the buffer size is 0.");

  public static final Setting<Integer> FETCH_BYTES =
      new Setting<>(
          "log.process.pipeline.kafka.fetch.size",
          "1048576",
          SettingType.integer(1_024, 64 << 20),
          "Bytes fetched from one partition at a time.");

  private SaverSettings() {}

  /** The most savers that a topic with this many partitions may have. */
  public static int mostInstances(Settings settings, int partitions) {
    return Math.min(partitions, settings.get(MAX_INSTANCES).orElse(partitions));
  }
}
