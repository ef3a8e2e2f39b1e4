package io.logloom.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A peer's own topic. It has one partition, which gives the peer its largest batches. */
final class Topic implements AutoCloseable {
  private static final AtomicInteger TOPICS = new AtomicInteger();

  private final TopicPartition partition =
      new TopicPartition("peer-" + TOPICS.incrementAndGet(), 0);
  private final String brokers;
  private final Admin admin;

  Topic(String brokers) throws ExecutionException, InterruptedException {
    this.brokers = brokers;
    this.admin = Admin.create(Map.of("bootstrap.servers", brokers));
    // rsyslog guesses the year of a syslog message, and a broker refuses times in the future.
    Map<String, String> settings = Map.of("message.timestamp.type", "LogAppendTime");
    admin.createTopics(List.of(new NewTopic(name(), 1, (short) 1).configs(settings))).all().get();
  }

  /** Also the name of its reader's consumer group. */
  String name() {
    return partition.topic();
  }

  String brokers() {
    return brokers;
  }

  /** Returns once Kafka has them all. */
  void append(Iterable<byte[]> records, String compression)
      throws ExecutionException, InterruptedException {
    long expected = records();
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            brokers,
            "compression.type",
            compression,
            "compression.zstd.level",
            1,
            "batch.size",
            512 << 10,
            "linger.ms",
            100);
    try (KafkaProducer<byte[], byte[]> producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      for (byte[] record : records) {
        producer.send(new ProducerRecord<>(name(), record));
        expected++;
      }
    }
    assertThat(records()).as("records in %s", name()).isEqualTo(expected);
  }

  long records() throws ExecutionException, InterruptedException {
    return admin
        .listOffsets(Map.of(partition, OffsetSpec.latest()))
        .partitionResult(partition)
        .get()
        .offset();
  }

  boolean isCommitted() throws ExecutionException, InterruptedException {
    OffsetAndMetadata committed =
        admin.listConsumerGroupOffsets(name()).partitionsToOffsetAndMetadata().get().get(partition);
    return committed != null && committed.offset() == records();
  }

  @Override
  public void close() {
    admin.close();
  }
}
