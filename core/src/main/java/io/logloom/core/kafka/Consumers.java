package io.logloom.core.kafka;

import io.logloom.core.settings.Settings;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/** Creates Kafka consumers that have no group, and never reset their offsets by themselves. */
final class Consumers {
  private Consumers() {}

  static KafkaConsumer<ByteBuffer, ByteBuffer> open(Settings settings, Map<String, Object> tuning) {
    Map<String, Object> config = Topic.clientSettings(settings, tuning);
    // The promises rest on these, so they cannot be overridden.
    config.remove(ConsumerConfig.GROUP_ID_CONFIG);
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    return new KafkaConsumer<>(config, new ByteBufferDeserializer(), new ByteBufferDeserializer());
  }
}
