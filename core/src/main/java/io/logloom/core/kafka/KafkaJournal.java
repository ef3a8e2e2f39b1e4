package io.logloom.core.kafka;

import static java.util.Objects.requireNonNull;

import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/** The journal, through a Kafka consumer that has no group and never moves by itself. */
public final class KafkaJournal implements Journal {
  private static final Duration TIMEOUT = Duration.ofSeconds(8);

  /** A record is a whole batch, and a poll decompresses all that it returns. */
  private static final int RECORDS_PER_POLL = 32;

  private static final int BYTES_PER_FETCH = 16 << 20;

  private final String topic;
  private final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
  private final Set<TopicPartition> assigned = new HashSet<>();

  /** Partitions whose records in the current poll the listener no longer wants. */
  private final Set<TopicPartition> moved = new HashSet<>();

  /** A broker holds a fetch for {@code brokerWait} if it has nothing, and the next must queue. */
  public KafkaJournal(Settings settings, Duration brokerWait) {
    Map<String, Object> config =
        Topic.clientSettings(
            settings,
            Map.of(
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                RECORDS_PER_POLL,
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
                settings.get(SaverSettings.FETCH_BYTES),
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
                BYTES_PER_FETCH,
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                (int) brokerWait.toMillis(),
                ConsumerConfig.RECEIVE_BUFFER_CONFIG,
                -1));
    // The promises rest on these, so they cannot be overridden.
    config.remove(ConsumerConfig.GROUP_ID_CONFIG);
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    this.topic = settings.get(KafkaSettings.TOPIC);
    this.consumer =
        new KafkaConsumer<>(config, new ByteBufferDeserializer(), new ByteBufferDeserializer());
  }

  @Override
  public void start(int partition, long offset) {
    TopicPartition started = new TopicPartition(topic, partition);
    moved.add(started);
    assigned.add(started);
    consumer.assign(assigned);
    consumer.seek(started, offset);
  }

  @Override
  public void stop(int partition) {
    TopicPartition stopped = new TopicPartition(topic, partition);
    moved.add(stopped);
    if (assigned.remove(stopped)) {
      consumer.assign(assigned);
    }
  }

  @Override
  public void poll(Duration patience, Listener listener) throws IOException {
    moved.clear();
    try {
      try {
        if (assigned.isEmpty()) {
          TimeUnit.MILLISECONDS.sleep(patience.toMillis());
        } else {
          deliver(consumer.poll(patience), listener);
        }
      } catch (OffsetOutOfRangeException e) {
        jump(e.offsetOutOfRangePartitions(), listener);
      }
    } catch (KafkaException e) {
      throw new IOException("Kafka, reading topic %s: %s".formatted(topic, e.getMessage()), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for Kafka");
    }
  }

  private void deliver(ConsumerRecords<ByteBuffer, ByteBuffer> records, Listener listener)
      throws IOException {
    for (TopicPartition partition : records.partitions()) {
      for (ConsumerRecord<ByteBuffer, ByteBuffer> record : records.records(partition)) {
        if (!moved.contains(partition)) {
          ByteBuffer value = record.value() == null ? ByteBuffer.allocate(0) : record.value();
          listener.record(
              new JournalRecord(record.partition(), record.offset(), record.timestamp(), value));
        }
      }
    }
    for (var next : records.nextOffsets().entrySet()) {
      if (!moved.contains(next.getKey())) {
        listener.reached(next.getKey().partition(), next.getValue().offset());
      }
    }
  }

  private void jump(Map<TopicPartition, Long> missing, Listener listener) throws IOException {
    for (var earliest : consumer.beginningOffsets(missing.keySet(), TIMEOUT).entrySet()) {
      TopicPartition partition = earliest.getKey();
      if (!moved.contains(partition)) {
        consumer.seek(partition, earliest.getValue());
        listener.jumped(
            partition.partition(), requireNonNull(missing.get(partition)), earliest.getValue());
      }
    }
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
