package io.logloom.core.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.decorate.ChainHistory;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.publish.QuotaFilter;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.QuotaLevel;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a quota's drops do to a source's numbers, and so to its resends. */
class QuotaDropsTest {
  private static final Source FILE = new Source(7, StreamId.parse("ada/yarn/syslog"));

  /** With far more gaps than a partition remembers. */
  private static final int EVENTS = 20_000;

  private final Ingester ingester = new Ingester("topic", 0, origin -> true);
  private final SeenEvents seen = SeenEvents.of(List.of());
  private final EventBatch stored = new EventBatch();
  private long offset;

  @Test
  void resendsOfASourceWithManyGapsAreNeitherStoredNorCountedAgain() throws Exception {
    send(QuotaLevel.INFO, 0, EVENTS);
    send(QuotaLevel.WARN, 0, EVENTS);
    send(QuotaLevel.ALL, 0, EVENTS);

    assertThat(storedAt(Level.INFO)).isEqualTo(EVENTS / 2);
    assertThat(storedAt(Level.DEBUG)).isZero();
    assertThat(reported()).isEqualTo(EVENTS / 2);
    assertThat(seen.changed())
        .singleElement()
        .satisfies(source -> assertThat(source.ranges()).containsExactly(0L, (long) EVENTS));
  }

  @Test
  void whatAnotherRouteHasStoredIsNotReportedAsDropped() throws Exception {
    send(QuotaLevel.ALL, 0, 100);
    send(QuotaLevel.NONE, 0, 100);

    assertThat(stored.size()).isEqualTo(100);
  }

  @Test
  void aReportThatIsNotStoredUsesUpNoNumber() throws Exception {
    send(QuotaLevel.ALL, 50, 100);
    send(QuotaLevel.NONE, 0, 100);
    send(QuotaLevel.ALL, 0, 100);

    assertThat(stored.size()).isEqualTo(100);
    assertThat(reported()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "1 0", "-1 2", "5 2 -3 1", "x 1", "1  2", "9223372036854775807 1"})
  void numbersThatAreNoRangesSetTheRecordAside(String numbers) {
    RecordEncoder encoder = new RecordEncoder(FILE.with(Attributes.DROPPED_NUMBERS, numbers));
    encoder.begin(0, 1, Level.WARN, "").end();

    assertThatThrownBy(() -> accept(encoder.finish()))
        .isInstanceOf(UndecodableRecordException.class)
        .hasMessageContaining(Attributes.DROPPED_NUMBERS);
  }

  /** Every other event is DEBUG. */
  private void send(QuotaLevel quota, int from, int to) throws Exception {
    QuotaFilter filter = new QuotaFilter(namespace -> quota, () -> 0);
    RecordEncoder encoder = new RecordEncoder(FILE);
    for (int number = from; number < to; number++) {
      Level level = number % 2 == 0 ? Level.DEBUG : Level.INFO;
      encoder.begin(number, 1, level, "logger" + number % 3).message("line").end();
      if (!quota.takes(level)) {
        encoder.removeLast();
        QuotaFilter.Report full = filter.drop(FILE, 0, number, 1, level);
        if (full != null) {
          accept(encoder.finish());
          accept(full.record);
        }
      }
    }
    accept(encoder.finish());
    for (QuotaFilter.Report report : filter.allReports()) {
      accept(report.record);
    }
  }

  private void accept(byte[] record) throws Exception {
    ingester.accept(
        new KafkaRecord(0, offset++, 1, ByteBuffer.wrap(record)),
        seen,
        new IngestRules(Retention.ofDays(7), ChainHistory.NONE),
        stored);
  }

  private long storedAt(Level level) {
    return IntStream.range(0, stored.size()).filter(row -> stored.levelOf(row) == level).count();
  }

  private long reported() {
    int key = stored.names.idOf(Attributes.QUOTA_DROPPED);
    return IntStream.range(0, stored.fieldKey.size())
        .filter(field -> stored.fieldKey.get(field) == key)
        .mapToLong(field -> Long.parseLong(stored.fieldValue.get(field)))
        .sum();
  }
}
