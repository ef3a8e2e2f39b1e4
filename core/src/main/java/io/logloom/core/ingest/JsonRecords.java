package io.logloom.core.ingest;

import io.logloom.core.kafka.KafkaRecord;
import io.logloom.parsers.JsonEventReader;
import io.logloom.parsers.RecordBatcher;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;

/** JSON objects, as senders put them on the topic for Pulse's Kafka mode. */
final class JsonRecords implements ForeignFormat {
  private static final Source UNNAMED =
      Source.anonymous(
          new StreamId(StreamId.DEFAULT_NAMESPACE, Resource.UNNAMED, Resource.UNNAMED));
  private static final byte BYTE_ORDER_MARK = (byte) 0xEF;

  // Not the machine's zone, or savers and readers could disagree.
  private final JsonEventReader reader = new JsonEventReader(ZoneOffset.UTC);

  @Override
  public String name() {
    return "JSON";
  }

  @Override
  public boolean recognises(ByteBuffer value) {
    byte first = value.get(value.position());
    return first == BYTE_ORDER_MARK || "{[ \t\r".indexOf(first) >= 0;
  }

  @Override
  public byte[] toOtlp(KafkaRecord record) {
    // Requests that follow one another are one request, as protocol buffers merge them.
    ByteArrayOutputStream request = new ByteArrayOutputStream();
    RecordBatcher<Source> records =
        new RecordBatcher<>(source -> source, finished -> request.writeBytes(finished.bytes()));
    ByteBuffer value = record.value();
    int from = value.arrayOffset() + value.position();
    reader.all(
        value.array(),
        from,
        from + value.remaining(),
        event -> {
          Source source = event.takeSource(UNNAMED);
          event
              .begin(records.of(source), 0, TimeUnit.MILLISECONDS.toNanos(record.received()))
              .end();
        });
    records.flush();
    return request.toByteArray();
  }
}
