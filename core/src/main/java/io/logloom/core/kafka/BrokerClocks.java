package io.logloom.core.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Reads the brokers' clocks. A broker reveals its time only in a record's timestamp, so this sends
 * an empty record to each leader.
 */
public final class BrokerClocks {
  /** Epoch milliseconds on each broker's clock, less this process's monotonic ones. */
  private final LongSummaryStatistics offsets = new LongSummaryStatistics();

  /** Reads the clocks of these partitions' leaders. */
  BrokerClocks(Topic topic, Collection<Integer> partitions) throws IOException {
    int timeout = (int) Topic.TIMEOUT.toMillis();
    Map<String, Object> config = topic.clientSettings(Map.of());
    config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, timeout);
    config.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, timeout);
    config.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, timeout);
    config.put(ProducerConfig.LINGER_MS_CONFIG, 0);
    config.put(ProducerConfig.ACKS_CONFIG, "1");
    config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false);
    try (Producer<byte[], byte[]> producer =
        new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
      for (int partition : partitions) {
        ProducerRecord<byte[], byte[]> empty =
            new ProducerRecord<>(topic.name(), partition, null, new byte[0]);
        long stamped = topic.get(producer.send(empty)).timestamp();
        offsets.accept(stamped - monotonicMillis());
      }
    } catch (KafkaException e) {
      throw new IOException("Kafka, asked for its time: " + e.getMessage(), e);
    }
  }

  /** The time now on the clock that is furthest ahead, in epoch milliseconds. */
  public long latest() {
    return monotonicMillis() + offsets.getMax();
  }

  /** How long it is until every clock has reached this time. */
  public Duration until(long time) {
    return Duration.ofMillis(Math.max(0, time - monotonicMillis() - offsets.getMin()));
  }

  private static long monotonicMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
