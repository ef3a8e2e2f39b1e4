package io.logloom.core.intake;

import io.logloom.core.event.EventBatch;
import io.logloom.core.kafka.JournalRecord;
import java.nio.ByteBuffer;

/** Reads a request on its way to Kafka as a saver will, so that none is accepted in vain. */
public final class OtlpRequests {
  /** The source of the events whose sender has named none. */
  public static final long NO_SOURCE = Long.MIN_VALUE;

  private OtlpRequests() {}

  /** All its events, resends included. One without a time gets {@code receivedMillis}. */
  public static EventBatch decode(byte[] request, long receivedMillis)
      throws UndecodableRecordException {
    EventBatch events = new EventBatch();
    new RecordDecoder(NO_SOURCE, origin -> true)
        .decode(new JournalRecord(0, 0, receivedMillis, ByteBuffer.wrap(request)), events);
    return events;
  }
}
