package io.logloom.core.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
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
import org.jspecify.annotations.Nullable;

/** Turns one partition's records, given in the order of their offsets, into events, each once. */
public final class Ingester {
  /**
   * One source's rows in a record, and what the store knows of the source.
   *
   * @param runs the numbers that the rows use up, in their order, as ranges without gaps
   * @param firstRows where each run begins
   */
  private record Offer(
      RecordDecoder.NumberedRows rows,
      List<Range<Long>> runs,
      List<Integer> firstRows,
      @Nullable SeenSource stored) {}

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
    for (Offer offer : offersOf(record, seen, batch)) {
      RecordDecoder.NumberedRows rows = offer.rows();
      List<Range<Long>> runs = offer.runs();
      List<Set<Range<Long>>> fresh =
          seen.take(rows.resource(), offer.stored(), runs, record, rules.retention());
      List<Range<Long>> dropped = rows.resource().droppedNumbers();
      // A report that is a resend is not stored, and so must not stand for any new number.
      if (!dropped.isEmpty() && !fresh.stream().allMatch(Set::isEmpty)) {
        seen.take(rows.resource(), offer.stored(), dropped, record, rules.retention());
      }
      for (int run = 0; run < runs.size(); run++) {
        int from = offer.firstRows().get(run);
        int to = run + 1 < runs.size() ? offer.firstRows().get(run + 1) : rows.to();
        if (!fresh.get(run).contains(runs.get(run))) {
          RangeSet<Long> taken = TreeRangeSet.create(fresh.get(run));
          for (int row = from; row < to; row++) {
            resent.set(row - firstRow, !taken.contains(batch.number.get(row)));
          }
        }
      }
    }
    if (!resent.isEmpty()) {
      batch.retain(firstRow, row -> !resent.get(row - firstRow));
    }
    chain.apply(batch, firstRow, removed);
  }

  /** Decodes a record, and looks up all its sources before any is changed. */
  private List<Offer> offersOf(KafkaRecord record, SeenEvents seen, EventBatch batch)
      throws UndecodableRecordException, IOException {
    int firstRow = batch.size();
    List<Offer> offers = new ArrayList<>();
    try {
      for (RecordDecoder.NumberedRows rows : decoder.decode(record, batch)) {
        List<Integer> firstRows = new ArrayList<>();
        List<Range<Long>> runs = runsOf(batch, rows, firstRows);
        SeenSource stored = seen.lookUp(rows.resource().key(), runs, record);
        offers.add(new Offer(rows, runs, firstRows, stored));
      }
    } catch (IOException e) {
      batch.truncate(firstRow);
      throw e;
    }
    return offers;
  }

  private static List<Range<Long>> runsOf(
      EventBatch batch, RecordDecoder.NumberedRows rows, List<Integer> firstRows) {
    List<Range<Long>> runs = new ArrayList<>();
    for (int row = rows.from(); row < rows.to(); ) {
      firstRows.add(row);
      long first = firstNumberOf(batch, rows, row);
      long end;
      do {
        end = batch.number.get(row++) + 1;
      } while (row < rows.to()
          && (batch.number.get(row) == end || firstNumberOf(batch, rows, row) == end));
      runs.add(Range.closedOpen(first, end));
    }
    return runs;
  }

  private static long firstNumberOf(EventBatch batch, RecordDecoder.NumberedRows rows, int row) {
    long count = Math.max(1, rows.usedUp().getOrDefault(row, 1L));
    return Math.max(0, batch.number.get(row) - (count - 1));
  }
}
