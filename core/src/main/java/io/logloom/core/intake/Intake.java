package io.logloom.core.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Range;
import com.google.common.hash.Hashing;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Retention;
import io.logloom.core.kafka.JournalRecord;
import java.util.BitSet;
import java.util.function.Predicate;

/** Turns one partition's records, given in the order of their offsets, into events, each once. */
public final class Intake {
  private final RecordDecoder decoder;

  /** Events of origins that {@code wanted} refuses are stepped over without being decoded. */
  public Intake(String topicId, int partition, Predicate<Origin> wanted) {
    long unnamedSource =
        Hashing.murmur3_128().hashString(topicId + "/" + partition, UTF_8).asLong();
    this.decoder = new RecordDecoder(unnamedSource, wanted);
  }

  /** Appends the record's events that are not in {@code seen} to the batch, and to {@code seen}. */
  public void accept(JournalRecord record, SeenEvents seen, Retention retention, EventBatch batch)
      throws UndecodableRecordException {
    int firstRow = batch.size();
    BitSet resent = new BitSet();
    for (RecordDecoder.NumberedRows rows : decoder.decode(record, batch)) {
      for (int from = rows.from(); from < rows.to(); ) {
        long first = batch.number.get(from);
        int count = 1;
        while (from + count < rows.to() && batch.number.get(from + count) == first + count) {
          count++;
        }
        resent.set(from - firstRow, from - firstRow + count);
        for (Range<Long> fresh :
            seen.take(rows.origin(), first, first + count, record.received(), retention)
                .asRanges()) {
          long shift = from - firstRow - first;
          resent.clear(
              (int) (fresh.lowerEndpoint() + shift), (int) (fresh.upperEndpoint() + shift));
        }
        from += count;
      }
    }
    if (!resent.isEmpty()) {
      batch.retain(firstRow, row -> !resent.get(row - firstRow));
    }
  }
}
