package io.logloom.core.settings;

import io.logloom.core.event.Retention;
import java.time.Duration;
import org.apache.hadoop.fs.permission.FsPermission;

/** The stored files. */
public final class StoreSettings {
  static final SettingType<String> LOCATION =
      SettingType.matching("an absolute path, or a URI such as hdfs://name/path", "(\\w+:)?/[^$]*");

  public static final Setting<String> ROOT =
      new Setting<>(
          "log.collection.root",
          "${hdfs.namespace}/logs",
          LOCATION,
          "Where the logs are stored. A URI may name another HDFS than YARN's.");

  public static final Setting<FsPermission> DIRECTORY_PERMISSIONS =
      new Setting<>(
          "log.pipeline.cdap.dir.permissions",
          "700",
          SettingType.matching("three octal digits, the first 7", "0?7[0-7]{2}")
              .map(StoreSettings::octal),
          "Permissions of the store's directories.");

  public static final Setting<FsPermission> FILE_PERMISSIONS =
      new Setting<>(
          "log.pipeline.cdap.file.permissions",
          "600",
          SettingType.matching("three octal digits, the first 6 or 7", "0?[67][0-7]{2}")
              .map(StoreSettings::octal),
          "Permissions of the store's files.");

  public static final Setting<Duration> SEAL_AGE =
      new Setting<>(
          "log.pipeline.cdap.file.max.lifetime.ms",
          "21600000",
          SettingType.millis(100, Long.MAX_VALUE),
          "Events are sealed at most this long after their receipt, and at midnight UTC.");

  public static final Setting<Long> SEAL_BYTES =
      new Setting<>(
          "log.pipeline.cdap.file.max.size.bytes",
          "104857600",
          SettingType.number(1_024, Long.MAX_VALUE),
          "A partition seals a namespace's events once it has stored this much of them.");

  public static final Setting<Integer> ROW_GROUP_BYTES =
      new Setting<>(
          "log.pipeline.cdap.file.sync.interval.bytes",
          "10485760",
          SettingType.integer(1_024, 128 << 20),
          "The most text in one Parquet row group, before compression.");

  public static final Setting<Integer> RETENTION_DAYS =
      new Setting<>(
          "log.pipeline.cdap.file.retention.duration.days",
          "7",
          SettingType.integer(1, Retention.MAX_DAYS),
          "How long events are kept after their receipt, where no rule says otherwise.");

  public static final Setting<Duration> CLEANUP_INTERVAL =
      new Setting<>(
          "log.pipeline.cdap.file.cleanup.interval.mins",
          "1440",
          SettingType.integer(1, 1_000_000).map(Duration::ofMinutes),
          "How often expired files are removed. Readers stop seeing events as soon as they expire.");

  public static final Setting<Integer> CLEANUP_BATCH_SIZE =
      new Setting<>(
          "log.pipeline.cdap.file.cleanup.batch.size",
          "10000",
          SettingType.integer(1, 100_000),
          "The most files that one commit removes.");

  private StoreSettings() {}

  private static FsPermission octal(String digits) {
    return new FsPermission(Short.parseShort(digits, 8));
  }
}
