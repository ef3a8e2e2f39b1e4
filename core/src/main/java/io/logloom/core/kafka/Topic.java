package io.logloom.core.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import io.logloom.publish.KafkaSecurity;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Administers the log topic. Safe for many threads; no call waits for Kafka longer than seconds.
 */
public final class Topic implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Topic.class);
  private static final Duration TIMEOUT = Duration.ofSeconds(8);
  private static final Duration RETENTION = Duration.ofDays(7);
  private static final int MOST_REPLICAS = 3;
  private static final String RECEIPT_TIME = "LogAppendTime";

  private final Settings settings;
  private final String name;
  private final Admin admin;

  public Topic(Settings settings) {
    this.settings = settings;
    this.name = settings.get(KafkaSettings.TOPIC);
    this.admin =
        Admin.create(
            clientSettings(
                settings,
                Map.of(
                    AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis(),
                    AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis())));
  }

  /** Settings for a Kafka client: ours, then whatever the admin passes through. */
  static Map<String, Object> clientSettings(Settings settings, Map<String, Object> ours) {
    Map<String, Object> all = new HashMap<>(ours);
    all.put(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, settings.get(KafkaSettings.BROKERS));
    all.put(AdminClientConfig.ENABLE_METRICS_PUSH_CONFIG, false);
    all.putAll(
        KafkaSecurity.withLogin(
            settings.withPrefix(KafkaSettings.CLIENT_PREFIX),
            settings.get(KerberosSettings.PRINCIPAL).orElse(""),
            settings.get(KerberosSettings.KEYTAB).map(Path::toString).orElse("")));
    return all;
  }

  /** Creates the topic, or makes sure that the existing one is fit to be the journal. */
  public TopicState createOrCheck() throws IOException {
    if (!get(admin.listTopics().names()).contains(name)) {
      create();
    }
    // A new topic takes a moment to reach every broker.
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    while (true) {
      try {
        check();
        return state();
      } catch (IOException e) {
        if (!(e.getCause() instanceof UnknownTopicOrPartitionException)
            || System.nanoTime() > deadline) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
      }
    }
  }

  public String id() throws IOException {
    return describe().topicId().toString();
  }

  public TopicState state() throws IOException {
    TopicDescription topic = describe();
    return new TopicState(
        topic.topicId().toString(),
        offsets(topic, OffsetSpec.latest()).stream().map(ListOffsetsResultInfo::offset).toList());
  }

  /** When the latest record was received, in epoch milliseconds; negative if there is none. */
  public long latestReceipt() throws IOException {
    return offsets(describe(), OffsetSpec.maxTimestamp()).stream()
        .mapToLong(ListOffsetsResultInfo::timestamp)
        .max()
        .orElse(-1);
  }

  private List<ListOffsetsResultInfo> offsets(TopicDescription topic, OffsetSpec which)
      throws IOException {
    List<TopicPartition> partitions =
        IntStream.range(0, topic.partitions().size())
            .mapToObj(partition -> new TopicPartition(name, partition))
            .toList();
    var found = get(admin.listOffsets(Maps.toMap(partitions, partition -> which)).all());
    return partitions.stream().map(found::get).toList();
  }

  private TopicDescription describe() throws IOException {
    return requireNonNull(get(admin.describeTopics(List.of(name)).allTopicNames()).get(name));
  }

  private void create() throws IOException {
    int replicas = Math.min(MOST_REPLICAS, get(admin.describeCluster().nodes()).size());
    NewTopic topic =
        new NewTopic(name, settings.get(KafkaSettings.PARTITIONS), (short) replicas)
            .configs(
                Map.of(
                    TopicConfig.RETENTION_MS_CONFIG,
                    Long.toString(RETENTION.toMillis()),
                    TopicConfig.CLEANUP_POLICY_CONFIG,
                    TopicConfig.CLEANUP_POLICY_DELETE,
                    TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG,
                    RECEIPT_TIME,
                    // With three replicas, an acknowledged event survives the loss of a broker.
                    TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG,
                    replicas == MOST_REPLICAS ? "2" : "1"));
    try {
      get(admin.createTopics(List.of(topic)).all());
      LOG.info(
          "Created topic {} with {} partitions and {} replicas",
          name,
          topic.numPartitions(),
          replicas);
    } catch (IOException e) {
      // Another master may have been quicker.
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw e;
      }
    }
  }

  /** Throws if the topic is missing, or not fit to be the journal. */
  public void check() throws IOException {
    ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
    Config config = requireNonNull(get(admin.describeConfigs(List.of(topic)).all()).get(topic));
    List<String> mistakes = new ArrayList<>();
    if (config
        .get(TopicConfig.CLEANUP_POLICY_CONFIG)
        .value()
        .contains(TopicConfig.CLEANUP_POLICY_COMPACT)) {
      mistakes.add("it is compacted, which would discard logs: set cleanup.policy=delete");
    }
    if (!config.get(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG).value().equals(RECEIPT_TIME)) {
      mistakes.add(
          "its records lack their time of receipt: set message.timestamp.type=" + RECEIPT_TIME);
    }
    if (!mistakes.isEmpty()) {
      throw new IOException(
          "Topic %s cannot hold logs: %s (with kafka-configs.sh --alter --topic %s --add-config), or name a new topic in %s"
              .formatted(name, String.join("; ", mistakes), name, KafkaSettings.TOPIC.key()));
    }
    long retention = Long.parseLong(config.get(TopicConfig.RETENTION_MS_CONFIG).value());
    if (retention >= 0 && retention < RETENTION.toMillis()) {
      LOG.warn(
          "Topic {} keeps records for {} ms; savers that are down for longer lose events",
          name,
          retention);
    }
  }

  private <T> T get(KafkaFuture<T> answer) throws IOException {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw new IOException(
          "Kafka at %s, asked about topic %s: %s"
              .formatted(
                  settings.get(KafkaSettings.BROKERS),
                  name,
                  Throwables.getRootCause(e).getMessage()),
          e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for Kafka");
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
