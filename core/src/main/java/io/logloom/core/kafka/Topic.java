package io.logloom.core.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import io.logloom.publish.KafkaSecurity;
import io.logloom.time.Deadline;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Administers the log topic. Safe for many threads; no call waits for Kafka longer than seconds.
 */
public final class Topic implements Closeable {
  static final Duration TIMEOUT = Duration.ofSeconds(8);

  private static final Logger LOG = LoggerFactory.getLogger(Topic.class);

  private static final Duration RETENTION = Duration.ofDays(7);

  /** How long a leader is waited for that did not answer last time. */
  private static final Duration SILENT_TIMEOUT = Duration.ofMillis(100);

  private static final String RECEIPT_TIME = "LogAppendTime";

  /** Answers that are on their way. */
  interface Offsets {
    /** By partition, without those for which no leader has answered. */
    Map<Integer, ListOffsetsResultInfo> await() throws IOException;
  }

  private final Settings settings;
  private final String name;
  private final Admin admin;
  private final PositionChecker checker;

  /** Partitions that have a leader, whose last request has timed out all the same. */
  private final Set<Integer> silent = ConcurrentHashMap.newKeySet();

  private volatile Uuid lastId = Uuid.ZERO_UUID;
  private volatile boolean describesById = true;

  public Topic(Settings settings) {
    this.settings = settings;
    this.name = settings.get(KafkaSettings.TOPIC);
    this.admin =
        Admin.create(
            clientSettings(
                Map.of(
                    AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis(),
                    AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis())));
    this.checker = new PositionChecker(this);
  }

  /** Settings for a Kafka client: ours, then whatever the admin passes through. */
  Map<String, Object> clientSettings(Map<String, Object> ours) {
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

  /** A consumer that has no group, and never resets its offsets by itself. */
  KafkaConsumer<ByteBuffer, ByteBuffer> openConsumer(Map<String, Object> tuning) {
    Map<String, Object> config = clientSettings(tuning);
    // Reading each event once depends on these, so they cannot be overridden.
    config.remove(ConsumerConfig.GROUP_ID_CONFIG);
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    return new KafkaConsumer<>(config, new ByteBufferDeserializer(), new ByteBufferDeserializer());
  }

  /** Creates the topic, or makes sure that the existing one is fit to hold logs. */
  public TopicState createOrCheck() throws IOException {
    return awaitFit(createIfMissing());
  }

  /** True only if this very call has created it. */
  public boolean createIfMissing() throws IOException {
    return !get(admin.listTopics().names()).contains(name) && create();
  }

  /** Throws if the topic is not fit to hold logs. A new one's leaders are waited for. */
  public TopicState awaitFit(boolean created) throws IOException {
    // A new topic takes a moment to reach every broker.
    Deadline deadline = Deadline.after(TIMEOUT);
    while (true) {
      try {
        check();
        TopicState state = state();
        if (!created || state.unavailable().isEmpty() || deadline.hasPassed()) {
          warnOfShortRetention();
          return state;
        }
      } catch (IOException e) {
        if (!(e.getCause() instanceof UnknownTopicOrPartitionException) || deadline.hasPassed()) {
          throw e;
        }
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
    }
  }

  /** A partition without a leader is no failure; the state names it. */
  public TopicState state() throws IOException {
    TopicDescription topic = describe();
    return stateOf(topic, ask(topic, partition -> OffsetSpec.latest()).await());
  }

  /**
   * When the available partitions' latest record was received, in epoch milliseconds; negative if
   * there is none.
   */
  public long latestReceipt(TopicState state) throws IOException {
    long latest = -1;
    for (int partition = 0; partition < state.partitions(); partition++) {
      if (state.endOffsets().get(partition) > 0) {
        long received =
            KafkaPartitionLog.inspect(
                    this, state.id(), partition, log -> log.lastBefore(Long.MAX_VALUE))
                .map(KafkaRecord::received)
                .orElse(-1L);
        boolean stamped = received != KafkaPartitionLog.UNSTAMPED;
        latest = Math.max(latest, stamped ? received : System.currentTimeMillis());
      }
    }
    return latest;
  }

  /** Reads the clock of every broker that leads a partition. */
  public BrokerClocks clocks() throws IOException {
    Map<Node, Integer> oneEach = new HashMap<>();
    for (TopicPartitionInfo partition : describe().partitions()) {
      if (hasLeader(partition) && !silent.contains(partition.partition())) {
        oneEach.putIfAbsent(partition.leader(), partition.partition());
      }
    }
    if (oneEach.isEmpty()) {
      throw new IOException("Kafka has no leader for any partition of topic " + name);
    }
    return new BrokerClocks(this, oneEach.values());
  }

  public Replication replication() throws IOException {
    Config config = config();
    return new Replication(
        brokers(),
        describe().partitions().stream().mapToInt(part -> part.replicas().size()).min().orElse(0),
        Integer.parseInt(config.get(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG).value()),
        Boolean.parseBoolean(
            config.get(TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG).value()));
  }

  public String name() {
    return name;
  }

  public TopicIdentity identity() throws IOException {
    return new TopicIdentity(
        get(admin.describeCluster().clusterId()), name, describe().topicId().toString());
  }

  Admin admin() {
    return admin;
  }

  PositionChecker checker() {
    return checker;
  }

  static TopicState stateOf(TopicDescription topic, Map<Integer, ListOffsetsResultInfo> ends) {
    return new TopicState(
        topic.topicId().toString(),
        IntStream.range(0, topic.partitions().size())
            .mapToObj(ends::get)
            .map(end -> end == null ? TopicState.UNAVAILABLE : end.offset())
            .toList());
  }

  /**
   * Asks each leader for the offset that {@code which} gives for its partition, if it gives one.
   */
  Offsets ask(TopicDescription topic, IntFunction<@Nullable OffsetSpec> which) {
    Map<TopicPartition, OffsetSpec> questions = new HashMap<>();
    for (TopicPartitionInfo partition : topic.partitions()) {
      OffsetSpec question = which.apply(partition.partition());
      if (question != null && hasLeader(partition)) {
        questions.put(new TopicPartition(name, partition.partition()), question);
      }
    }
    ListOffsetsResult result = admin.listOffsets(questions);
    long askedAt = System.nanoTime();
    return () -> {
      Map<Integer, ListOffsetsResultInfo> answers = new HashMap<>();
      for (TopicPartition partition : questions.keySet()) {
        int id = partition.partition();
        answerOf(id, result.partitionResult(partition), askedAt)
            .ifPresent(answer -> answers.put(id, answer));
      }
      return answers;
    };
  }

  /** A leader that has gone silent is waited for once, so that it does not slow all the others. */
  private <T> Optional<T> answerOf(int partition, KafkaFuture<T> answer, long askedAt)
      throws IOException {
    Duration timeout = silent.contains(partition) ? SILENT_TIMEOUT : TIMEOUT;
    KafkaFuture<T> noted =
        answer.whenComplete(
            (value, failure) -> {
              if (failure == null) {
                silent.remove(partition);
              }
            });
    try {
      return Optional.of(
          noted.get(askedAt + timeout.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS));
    } catch (ExecutionException | TimeoutException e) {
      if (e instanceof ExecutionException && !(e.getCause() instanceof RetriableException)) {
        throw failure(e);
      }
      silent.add(partition);
      return Optional.empty();
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static boolean hasLeader(TopicPartitionInfo partition) {
    return partition.leader() != null && !partition.leader().isEmpty();
  }

  private int brokers() throws IOException {
    return get(admin.describeCluster().nodes()).size();
  }

  ConfigResource resource() {
    return new ConfigResource(ConfigResource.Type.TOPIC, name);
  }

  Config config() throws IOException {
    return requireNonNull(get(admin.describeConfigs(List.of(resource())).all()).get(resource()));
  }

  /** Negative if records are kept for good. */
  Duration retention() throws IOException {
    return Duration.ofMillis(Long.parseLong(config().get(TopicConfig.RETENTION_MS_CONFIG).value()));
  }

  /** By id if it can, which takes one request. By name, Kafka's client sends two. */
  TopicDescription describe() throws IOException {
    Uuid id = lastId;
    if (describesById && !id.equals(Uuid.ZERO_UUID)) {
      try {
        return requireNonNull(
            get(admin.describeTopics(TopicCollection.ofTopicIds(List.of(id))).allTopicIds())
                .get(id));
      } catch (IOException e) {
        if (e instanceof InterruptedIOException
            || e.getCause() instanceof org.apache.kafka.common.errors.TimeoutException) {
          throw e;
        }
        // Either the topic with this id has been deleted, or the broker is older than Kafka 3.1.
        describesById = !(e.getCause() instanceof UnsupportedVersionException);
      }
    }
    TopicDescription topic =
        requireNonNull(get(admin.describeTopics(List.of(name)).allTopicNames()).get(name));
    lastId = topic.topicId();
    return topic;
  }

  private boolean create() throws IOException {
    Replication advised = Replication.advisedFor(brokers());
    int replicas = advised.replicas();
    int partitions = settings.get(KafkaSettings.PARTITIONS);
    Map<String, String> config =
        Map.of(
            TopicConfig.RETENTION_MS_CONFIG,
            Long.toString(RETENTION.toMillis()),
            TopicConfig.SEGMENT_MS_CONFIG,
            TopicTrimmer.SEGMENT_MILLIS,
            TopicConfig.CLEANUP_POLICY_CONFIG,
            TopicConfig.CLEANUP_POLICY_DELETE,
            TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG,
            RECEIPT_TIME,
            TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG,
            Integer.toString(advised.minInSync()),
            TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG,
            "false");
    NewTopic topic = new NewTopic(name, partitions, (short) replicas).configs(config);
    try {
      get(admin.createTopics(List.of(topic)).all());
      LOG.info("Created topic {} with {} partitions and {} replicas", name, partitions, replicas);
      return true;
    } catch (IOException e) {
      // Another master may have been quicker.
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw e;
      }
      return false;
    }
  }

  /** Throws if the topic is missing, or not fit to hold logs. */
  public void check() throws IOException {
    Config config = config();
    List<String> mistakes = new ArrayList<>();
    String cleanup = config.get(TopicConfig.CLEANUP_POLICY_CONFIG).value();
    if (cleanup.contains(TopicConfig.CLEANUP_POLICY_COMPACT)) {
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
  }

  private void warnOfShortRetention() throws IOException {
    long retention = retention().toMillis();
    if (retention >= 0 && retention < RETENTION.toMillis()) {
      LOG.warn(
          "Topic {} keeps records for {} ms; savers that are down for longer lose events",
          name,
          retention);
    }
  }

  <T> T get(Future<T> answer) throws IOException {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw failure(e);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private IOException failure(Exception wrapper) {
    return new IOException(
        "Kafka at %s, asked about topic %s: %s"
            .formatted(
                settings.get(KafkaSettings.BROKERS),
                name,
                Throwables.getRootCause(wrapper).getMessage()),
        wrapper.getCause());
  }

  static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("Interrupted while waiting for Kafka");
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
