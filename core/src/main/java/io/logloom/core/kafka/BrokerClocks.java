package io.logloom.core.kafka;

import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.Settings;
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

  private BrokerClocks() {}

  /** Reads the clocks of these partitions' leaders. */
  static BrokerClocks read(Settings settings, Topic topic, Collection<Integer> partitions)
      throws IOException {
    int timeout = (int) Topic.TIMEOUT.toMillis();
    Map<String, Object> config = Topic.clientSettings(settings, Map.of());
    config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, timeout);
    config.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, timeout);
    config.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, timeout);
    config.put(ProducerConfig.LINGER_MS_CONFIG, 0);
    config.put(ProducerConfig.ACKS_CONFIG, "1");
    config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false);
    String name = settings.get(KafkaSettings.TOPIC);
    BrokerClocks clocks = new BrokerClocks();
    try (Producer<byte[], byte[]> producer =
        new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
      for (int partition : partitions) {
        long stamped =
            topic
                .get(producer.send(new ProducerRecord<>(name, partition, null, new byte[0])))
                .timestamp();
        clocks.offsets.accept(stamped - monotonicMillis());
      }
    } catch (KafkaException e) {
      throw new IOException("Kafka, asked for its time: " + e.getMessage(), e);
    }
    return clocks;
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
