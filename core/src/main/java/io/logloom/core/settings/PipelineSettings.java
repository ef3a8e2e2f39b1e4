package io.logloom.core.settings;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Custom pipelines. The master hands each pipeline its values, so no saver restarts for them. */
public final class PipelineSettings {
  /** The name of the pipeline that fills the store, which no file may take. */
  public static final String BUILT_IN = "cdap";

  private static final String PROPERTY_PREFIX = "log.pipeline.";

  public static final Setting<Path> CONFIG_DIR =
      new Setting<>(
          "log.process.pipeline.config.dir",
          "/opt/cdap/master/ext/logging/config",
          SettingType.path(),
          "The master's directory of Logback files, each of which is a pipeline.");

  public static final Setting<List<Path>> LIB_DIRS =
      new Setting<>(
          "log.process.pipeline.lib.dir",
          "/opt/cdap/master/ext/logging/lib",
          SettingType.matching("directories separated by commas, or empty", ".*")
              .map(PipelineSettings::paths),
          "The master's directories of jars for the pipelines' appenders.");

  public static final Setting<Duration> EVENT_DELAY =
      new Setting<>(
          "log.process.pipeline.event.delay.ms",
          "2000",
          SettingType.millis(0, 3_600_000),
          "How long a custom pipeline holds an event, to sort it among the others.");

  public static final Setting<Integer> LOGGER_CACHE_SIZE =
      new Setting<>(
          "log.process.pipeline.logger.cache.size",
          "1000",
          SettingType.integer(0, 1_000_000),
          "For how many loggers a custom pipeline remembers the level and the appenders.");

  public static final Setting<Duration> LOGGER_CACHE_EXPIRATION =
      new Setting<>(
          "log.process.pipeline.logger.cache.expiration.ms",
          "300000",
          SettingType.millis(0, Long.MAX_VALUE),
          "How long it remembers them.");

  /** What a pipeline's file may set for itself. */
  public static final List<Setting<?>> OVERRIDABLE =
      List.of(
          SaverSettings.BUFFER_BYTES,
          SaverSettings.CHECKPOINT_INTERVAL,
          SaverSettings.FETCH_BYTES,
          EVENT_DELAY,
          LOGGER_CACHE_SIZE,
          LOGGER_CACHE_EXPIRATION);

  private PipelineSettings() {}

  /** The start of the site keys that become variables in this pipeline's file. */
  public static String propertyPrefix(String pipeline) {
    return PROPERTY_PREFIX + pipeline + ".";
  }

  static boolean isProperty(String key) {
    return key.startsWith(PROPERTY_PREFIX) && !key.startsWith(propertyPrefix(BUILT_IN));
  }

  private static List<Path> paths(String text) {
    return Splitter.on(',')
        .trimResults()
        .omitEmptyStrings()
        .splitToStream(text)
        .map(Path::of)
        .toList();
  }
}
