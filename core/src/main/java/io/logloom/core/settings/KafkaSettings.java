package io.logloom.core.settings;

import io.logloom.record.PartitionKey;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** The topic that programs publish to. */
public final class KafkaSettings {
  /** What follows this prefix goes to Kafka's clients as it is. */
  public static final String CLIENT_PREFIX = "kafka.client.";

  public static final Setting<String> BROKERS =
      new Setting<>(
          "kafka.seed.brokers",
          "127.0.0.1:9092",
          SettingType.servers("host:port,…", ":\\d{1,5}", ""),
          "Kafka brokers to connect to first.");

  public static final Setting<String> TOPIC =
      new Setting<>(
          "log.kafka.topic",
          "logs.user-v2",
          SettingType.matching("up to 249 letters, digits, '.', '_' and '-'", "[\\w.-]{1,249}"),
          "The topic. The master creates it if it is missing.");

  public static final Setting<Integer> PARTITIONS =
      new Setting<>(
          "log.publish.num.partitions",
          "10",
          SettingType.integer(1, 10_000),
          "Partitions of a topic that the master creates.");

  public static final Setting<PartitionKey> PARTITION_KEY =
      new Setting<>(
          "log.publish.partition.key",
          "program",
          SettingType.oneOf(PartitionKey.class),
          "Whether each program, or each application, has its own Kafka key.");

  public static final Setting<Optional<Duration>> TRIM_MARGIN =
      new Setting<>(
          "log.kafka.trim.margin.ms",
          "3600000",
          SettingType.millis(1_000, 604_800_000).optional(),
          "How far behind its slowest consumer [our own topic](../operate/deployment.md#trimming) is trimmed. Empty turns trimming off.");

  public static final Setting<Boolean> OPEN_TOPIC_ALLOWED =
      new Setting<>(
          "log.kafka.open.topic.allowed",
          "false",
          SettingType.flag(),
          "With Kerberos, accepts a topic that Kafka lets anyone read, as behind a firewall.");

  private KafkaSettings() {}

  /** The one by which the master and the savers reach the brokers. */
  public static String protocol(Settings settings) {
    return settings
        .withPrefix(CLIENT_PREFIX)
        .getOrDefault("security.protocol", "PLAINTEXT")
        .toUpperCase(Locale.ROOT);
  }
}
