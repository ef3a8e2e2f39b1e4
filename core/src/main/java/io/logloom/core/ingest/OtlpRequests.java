package io.logloom.core.ingest;

import com.google.common.collect.Range;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.RecordDecoder.NumberedRows;
import io.logloom.core.kafka.KafkaRecord;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Decodes a request as a saver will, so that a collector accepts nothing that savers would reject.
 */
public final class OtlpRequests {
  /** The source of the events whose sender has named none. */
  public static final long NO_SOURCE = Long.MIN_VALUE;

  /** A request's events, with what a saver reads of their numbers and does not store. */
  public static final class Decoded {
    public final EventBatch events = new EventBatch();
    private List<NumberedRows> numbered = List.of();

    /** How many numbers an event uses up: its own, and those just before. */
    public long numbers(int row) {
      return numbered.isEmpty() ? 1 : Math.max(1, numbered.get(0).usedUp().getOrDefault(row, 1L));
    }

    /** If the request is one report of a quota's drops, the numbers that it lists. */
    public List<Range<Long>> droppedNumbers() {
      return events.size() == 1 && numbered.size() == 1
          ? numbered.get(0).resource().droppedNumbers()
          : List.of();
    }
  }

  private OtlpRequests() {}

  /** All its events, resends included. One without a time gets {@code receivedMillis}. */
  public static Decoded decode(byte[] request, long receivedMillis)
      throws UndecodableRecordException {
    return decode(new RecordDecoder(NO_SOURCE, origin -> true, null), request, receivedMillis);
  }

  /**
   * The events of a request that a saver would set aside, with names made fit for streams, and
   * without those that still cannot be stored. They have to be encoded anew.
   */
  public static Decoded salvage(byte[] request, long receivedMillis, Rejections rejections)
      throws UndecodableRecordException {
    return decode(
        new RecordDecoder(NO_SOURCE, origin -> true, rejections), request, receivedMillis);
  }

  private static Decoded decode(RecordDecoder decoder, byte[] request, long receivedMillis)
      throws UndecodableRecordException {
    Decoded decoded = new Decoded();
    KafkaRecord record = new KafkaRecord(0, 0, receivedMillis, ByteBuffer.wrap(request));
    decoded.numbered = decoder.decode(record, decoded.events);
    return decoded;
  }
}
