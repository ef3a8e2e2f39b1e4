package io.logloom.input;

import io.logloom.marker.Framework;
import io.logloom.marker.ShippedOutput;
import io.logloom.publish.Input;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.PublisherThreads;
import io.logloom.publish.SharedPublisher;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The part of an appender that is the same in every framework. Thread-safe. */
public final class Shipper<E> {
  /** Turns one of the framework's events into ours, on the thread that logs it. */
  public interface Converter<E> {
    LoggedEvent convert(E event, boolean callerData);
  }

  private static final Map<String, String> KEYS = new HashMap<>();

  static {
    KEYS.put("url", PublisherSettings.MASTERS);
    KEYS.put("transport", PublisherSettings.TRANSPORT);
    KEYS.put("collectors", PublisherSettings.COLLECTORS);
    KEYS.put("tokenFile", PublisherSettings.TOKEN_FILE);
    KEYS.put("brokers", PublisherSettings.BROKERS);
    KEYS.put("topic", PublisherSettings.TOPIC);
    KEYS.put("partitionKey", PublisherSettings.PARTITION_KEY);
    KEYS.put("kafkaClient", PublisherSettings.KAFKA_CLIENT_PREFIX);
    KEYS.put("namespace", PublisherSettings.NAMESPACE);
    KEYS.put("application", PublisherSettings.APPLICATION);
    KEYS.put("program", PublisherSettings.PROGRAM);
    KEYS.put("run", PublisherSettings.RUN);
    KEYS.put("instance", PublisherSettings.INSTANCE);
    KEYS.put("callerData", PublisherSettings.CALLER_DATA);
    KEYS.put("bufferBytes", PublisherSettings.BUFFER_BYTES);
    KEYS.put("spoolBytes", PublisherSettings.SPOOL_BYTES);
    KEYS.put("spoolDir", PublisherSettings.SPOOL_DIRECTORY);
    KEYS.put("flushTimeoutMs", PublisherSettings.FLUSH_TIMEOUT);
  }

  /** What an appender's configuration may set. */
  public static final Set<String> OPTIONS = Collections.unmodifiableSet(KEYS.keySet());

  private final Map<String, String> values = new HashMap<>();
  private final Framework kind;
  private final Converter<E> converter;
  private final AtomicInteger running;
  private final Consumer<String> reportError;
  private volatile @Nullable Started started;

  /**
   * @param running counts the framework's appenders that have started and not stopped
   * @param reportError reports a configuration error through the framework
   */
  public Shipper(
      Framework kind, Converter<E> converter, AtomicInteger running, Consumer<String> reportError) {
    this.kind = kind;
    this.converter = converter;
    this.running = running;
    this.reportError = reportError;
  }

  /** Sets one of the {@link #OPTIONS}, for the next start. */
  public synchronized void set(String option, String value) {
    String key = KEYS.get(option);
    if (key == null) {
      reportError.accept(
          "There is no option '" + option + "'; there are " + new TreeSet<>(OPTIONS));
      return;
    }
    if (!PublisherSettings.KAFKA_CLIENT_PREFIX.equals(key)) {
      values.put(key, value);
      return;
    }
    for (String line : value.trim().split("\\s*\\R\\s*", -1)) {
      String[] parts = line.split("=", 2);
      if (parts.length == 2) {
        values.put(key + parts[0].trim(), parts[1].trim());
      } else {
        // The text is left out because it may be a password.
        reportError.accept("Each line of kafkaClient must hold name=value, but one has no '='");
      }
    }
  }

  /**
   * Returns whether it has started; if not, the error has been reported.
   *
   * @param outputs see {@link Input#outputs}; none unless the appender gets each event of the root
   */
  public synchronized boolean start(Input framework, Supplier<List<ShippedOutput>> outputs) {
    if (started == null) {
      try {
        started = new Started(PublisherSettings.overSystemProperties(values), framework, outputs);
        running.incrementAndGet();
      } catch (IllegalArgumentException e) {
        reportError.accept("Logs will not be sent to Logloom: " + e.getMessage());
      }
    }
    return started != null;
  }

  public void ship(E event) {
    Started current = started;
    if (current != null && !PublisherThreads.isCurrent()) {
      if (!current.announced) {
        // At the first event, since at the start the framework's file appenders may not exist yet.
        current.announced = true;
        SharedPublisher.markers().renewSoon();
      }
      converter.convert(event, current.callerData).addTo(current.publisher, kind);
      current.publisher.flushIfExiting();
    }
  }

  /** Waits a limited time until Kafka has everything, unless other inputs use the publisher. */
  public synchronized void stop() {
    Started ended = started;
    if (ended != null) {
      ended.publisher.detach(ended);
      started = null;
      running.decrementAndGet();
      ended.publisher.release();
    }
  }

  private static final class Started implements Input {
    final SharedPublisher publisher;
    final boolean callerData;
    volatile boolean announced;
    private final Input framework;
    private final Supplier<List<ShippedOutput>> outputs;

    Started(PublisherSettings settings, Input framework, Supplier<List<ShippedOutput>> outputs) {
      this.framework = framework;
      this.outputs = outputs;
      this.callerData = settings.callerData();
      this.publisher = SharedPublisher.acquire(settings);
      publisher.attach(this);
    }

    @Override
    public void setLevels(Map<String, String> levels) {
      framework.setLevels(levels);
    }

    @Override
    public List<ShippedOutput> outputs() {
      return outputs.get();
    }
  }
}
