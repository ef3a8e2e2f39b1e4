package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.input.LoggedEvent;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import io.logloom.record.Level;
import io.logloom.record.QuotaLevel;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuotaFilterTest {
  private static final StreamId STREAM = StreamId.parse("ada/yarn/syslog");
  private static final Source FILE = new Source(7, STREAM).with(Attributes.FILE, "syslog");

  private long nanos;
  private final QuotaFilter filter = new QuotaFilter(namespace -> QuotaLevel.WARN, () -> nanos);

  @Test
  void dropsAreGatheredIntoOneReportAndAResendCountsOnce() {
    for (long number : List.of(3L, 4L, 4L, 9L, 3L)) {
      assertThat(filter.drop(FILE, 5, number, 1, number < 9 ? Level.DEBUG : Level.INFO)).isNull();
    }
    nanos = QuotaFilter.REPORT_DELAY.toNanos() - 1;
    assertThat(filter.dueReports()).isEmpty();
    nanos++;

    List<QuotaFilter.Report> reports = filter.dueReports();

    assertThat(reports).extracting(report -> report.partition).containsExactly(5);
    DecodedEvent event = DecodedEvent.allOf(reports.get(0).record).get(0);
    assertThat(event.message())
        .isEqualTo(
            "Logloom dropped 3 events: 2 DEBUG over the daily quota, 1 INFO over the daily quota");
    assertThat(event.number()).isEqualTo(9);
    assertThat(event.resource())
        .containsEntry(Attributes.FILE, "syslog")
        .containsEntry(Attributes.DROPPED_NUMBERS, "3 2 4 1");
    assertThat(filter.allReports()).isEmpty();
  }

  @Test
  void anEventOfSeveralNumbersTakesInThePartsThatWereDroppedBefore() {
    filter.drop(FILE, 0, 2, 1, Level.INFO);
    filter.drop(FILE, 0, 5, 2, Level.INFO);
    filter.drop(FILE, 0, 8, 8, Level.INFO);

    assertThat(DecodedEvent.allOf(filter.allReports().get(0).record).get(0).resource())
        .containsEntry(Attributes.DROPPED_NUMBERS, "1 8");
  }

  @Test
  void aJvmDropsBeforeItNumbersAndReportsWhenItFlushes(@TempDir Path spool) {
    FakeTransport kafka = new FakeTransport();
    PublisherSettings settings = new PublisherSettings(Map.of("spool.dir", spool.toString()));
    try (Publisher publisher =
        new Publisher(
            settings,
            FILE,
            kafka::open,
            SharedPublisher.markers(),
            Clock.systemUTC(),
            problem -> {})) {
      assertThat(publisher.takeQuota(Map.of("ROOT", "DEBUG", QuotaLevel.KEY, "WARN")))
          .containsOnlyKeys("ROOT");
      for (Level level : Level.values()) {
        publisher.publish(new LoggedEvent(0, level, "test", "main", level.name()));
      }
      publisher.takeQuota(Map.of());
      publisher.publish(new LoggedEvent(0, Level.TRACE, "test", "main", "next day"));
    }

    List<DecodedEvent> events = kafka.events();
    assertThat(events).extracting(DecodedEvent::number).containsExactly(0L, 1L, 2L, 3L, 4L);
    assertThat(events)
        .extracting(DecodedEvent::message)
        .startsWith("WARN", "ERROR", "FATAL", "next day");
    assertThat(events.get(4).attributes())
        .isEqualTo(Map.of(Attributes.DROPPED, 3L, Attributes.QUOTA_DROPPED, 3L));
  }

  @Test
  void aFloodOfSourcesIsCountedInBoundedMemory() {
    for (int source = 0; source < 30_000; source++) {
      filter.drop(new Source(source, STREAM), 0, 0, 1, Level.INFO);
    }

    List<QuotaFilter.Report> reports = filter.allReports();

    assertThat(reports).hasSize(20_001);
    assertThat(reports.get(20_000).stream).hasToString("ada/logloom/quota");
    assertThat(DecodedEvent.allOf(reports.get(20_000).record).get(0).attributes())
        .containsEntry(Attributes.QUOTA_DROPPED, 10_000L);
  }

  @Test
  void removedEventsTakeNoRoomInARecord() {
    RecordEncoder encoder = new RecordEncoder(FILE);
    encoder.begin(0, 1, Level.WARN, "a").message("x".repeat(20_000)).end();
    for (int number = 1; number < 100_000; number++) {
      encoder.begin(number, 1, Level.INFO, number % 3 == 0 ? "a" : "b").message("gone").end();
      encoder.removeLast();
    }
    encoder.begin(100_000, 1, Level.WARN, "b").message("last").end();

    assertThat(encoder.size()).isLessThan(21_000);
    assertThat(DecodedEvent.allOf(encoder.finish()))
        .extracting(event -> event.number() + event.logger())
        .containsExactly("0a", "100000b");
  }
}
