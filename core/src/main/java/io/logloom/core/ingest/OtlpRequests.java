package io.logloom.core.ingest;

import io.logloom.core.event.EventBatch;
import io.logloom.core.kafka.KafkaRecord;
import java.nio.ByteBuffer;

/**
 * Decodes a request as a saver will, so that a collector accepts nothing that savers would reject.
 */
public final class OtlpRequests {
  /** The source of the events whose sender has named none. */
  public static final long NO_SOURCE = Long.MIN_VALUE;

  private OtlpRequests() {}

  /** All its events, resends included. One without a time gets {@code receivedMillis}. */
  public static EventBatch decode(byte[] request, long receivedMillis)
      throws UndecodableRecordException {
    return decode(new RecordDecoder(NO_SOURCE, origin -> true, null), request, receivedMillis);
  }

  /**
   * The events of a request that a saver would set aside, with names made fit for streams, and
   * without those that still cannot be stored. They have to be encoded anew.
   */
  public static EventBatch salvage(byte[] request, long receivedMillis, Rejections rejections)
      throws UndecodableRecordException {
    return decode(
        new RecordDecoder(NO_SOURCE, origin -> true, rejections), request, receivedMillis);
  }

  private static EventBatch decode(RecordDecoder decoder, byte[] request, long receivedMillis)
      throws UndecodableRecordException {
    EventBatch events = new EventBatch();
    decoder.decode(new KafkaRecord(0, 0, receivedMillis, ByteBuffer.wrap(request)), events);
    return events;
  }
}
