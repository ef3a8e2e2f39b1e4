package io.logloom.kafka;

import io.logloom.embedded.EmbeddedKafka;
import io.logloom.publish.PublisherSettings;
import io.logloom.record.DecodedEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.awaitility.Awaitility;

/** A topic of one test's own, and what a saver would find in it. */
public record TestTopic(String brokers, String name) {
  /** A topic that does not exist yet. */
  public static TestTopic on(EmbeddedKafka kafka) {
    return new TestTopic(kafka.bootstrapServers(), "logs-" + UUID.randomUUID());
  }

  public TestTopic create(int partitions) throws ExecutionException, InterruptedException {
    return create(partitions, Map.of());
  }

  public TestTopic create(int partitions, Map<String, String> config)
      throws ExecutionException, InterruptedException {
    try (Admin admin = admin()) {
      admin
          .createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(config)))
          .all()
          .get();
    }
    Awaitility.await().until(() -> partitions() == partitions);
    return this;
  }

  public void growTo(int partitions) throws ExecutionException, InterruptedException {
    try (Admin admin = admin()) {
      admin.createPartitions(Map.of(name, NewPartitions.increaseTo(partitions))).all().get();
    }
    Awaitility.await().until(() -> partitions() == partitions);
  }

  /** 0 if the topic does not exist. */
  public int partitions() {
    try (KafkaConsumer<byte[], byte[]> consumer = consumer()) {
      return consumer.partitionsFor(name).size();
    }
  }

  public Map<String, String> settings() {
    return Map.of(PublisherSettings.BROKERS, brokers, PublisherSettings.TOPIC, name);
  }

  /** Everything acknowledged so far. */
  public List<ConsumerRecord<byte[], byte[]>> records() {
    try (KafkaConsumer<byte[], byte[]> consumer = consumer()) {
      List<TopicPartition> all =
          IntStream.range(0, consumer.partitionsFor(name).size())
              .mapToObj(partition -> new TopicPartition(name, partition))
              .toList();
      consumer.assign(all);
      long count = consumer.endOffsets(all).values().stream().mapToLong(end -> end).sum();
      List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
      while (records.size() < count) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
      return records;
    }
  }

  /** The events in the order they first arrived, without resends. */
  public List<DecodedEvent> events() {
    Set<Object> seen = new HashSet<>();
    return records().stream()
        .flatMap(record -> DecodedEvent.allOf(record.value()).stream())
        .filter(event -> seen.add(event.identity()))
        .toList();
  }

  public List<String> messages() {
    return events().stream().map(DecodedEvent::message).toList();
  }

  private Admin admin() {
    return Admin.create(Map.of("bootstrap.servers", brokers));
  }

  private KafkaConsumer<byte[], byte[]> consumer() {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers", brokers,
            "auto.offset.reset", "earliest",
            "allow.auto.create.topics", "false",
            "fetch.max.wait.ms", "10");
    return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }
}
