package io.logloom.core.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Range;
import com.google.common.hash.Hashing;
import io.logloom.core.decorate.ChainRunner;
import io.logloom.core.decorate.RemovalListener;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.kafka.KafkaRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Turns one partition's records, given in the order of their offsets, into events, each once. */
public final class Ingester {
  private final RecordDecoder decoder;
  private final RemovalListener removed;

  /** Events of origins that {@code wanted} refuses are stepped over without being decoded. */
  public Ingester(String topicId, int partition, Predicate<Origin> wanted) {
    this(topicId, partition, wanted, RemovalListener.IGNORED);
  }

  public Ingester(
      String topicId, int partition, Predicate<Origin> wanted, RemovalListener removed) {
    this.removed = removed;
    long unnamedSource =
        Hashing.murmur3_128().hashString(topicId + "/" + partition, UTF_8).asLong();
    this.decoder = new RecordDecoder(unnamedSource, wanted, /* rejections= */ null);
  }

  /**
   * Appends the record's events that are not in {@code seen} to it, and once decorated, to the
   * batch. If it throws, neither has changed.
   */
  public void accept(KafkaRecord record, SeenEvents seen, IngestRules rules, EventBatch batch)
      throws UndecodableRecordException, IOException {
    ChainRunner chain = rules.decoration().at(record.received());
    int firstRow = batch.size();
    BitSet resent = new BitSet();
    for (RecordDecoder.NumberedRows rows : decoder.decode(record, batch)) {
      List<Range<Long>> runs = runsOf(batch, rows);
      List<Set<Range<Long>>> fresh =
          seen.take(rows.resource(), runs, record.received(), rules.retention());
      resent.set(rows.from() - firstRow, rows.to() - firstRow);
      long row = (long) rows.from() - firstRow;
      for (int run = 0; run < runs.size(); run++) {
        long shift = row - runs.get(run).lowerEndpoint();
        for (Range<Long> part : fresh.get(run)) {
          resent.clear((int) (part.lowerEndpoint() + shift), (int) (part.upperEndpoint() + shift));
        }
        row = runs.get(run).upperEndpoint() + shift;
      }
    }
    if (!resent.isEmpty()) {
      batch.retain(firstRow, row -> !resent.get(row - firstRow));
    }
    chain.apply(batch, firstRow, removed);
  }

  /** The rows' numbers, in their order, as ranges without gaps. */
  private static List<Range<Long>> runsOf(EventBatch batch, RecordDecoder.NumberedRows rows) {
    List<Range<Long>> runs = new ArrayList<>();
    for (int from = rows.from(); from < rows.to(); ) {
      long first = batch.number.get(from);
      int count = 1;
      while (from + count < rows.to() && batch.number.get(from + count) == first + count) {
        count++;
      }
      runs.add(Range.closedOpen(first, first + count));
      from += count;
    }
    return runs;
  }
}
