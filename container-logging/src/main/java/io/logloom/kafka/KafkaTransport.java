package io.logloom.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.publish.KafkaSecurity;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.Transport;
import io.logloom.record.RecordEncoder;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends records straight to Kafka's brokers. */
public final class KafkaTransport implements Transport {
  private final PublisherSettings settings;
  private final Map<String, String> client;
  private final int partitions;
  private final Producer<byte[], byte[]> producer;

  /** Connects, and throws unless the topic exists. Each record is sent at once. */
  public KafkaTransport(PublisherSettings settings) throws IOException {
    this(settings, false);
  }

  /**
   * @param gathers whether records wait for {@link #flush}, to be compressed together. Only full
   *     records may wait together, or Kafka's client could not split a batch that is refused.
   */
  public KafkaTransport(PublisherSettings settings, boolean gathers) throws IOException {
    this.settings = settings;
    this.client = KafkaSecurity.of(settings);
    try {
      partitions = countPartitions();
      producer =
          new KafkaProducer<>(
              producerSettings(gathers), new ByteArraySerializer(), new ByteArraySerializer());
    } catch (KafkaException | ExecutionException e) {
      throw explain(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while connecting to Kafka");
    }
  }

  @Override
  public int route(StreamId stream, String container, int earlierPartition) {
    boolean exists = earlierPartition >= 0 && earlierPartition < partitions;
    return exists
        ? earlierPartition
        : settings.partitionKey().partition(stream, container, partitions);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the same outcome.
  public CompletableFuture<Void> send(StreamId stream, int partition, byte[] record) {
    byte[] key = settings.partitionKey().of(stream).getBytes(UTF_8);
    CompletableFuture<Void> sent = new CompletableFuture<>();
    try {
      producer.send(
          new ProducerRecord<>(settings.topic(), partition, key, record),
          (metadata, failure) -> {
            if (failure == null) {
              sent.complete(null);
            } else {
              sent.completeExceptionally(explain(failure));
            }
          });
    } catch (KafkaException e) {
      sent.completeExceptionally(explain(e));
    }
    return sent;
  }

  @Override
  public void flush() throws InterruptedException {
    try {
      producer.flush();
    } catch (InterruptException e) {
      throw new InterruptedException("Interrupted while waiting for Kafka");
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  /** Uses the admin client, since a producer's request would create a missing topic. */
  private int countPartitions() throws ExecutionException, InterruptedException {
    Map<String, Object> config = commonSettings();
    config.putIfAbsent("default.api.timeout.ms", config.get("request.timeout.ms"));
    Admin admin = Admin.create(config);
    try {
      return admin
          .describeTopics(Collections.singleton(settings.topic()))
          .allTopicNames()
          .get()
          .values()
          .stream()
          .mapToInt(topic -> topic.partitions().size())
          .sum();
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private Map<String, Object> commonSettings() {
    Map<String, Object> config = new HashMap<>();
    config.put("bootstrap.servers", settings.brokers());
    config.put("client.id", "logloom-" + UUID.randomUUID());
    config.put("request.timeout.ms", "15000");
    config.put("enable.metrics.push", "false");
    config.putAll(client);
    return config;
  }

  private Map<String, Object> producerSettings(boolean gathers) {
    Map<String, Object> config = commonSettings();
    config.putIfAbsent("acks", "all");
    config.putIfAbsent("compression.type", "zstd");
    config.putIfAbsent("compression.zstd.level", "1");
    config.putIfAbsent("linger.ms", gathers ? 100 : 0);
    // Kafka's client splits a refused batch into pieces of this size, which hold one record each.
    // So a refused record does not fail the others.
    config.putIfAbsent("batch.size", gathers ? 2 * RecordEncoder.FULL_BYTES : 0);
    return config;
  }

  private IOException explain(Exception failure) {
    Throwable cause = failure;
    while (cause.getCause() != null && !(cause instanceof TimeoutException)) {
      cause = cause.getCause();
    }
    String subject =
        String.format("Cannot send to topic %s at %s: ", settings.topic(), settings.brokers());
    if (cause instanceof RecordTooLargeException || cause instanceof RecordBatchTooLargeException) {
      return new RefusedException(subject + "it must accept records of 1 MiB", failure);
    }
    if (cause instanceof UnknownTopicOrPartitionException) {
      return new IOException(subject + "it does not exist; Logloom's master creates it", failure);
    }
    if (cause instanceof TimeoutException) {
      return new IOException(subject + "Kafka did not answer in time", failure);
    }
    return new IOException(subject + cause, failure);
  }
}
