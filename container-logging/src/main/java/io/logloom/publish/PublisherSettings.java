package io.logloom.publish;

import io.logloom.record.PartitionKey;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where and how to publish. Immutable, and checked when it is made. */
public final class PublisherSettings {
  public static final String MASTERS = "url";
  public static final String TRANSPORT = "transport";
  public static final String COLLECTORS = "collector.urls";
  public static final String BROKERS = "kafka.seed.brokers";

  /** The protocol of the master's Kafka client, which is the default for a publisher's. */
  public static final String BROKERS_PROTOCOL = "kafka.security.protocol";

  public static final String TOPIC = "log.kafka.topic";
  public static final String PARTITION_KEY = "log.publish.partition.key";
  public static final String KAFKA_CLIENT_PREFIX = "kafka.client.";

  /** Only a launcher or code may set it, since a system property shows on the command line. */
  public static final String TOKEN = "token";

  public static final String TOKEN_FILE = "token.file";
  public static final String NAMESPACE = "namespace";
  public static final String APPLICATION = "application";
  public static final String PROGRAM = "program";
  public static final String RUN = "run";
  public static final String INSTANCE = "instance";
  public static final String CALLER_DATA = "caller.data";
  public static final String BUFFER_BYTES = "buffer.bytes";
  public static final String SPOOL_BYTES = "spool.bytes";
  public static final String SPOOL_DIRECTORY = "spool.dir";
  public static final String FLUSH_TIMEOUT = "flush.timeout.ms";

  public static final String PROPERTY_PREFIX = "logloom.";

  private static final long MEBIBYTE = 1 << 20;

  private static volatile Map<String, String> inherited = Collections.emptyMap();

  private static volatile Supplier<String> liveCollectors = () -> "";

  private final Map<String, String> values;
  private final PartitionKey partitionKey;
  private final List<String> masters;
  private final List<String> collectors;
  private final boolean usesCollectors;
  private final boolean callerData;
  private final long bufferBytes;
  private final long spoolBytes;
  private final Duration flushTimeout;

  /** Throws {@link IllegalArgumentException}, naming every value that is not allowed. */
  public PublisherSettings(Map<String, String> values) {
    this.values = Collections.unmodifiableMap(new HashMap<>(values));
    List<String> mistakes = new ArrayList<>();
    long heapShare = Runtime.getRuntime().maxMemory() / 16;
    long defaultBuffer = Math.max(MEBIBYTE, Math.min(32 * MEBIBYTE, heapShare));
    partitionKey =
        isSecond(PARTITION_KEY, "program", "application", mistakes)
            ? PartitionKey.APPLICATION
            : PartitionKey.PROGRAM;
    masters = urls(MASTERS, mistakes);
    collectors = urls(COLLECTORS, mistakes);
    usesCollectors = isSecond(TRANSPORT, "kafka", "collector", mistakes);
    if (usesCollectors && get(MASTERS, get(COLLECTORS, "")).isEmpty()) {
      mistakes.add(String.format("sending to collectors needs %s or %s", MASTERS, COLLECTORS));
    }
    callerData = isSecond(CALLER_DATA, "false", "true", mistakes);
    bufferBytes = number(BUFFER_BYTES, defaultBuffer, MEBIBYTE, mistakes);
    long diskShare = spoolDirectory().toFile().getUsableSpace() / 16;
    long defaultSpool = Math.max(256 * MEBIBYTE, Math.min(1024 * MEBIBYTE, diskShare));
    spoolBytes = number(SPOOL_BYTES, defaultSpool, 0, mistakes);
    flushTimeout = Duration.ofMillis(number(FLUSH_TIMEOUT, 5000, 0, mistakes));
    if (!mistakes.isEmpty()) {
      throw new IllegalArgumentException(String.join("; ", mistakes));
    }
  }

  /** The given values, and for other keys the system properties {@code logloom.<key>}. */
  public static PublisherSettings overSystemProperties(Map<String, String> overrides) {
    Map<String, String> values = under(PROPERTY_PREFIX, SourceDetector.systemProperties());
    if (values.containsKey(TOKEN)) {
      throw new IllegalArgumentException(
          "anyone can read logloom.token on the command line; put the token in a file, and give logloom.token.file");
    }
    values.putAll(inherited);
    values.putAll(overrides);
    if (values.getOrDefault(NAMESPACE, "").trim().isEmpty()) {
      values.put(NAMESPACE, JobNamespace.ofContainer(System.getenv(), Paths.get("")));
    }
    return new PublisherSettings(values);
  }

  /** For the launcher of this JVM's program: sets values that override system properties. */
  public static void inherit(Map<String, String> values) {
    inherited = new HashMap<>(values);
  }

  /** For the launcher: supplies the collectors' current URLs, or an empty string if unknown. */
  public static void findCollectorsWith(Supplier<String> urls) {
    liveCollectors = urls;
  }

  /** The settings that name a stream and an instance. */
  public static Map<String, String> naming(StreamId stream, int instance) {
    Map<String, String> values = new HashMap<>();
    values.put(NAMESPACE, stream.namespace());
    values.put(APPLICATION, stream.application());
    values.put(PROGRAM, stream.program());
    values.put(INSTANCE, Integer.toString(instance));
    return values;
  }

  public String brokers() {
    return get(BROKERS, "127.0.0.1:9092");
  }

  public String topic() {
    return get(TOPIC, "logs.user-v2");
  }

  public PartitionKey partitionKey() {
    return partitionKey;
  }

  /** Settings for Kafka's client, under its own names. */
  public Map<String, String> kafkaClient() {
    return under(KAFKA_CLIENT_PREFIX, values);
  }

  public boolean callerData() {
    return callerData;
  }

  public Duration flushTimeout() {
    return flushTimeout;
  }

  List<String> masters() {
    return masters;
  }

  List<String> collectors() {
    return collectors;
  }

  public boolean usesCollectors() {
    return usesCollectors;
  }

  /** Whether the master has to say where to send. */
  boolean needsMaster() {
    return !masters.isEmpty() && get(usesCollectors ? COLLECTORS : BROKERS, "").isEmpty();
  }

  /**
   * Fills in unset addresses from the master's answer. The master's choice of transport applies
   * only to a sender that has a token and no Kafka login of its own.
   */
  public PublisherSettings completedBy(Map<String, String> answer) throws IOException {
    Map<String, String> complete = new HashMap<>(values);
    for (String key : Arrays.asList(BROKERS, TOPIC, PARTITION_KEY, COLLECTORS, BROKERS_PROTOCOL)) {
      complete.put(key, get(key, answer.getOrDefault(key, "")));
    }
    if (get(TRANSPORT, "").isEmpty()
        && answer.containsKey(TRANSPORT)
        && !KafkaSecurity.isConfigured(this)
        && !SenderToken.of(this, System.getenv()).isEmpty()) {
      if (complete.getOrDefault(COLLECTORS, "").isEmpty()) {
        throw new IOException(CollectorTransport.NONE_KNOWN);
      }
      complete.put(TRANSPORT, answer.get(TRANSPORT));
    }
    return new PublisherSettings(complete);
  }

  /** These settings, with the collectors that the launcher knows of now. */
  PublisherSettings withLiveCollectors() {
    String urls = liveCollectors.get();
    Map<String, String> current = new HashMap<>(values);
    current.put(COLLECTORS, urls);
    return urls.isEmpty() ? this : new PublisherSettings(current);
  }

  /** Where events go. JVMs with the same destination may send each other's spool files. */
  String destination() {
    if (needsMaster()) {
      return masters + " " + get(TOPIC, "");
    }
    // Collectors' addresses change, so use them only if there is nothing else.
    return usesCollectors && get(BROKERS, "").isEmpty()
        ? collectors.toString()
        : brokers() + " " + topic();
  }

  long bufferBytes() {
    return bufferBytes;
  }

  long spoolBytes() {
    return spoolBytes;
  }

  Path spoolDirectory() {
    // Not java.io.tmpdir, which YARN deletes along with the container.
    return Paths.get(get(SPOOL_DIRECTORY, "/tmp"));
  }

  /** A blank value counts as none, so that an unset variable in a template does no harm. */
  String get(String key, String fallback) {
    String value = values.getOrDefault(key, "").trim();
    return value.isEmpty() ? fallback : value;
  }

  private boolean isSecond(String key, String first, String second, List<String> mistakes) {
    String value = get(key, first).toLowerCase(Locale.ROOT);
    if (!value.equals(first) && !value.equals(second)) {
      mistakes.add(String.format("%s must be %s or %s, got '%s'", key, first, second, value));
    }
    return value.equals(second);
  }

  private List<String> urls(String key, List<String> mistakes) {
    List<String> urls = new ArrayList<>();
    for (String url : get(key, "").split("\\s*,\\s*", -1)) {
      if (url.matches("https?://([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?(/[\\w./~-]*)?")) {
        urls.add(url.replaceFirst("/+$", ""));
      } else if (!url.isEmpty()) {
        mistakes.add(String.format("%s must hold URLs like http://host:11015, got '%s'", key, url));
      }
    }
    return Collections.unmodifiableList(urls);
  }

  private long number(String key, long fallback, long least, List<String> mistakes) {
    String value = get(key, String.valueOf(fallback));
    if (value.matches("[0-9]{1,12}") && Long.parseLong(value) >= least) {
      return Long.parseLong(value);
    }
    mistakes.add(
        String.format("%s must be a whole number of at least %d, got '%s'", key, least, value));
    return fallback;
  }

  private static Map<String, String> under(String prefix, Map<String, String> all) {
    Map<String, String> found = new HashMap<>();
    all.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            found.put(key.substring(prefix.length()), value);
          }
        });
    return found;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PublisherSettings && values.equals(((PublisherSettings) other).values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }
}
