package io.logloom.benchmarks.appender;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.Ingester;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.it.harness.Product;
import io.logloom.record.Attributes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/** Counts the events that an appender of Logloom's sends to a partition, as a saver would. */
final class EventCounter implements AutoCloseable {
  private final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
  private final Ingester ingester = new Ingester("benchmark", 0, origin -> true);
  private final SeenEvents seen = SeenEvents.of(List.of());
  private final EventBatch batch = new EventBatch();

  EventCounter(String brokers, TopicPartition partition) {
    consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", brokers, "auto.offset.reset", "earliest"),
            new ByteBufferDeserializer(),
            new ByteBufferDeserializer());
    consumer.assign(List.of(partition));
  }

  /** Waits until so many more have arrived or been reported as dropped. Returns the latter. */
  long await(long events) throws IOException, UndecodableRecordException {
    Instant deadline = Instant.now().plus(Product.PATIENCE);
    long arrived = 0;
    long dropped = 0;
    while (arrived + dropped < events && Instant.now().isBefore(deadline)) {
      for (var record : consumer.poll(Duration.ofSeconds(1))) {
        batch.clear();
        ingester.accept(
            new KafkaRecord(0, record.offset(), record.timestamp(), record.value()),
            seen,
            IngestRules.NONE,
            batch);
        arrived += batch.size();
        for (int field = 0; field < batch.fieldKey.size(); field++) {
          if (batch.names.texts().get(batch.fieldKey.get(field)).equals(Attributes.DROPPED)) {
            dropped += Long.parseLong(batch.fieldValue.get(field));
            arrived--;
          }
        }
      }
    }
    assertThat(arrived + dropped).as("events in Kafka, or reported as dropped").isEqualTo(events);
    return dropped;
  }

  @Override
  public void close() {
    consumer.close();
  }
}
