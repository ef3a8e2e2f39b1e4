package io.logloom.search.tail;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.core.ingest.SeenSource;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import io.logloom.store.Store;
import io.logloom.store.parquet.EventFileWriter;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;

/**
 * A segment as an event file. Such a file has no offsets, and a checkpoint may fall in the middle
 * of it. So a second file lists which numbers of which source each record has.
 */
record SegmentFile(int partition, FileLocation events, long bytes) implements Segment.Content {
  private static final String RECORDS = ".records";
  private static final int ROW_GROUP_BYTES = 4 << 20;
  private static final int RUN_BYTES = 5 * Long.BYTES;

  /** With the receipt, since a source that has been forgotten may use a number again. */
  private record Receipt(long sourceKey, long received) {}

  /** The name must be new to the store, which caches footers by name. */
  static SegmentFile write(Storage storage, String name, List<Page> pages) throws IOException {
    try (EventFileWriter writer = new EventFileWriter(storage, name, ROW_GROUP_BYTES);
        OutputStream records = storage.create(name + RECORDS)) {
      long runBytes = 0;
      for (Page page : pages) {
        byte[] runs = runsOf(page);
        records.write(runs);
        runBytes += runs.length;
        for (int row = 0; row < page.batch().size(); row++) {
          writer.add(page.batch(), row);
        }
      }
      FileLocation events = writer.finish().orElseThrow().location();
      return new SegmentFile(pages.get(0).partition(), events, events.size() + runBytes);
    }
  }

  /** Also removes what a failed write has left. */
  static void delete(Storage storage, String name, Store store) throws IOException {
    store.forget(name);
    storage.delete(name);
    storage.delete(name + RECORDS);
  }

  /** Holds for the events of these records. */
  Condition eventsOf(RecordFilter records) throws IOException {
    Map<Receipt, RangeSet<Long>> wanted = new HashMap<>();
    LongSummaryStatistics others = new LongSummaryStatistics();
    byte[] all = events.storage().readAll(events.path() + RECORDS);
    ByteArrayDataInput runs = ByteStreams.newDataInput(all);
    for (int left = all.length / RUN_BYTES; left > 0; left--) {
      long offset = runs.readLong();
      Receipt receipt = new Receipt(runs.readLong(), runs.readLong());
      Range<Long> numbers = Range.closed(runs.readLong(), runs.readLong());
      if (records.test(partition, offset, receipt.received())) {
        wanted.computeIfAbsent(receipt, any -> TreeRangeSet.create()).add(numbers);
      } else {
        others.accept(receipt.received());
      }
    }
    if (others.getCount() == 0) {
      return Condition.ALWAYS;
    }
    // The time of receipt decides, except where records of both kinds have it.
    Range<Long> doubtful = Range.closed(others.getMin(), others.getMax());
    wanted.keySet().removeIf(receipt -> !doubtful.contains(receipt.received()));
    return Condition.anyOf(
        List.of(
            Condition.not(Condition.receivedIn(others.getMin(), others.getMax())), among(wanted)));
  }

  private static Condition among(Map<Receipt, RangeSet<Long>> runs) {
    return Condition.of(
        Set.of(Part.ORIGIN, Part.RECEIVED, Part.NUMBER),
        summary -> MatchCount.of(!runs.isEmpty(), false),
        batch -> {
          long[] keys = keysOf(batch);
          return row -> {
            RangeSet<Long> numbers =
                runs.get(new Receipt(keys[batch.origin.get(row)], batch.received.get(row)));
            return numbers != null && numbers.contains(batch.number.get(row));
          };
        });
  }

  /** For each run of consecutive numbers: the offset, the receipt, the first and the last. */
  private static byte[] runsOf(Page page) {
    EventBatch batch = page.batch();
    long[] keys = keysOf(batch);
    ByteArrayDataOutput runs = ByteStreams.newDataOutput();
    for (int first = 0, last = 0; first < batch.size(); first = ++last) {
      while (last + 1 < batch.size()
          && page.offsets().get(last + 1) == page.offsets().get(first)
          && batch.origin.get(last + 1) == batch.origin.get(first)
          && batch.number.get(last + 1) == batch.number.get(last) + 1) {
        last++;
      }
      runs.writeLong(page.offsets().get(first));
      runs.writeLong(keys[batch.origin.get(first)]);
      runs.writeLong(batch.received.get(first));
      runs.writeLong(batch.number.get(first));
      runs.writeLong(batch.number.get(last));
    }
    return runs.toByteArray();
  }

  private static long[] keysOf(EventBatch batch) {
    return batch.origins().stream()
        .mapToLong(origin -> SeenSource.keyOf(origin.stream(), origin.source()))
        .toArray();
  }
}
