package io.logloom.core.ingest;

import com.google.common.cache.CacheBuilder;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.parsers.cdap.CdapContext;
import io.logloom.parsers.cdap.CdapEvent;
import io.logloom.parsers.cdap.CdapReader;
import io.logloom.record.RecordEncoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;

/** The records of CDAP's appender: one Avro event each, with no header. */
final class CdapRecords implements ForeignFormat {
  private static final int KEPT_ENCODERS = 32;

  /** An encoder keeps the room that its largest event needed. */
  private static final int MAX_KEPT_BYTES = 32 << 10;

  private final CdapReader reader = new CdapReader();
  private final Map<CdapContext, RecordEncoder> encoders =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(KEPT_ENCODERS)
          .<CdapContext, RecordEncoder>build()
          .asMap();

  @Override
  public String name() {
    return "a CDAP event";
  }

  /** The time comes first: a positive number of several bytes. No UTF-8 mark looks like that. */
  @Override
  public boolean recognises(ByteBuffer value) {
    return (value.get(value.position()) & 0x81) == 0x80;
  }

  @Override
  public byte[] toOtlp(KafkaRecord record) throws IOException {
    ByteBuffer avro = record.value().duplicate();
    CdapEvent event = reader.read(avro);
    if (avro.hasRemaining()) {
      throw new IOException(avro.remaining() + " bytes follow the event");
    }
    RecordEncoder encoder = encoders.get(event.context());
    if (encoder == null) {
      encoder = new RecordEncoder(event.context().source());
      encoders.put(event.context(), encoder);
    }
    event.encode(encoder, 0);
    if (encoder.size() > MAX_KEPT_BYTES) {
      encoders.remove(event.context());
    }
    return encoder.finish();
  }
}
