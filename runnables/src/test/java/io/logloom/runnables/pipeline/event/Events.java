package io.logloom.runnables.pipeline.event;

import ch.qos.logback.classic.spi.LoggerContextVO;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.Ingester;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Makes events the way a pipeline gets them. */
public final class Events {
  private Events() {}

  public static StoredEvent of(Source source, long millis, Consumer<RecordEncoder> content) {
    RecordEncoder encoder = new RecordEncoder(source);
    content.accept(encoder.begin(0, millis * 1_000_000, Level.FATAL, "a.Logger"));
    encoder.end();
    EventBatch batch = new EventBatch();
    try {
      new Ingester("topic", 0, origin -> true)
          .accept(
              new KafkaRecord(0, 0, millis, ByteBuffer.wrap(encoder.finish())),
              SeenEvents.of(List.of()),
              IngestRules.NONE,
              batch);
    } catch (IOException | UndecodableRecordException e) {
      throw new AssertionError(e);
    }
    return new StoredEvent(batch, 0, new LoggerContextVO("test", Map.of(), 0));
  }
}
