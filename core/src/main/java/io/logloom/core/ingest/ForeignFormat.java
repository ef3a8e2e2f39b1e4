package io.logloom.core.ingest;

import io.logloom.core.kafka.KafkaRecord;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A format other than OTLP that senders put on the topic. Its records are turned into OTLP before
 * they are decoded, so limits, numbering and everything after them apply as to any other record.
 * Each decoder has instances of its own, which it uses from one thread.
 */
interface ForeignFormat {
  /** What a record should have been, to follow the word "Not". */
  String name();

  /**
   * Whether the value is meant to be in this format, by its first bytes alone. It is neither empty
   * nor begins as OTLP does, and its position must stay where it is.
   */
  boolean recognises(ByteBuffer value);

  /**
   * The record as an {@code ExportLogsServiceRequest}, which must depend on nothing but the record,
   * or savers and readers would disagree. Throws {@link IOException} or {@link
   * IllegalArgumentException} with the reason if the record is to be set aside.
   */
  byte[] toOtlp(KafkaRecord record) throws IOException;
}
