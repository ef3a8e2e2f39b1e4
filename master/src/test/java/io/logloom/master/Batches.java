package io.logloom.master;

import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.Ingester;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.core.kafka.KafkaRecord;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Makes batches the way that Kafka's records become them. */
public final class Batches {
  private Batches() {}

  public static EventBatch of(byte[] record, long received) {
    EventBatch batch = new EventBatch();
    try {
      new Ingester("topic", 0, origin -> true)
          .accept(
              new KafkaRecord(0, 0, received, ByteBuffer.wrap(record)),
              SeenEvents.of(List.of()),
              IngestRules.NONE,
              batch);
    } catch (IOException | UndecodableRecordException e) {
      throw new AssertionError(e);
    }
    return batch;
  }
}
