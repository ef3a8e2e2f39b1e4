package io.logloom.master.api.files;

import io.logloom.core.column.Bytes;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextColumn;
import io.logloom.core.decorate.ChainHistory;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.Ingester;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.record.Attributes;
import io.logloom.search.scan.BatchSink;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Compares stored events with checksums of the events that a sender offers. Times are not compared,
 * since they depend on options. Neither are redacted events: a secret need not be replaced in the
 * same way twice, and a comparison would confirm a guess at it.
 */
final class OfferedEvents implements BatchSink {
  private static final int MAX_RECORD_BYTES = 8 << 20;
  private static final int MAX_EVENTS = 5_000_000;
  private static final int MAX_RUNS = 50_000;
  private static final int MAX_DIFFERING = 1_000;

  /**
   * Stands for a redacted event, or a quota's report under a dropped event's number. Checksums are
   * odd.
   */
  private static final int ANY = 0;

  /** The checksums of events whose numbers follow one another, by the first number. */
  private final NavigableMap<Long, IntColumn> runs = new TreeMap<>();

  private final List<Long> differing = new ArrayList<>();
  private int offered;
  private long found;

  /** Reads Kafka records, each after its length in four bytes, as a saver would. */
  static OfferedEvents read(InputStream records, IngestRules rules, long now) throws IOException {
    OfferedEvents events = new OfferedEvents();
    Ingester ingester = new Ingester("", 0, origin -> true);
    EventBatch batch = new EventBatch();
    for (byte[] head = records.readNBytes(Integer.BYTES);
        head.length > 0;
        head = records.readNBytes(Integer.BYTES)) {
      int length = head.length == Integer.BYTES ? ByteBuffer.wrap(head).getInt() : -1;
      if (length < 0 || length > MAX_RECORD_BYTES) {
        throw new IllegalArgumentException("Each record must follow its length, of up to 8 MiB");
      }
      KafkaRecord record = new KafkaRecord(0, 0, now, ByteBuffer.wrap(records.readNBytes(length)));
      try {
        ingester.accept(record, SeenEvents.of(List.of()), rules, batch);
      } catch (UndecodableRecordException e) {
        throw new IllegalArgumentException("Not a record: " + e.getMessage(), e);
      }
      for (int row = 0; row < batch.size(); row++) {
        events.offer(batch.number.get(row), checksumOf(batch, row, batch.message.length(row)));
      }
      batch.clear();
    }
    return events;
  }

  private void offer(long number, int checksum) {
    if (++offered > MAX_EVENTS || runs.size() > MAX_RUNS) {
      throw new IllegalArgumentException(
          "At most %d events in %d ranges can be compared".formatted(MAX_EVENTS, MAX_RUNS));
    }
    Map.Entry<Long, IntColumn> run = runs.floorEntry(number);
    boolean follows = run != null && run.getKey() + run.getValue().size() == number;
    (follows ? run.getValue() : runs.computeIfAbsent(number, first -> new IntColumn()))
        .add(checksum);
  }

  @Override
  public Set<Part> needs() {
    return Part.ALL;
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    for (int row : rows) {
      long number = batch.number.get(row);
      Map.Entry<Long, IntColumn> run = runs.floorEntry(number);
      if (run != null && number < run.getKey() + run.getValue().size()) {
        found++;
        int checksum = run.getValue().get((int) (number - run.getKey()));
        if (differing.size() < MAX_DIFFERING && !isSame(checksum, batch, row)) {
          differing.add(number);
        }
      }
    }
  }

  long found() {
    return found;
  }

  List<Long> differing() {
    return differing;
  }

  /** A stored event may have one more line: the next event's first, cut off within its header. */
  private static boolean isSame(int checksum, EventBatch stored, int row) {
    int length = stored.message.length(row);
    int own = checksumOf(stored, row, length);
    if (checksum == own || checksum == ANY || own == ANY) {
      return true;
    }
    do {
      length--;
    } while (length >= 0 && stored.message.array()[stored.message.start(row) + length] != '\n');
    return length >= 0 && checksum == checksumOf(stored, row, length);
  }

  private static int checksumOf(EventBatch batch, int row, int messageLength) {
    TextColumn names = batch.names.texts();
    int sum = 0;
    for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
      String name = names.get(batch.fieldKey.get(field));
      if (name.equals(ChainHistory.REDACTED_FIELD) || name.equals(Attributes.QUOTA_DROPPED)) {
        return ANY;
      }
      sum += name.startsWith("logloom.") ? 0 : (name.hashCode() | 1) * crc(batch.fieldValue, field);
    }
    sum = 31 * sum + Bytes.crc32(batch.message.array(), batch.message.start(row), messageLength);
    sum = 31 * sum + crc(batch.throwable, row);
    sum = 31 * sum + crc(names, batch.logger.get(row));
    sum = 31 * sum + crc(names, batch.thread.get(row));
    return (31 * sum + batch.level.get(row)) << 1 | 1;
  }

  private static int crc(TextColumn texts, int index) {
    return Bytes.crc32(texts.array(), texts.start(index), texts.length(index));
  }
}
