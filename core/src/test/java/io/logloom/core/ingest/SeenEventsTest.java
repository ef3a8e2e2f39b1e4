package io.logloom.core.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Range;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Retention;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SeenEventsTest {
  private static final StreamId STREAM = new StreamId("shop", "billing", "worker");
  private static final int MAX_BOUNDS = 2 * 4_096;

  private SeenEvents seen = SeenEvents.of(List.of());
  private long now;

  @Test
  void aSourceThatSkipsNumbersStaysSmallAndItsLatestAndLongestRangesAreKnown() {
    take(1, List.of(Range.closedOpen(0L, 1_000L)));
    for (long from = 2_000; from < 200_000; from += 1_000) {
      assertThat(take(1, everyOther(from, 500))).isEqualTo(500);
      assertThat(seen.changed().get(0).ranges()).hasSizeLessThanOrEqualTo(MAX_BOUNDS);
    }

    assertThat(take(1, everyOther(194_000, 3_000))).as("the latest, again").isZero();
    assertThat(take(1, List.of(Range.closedOpen(0L, 1_000L)))).as("the longest, again").isZero();
    assertThat(take(1, everyOther(2_001, 99_000))).as("the skipped ones").isEqualTo(99_000);
  }

  @Test
  void aResendIsKnownWhereverInItsNumbersASourceIs() {
    for (long from = 200_000; from > 0; from -= 1_000) {
      take(1, everyOther(from, 500));

      assertThat(take(1, everyOther(from, 500))).isZero();
    }
  }

  @Test
  void noNewEventIsTakenForAResendWhateverWasForgotten() {
    Random random = new Random(1);
    BitSet sent = new BitSet();
    for (int record = 0; record < 1_500; record++) {
      List<Range<Long>> runs = new ArrayList<>();
      for (int run = 0; run < 20; run++) {
        long first = random.nextInt(300_000);
        runs.add(Range.closedOpen(first, first + 1 + random.nextInt(5)));
      }
      BitSet stored = (BitSet) sent.clone();
      runs.forEach(run -> set(sent, run));
      fresh(1, runs).forEach(parts -> parts.forEach(part -> set(stored, part)));

      assertThat(stored.equals(sent)).as("record %d", record).isTrue();
      if (record % 500 == 499) {
        seen = SeenEvents.of(latest());
      }
    }
  }

  @Test
  void aZnodeHasAPartOfEachSkippingSourceAndRoomForTheOthers() {
    take(0, List.of(Range.closedOpen(0L, 10L)));
    for (int source = 1; source <= 4; source++) {
      take(source, everyOther(0, 20_000));
    }

    List<SeenSource> stored = latest();
    seen = SeenEvents.of(stored);

    assertThat(stored.stream().mapToInt(source -> source.ranges().size()).sum())
        .isLessThanOrEqualTo(10_000);
    assertThat(take(0, List.of(Range.closedOpen(0L, 10L)))).isZero();
    for (int source = 1; source <= 4; source++) {
      assertThat(take(source, everyOther(39_600, 200))).isZero();
    }
  }

  @Test
  void aReaderWithoutEndHoldsOnlyTheSourcesThatChangedLast() {
    seen = SeenEvents.following(List.of(), SourceLookup.NONE);
    for (long source = 1; source <= 20_000; source++) {
      take(source, List.of(Range.closedOpen(0L, 1L)));
      take(0, List.of(Range.closedOpen(source, source + 1)));
    }

    assertThat(seen.changed()).hasSize(5_000);
    assertThat(take(0, List.of(Range.closedOpen(1L, 20_001L)))).isZero();
    assertThat(take(20_000, List.of(Range.closedOpen(0L, 1L)))).isZero();
  }

  @Test
  void aReaderWithoutEndDoesNotAskTheStoreForARecordThatContinuesAnyOfItsRanges()
      throws IOException {
    SeenSource stored = new SeenSource(1, null, 0, 0, List.of(0L, 1L));
    seen = SeenEvents.following(List.of(), (key, usable) -> stored);
    take(1, List.of(Range.closedOpen(900L, 903L), Range.closedOpen(10L, 20L)));
    KafkaRecord next = new KafkaRecord(0, now, now, ByteBuffer.allocate(0));

    for (long end : List.of(20L, 903L)) {
      assertThat(seen.lookUp(1, List.of(Range.closedOpen(end, end + 1)), next)).isNull();
    }
    for (long other : List.of(0L, 10L, 19L, 21L, 900L, 904L)) {
      assertThat(seen.lookUp(1, List.of(Range.closedOpen(other, other + 1)), next))
          .isEqualTo(stored);
    }
  }

  @Test
  void aRecordChangesNothingIfOneOfItsSourcesCannotBeLookedUp() {
    seen =
        SeenEvents.at(
            List.of(),
            (key, usable) -> {
              if (key == SeenSource.keyOf(STREAM, 2)) {
                throw new IOException("HDFS is down");
              }
              return null;
            });
    ByteBuffer both = ByteBuffer.allocate(1_000);
    for (int source = 1; source <= 2; source++) {
      RecordEncoder encoder = new RecordEncoder(new Source(source, STREAM));
      encoder.begin(0, 1, Level.INFO, "").message("line").end();
      both.put(encoder.finish());
    }
    KafkaRecord record = new KafkaRecord(0, 0, 1, both.flip());
    Ingester ingester = new Ingester("topic", 0, origin -> true);
    EventBatch batch = new EventBatch();

    assertThatThrownBy(() -> ingester.accept(record, seen, IngestRules.NONE, batch))
        .hasMessage("HDFS is down");

    assertThat(batch.size()).isZero();
    assertThat(seen.changed()).isEmpty();
  }

  /** Returns how many were new. */
  private long take(long source, List<Range<Long>> runs) {
    return fresh(source, runs).stream()
        .flatMap(Set::stream)
        .mapToLong(part -> part.upperEndpoint() - part.lowerEndpoint())
        .sum();
  }

  private List<Set<Range<Long>>> fresh(long source, List<Range<Long>> runs) {
    Origin origin = new Origin(STREAM, source, "", "", "", "", "", "");
    return seen.take(
        new Resource(origin, true, source, Map.of(), List.of()),
        null,
        runs,
        new KafkaRecord(0, now, ++now, ByteBuffer.allocate(0)),
        Retention.ofDays(7));
  }

  private List<SeenSource> latest() {
    return SeenEvents.latestOf(Stream.of(seen), Retention.ofDays(7), now);
  }

  private static List<Range<Long>> everyOther(long from, int count) {
    return LongStream.range(0, count)
        .mapToObj(i -> Range.closedOpen(from + 2 * i, from + 2 * i + 1))
        .toList();
  }

  private static void set(BitSet numbers, Range<Long> range) {
    numbers.set(range.lowerEndpoint().intValue(), range.upperEndpoint().intValue());
  }
}
