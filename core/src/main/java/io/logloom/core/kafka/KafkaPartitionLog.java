package io.logloom.core.kafka;

import static java.util.Objects.requireNonNull;

import io.logloom.time.Deadline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads a partition with a new consumer, so that no leader epoch of an earlier log is remembered.
 */
final class KafkaPartitionLog extends PartitionLog {
  /** The receipt of a record that Kafka has not stamped. */
  static final long UNSTAMPED = 0;

  private static final Duration POLL_TIMEOUT = Duration.ofMillis(20);

  /** A broker gives one batch of records, however few bytes are asked for. */
  private static final Map<String, Object> ONE_RECORD =
      Map.of(
          ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1,
          ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 1,
          ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 0);

  interface Question<T> {
    T ask(PartitionLog log) throws IOException;
  }

  private final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
  private final TopicPartition partition;

  private KafkaPartitionLog(
      KafkaConsumer<ByteBuffer, ByteBuffer> consumer, String topicId, TopicPartition partition) {
    super(
        topicId,
        requireNonNull(consumer.beginningOffsets(List.of(partition), Topic.TIMEOUT).get(partition)),
        requireNonNull(consumer.endOffsets(List.of(partition), Topic.TIMEOUT).get(partition)));
    this.consumer = consumer;
    this.partition = partition;
  }

  static <T> T inspect(Topic topic, String topicId, int id, Question<T> question)
      throws IOException {
    TopicPartition partition = new TopicPartition(topic.name(), id);
    KafkaConsumer<ByteBuffer, ByteBuffer> consumer = topic.openConsumer(ONE_RECORD);
    try {
      consumer.assign(List.of(partition));
      return question.ask(new KafkaPartitionLog(consumer, topicId, partition));
    } catch (KafkaException e) {
      throw new IOException("Kafka, reading %s: %s".formatted(partition, e.getMessage()), e);
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  @Override
  protected Optional<KafkaRecord> first(long offset, long limit) throws IOException {
    consumer.seek(partition, offset);
    Deadline deadline = Deadline.after(Topic.TIMEOUT);
    while (consumer.position(partition, Topic.TIMEOUT) < limit) {
      var records = consumer.poll(POLL_TIMEOUT).records(partition);
      if (!records.isEmpty()) {
        return Optional.of(KafkaRecord.of(records.get(0), UNSTAMPED))
            .filter(record -> record.offset() < limit);
      }
      if (deadline.hasPassed()) {
        throw new IOException("Kafka does not give offset %d of %s".formatted(offset, partition));
      }
    }
    return Optional.empty();
  }
}
