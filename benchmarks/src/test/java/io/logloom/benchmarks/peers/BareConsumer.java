package io.logloom.benchmarks.peers;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/**
 * Fetches and unpacks records, and does nothing with them: the least that any saver in Java pays.
 * When there are no more, it prints how many it has had.
 */
public final class BareConsumer {
  private BareConsumer() {}

  /** Takes the brokers and the topic. */
  public static void main(String[] args) {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            args[0],
            "auto.offset.reset",
            "earliest",
            "receive.buffer.bytes",
            -1);
    try (KafkaConsumer<ByteBuffer, ByteBuffer> consumer =
        new KafkaConsumer<>(settings, new ByteBufferDeserializer(), new ByteBufferDeserializer())) {
      consumer.assign(List.of(new TopicPartition(args[1], 0)));
      long records = 0;
      while (true) {
        int fetched = consumer.poll(Duration.ofMillis(500)).count();
        records += fetched;
        if (fetched == 0) {
          System.out.println(records);
        }
      }
    }
  }

  static PeerProcess start(Topic topic) throws IOException {
    return PeerProcess.java(
        System.getProperty("java.class.path"),
        BareConsumer.class.getName(),
        topic.brokers(),
        topic.name());
  }
}
