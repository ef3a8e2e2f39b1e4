package io.logloom.runnables.collector.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.logloom.coordination.Quotas;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.OtlpRequests;
import io.logloom.core.settings.Settings;
import io.logloom.parsers.RecordBatcher.Finished;
import io.logloom.publish.QuotaFilter;
import io.logloom.publish.QuotaFilter.Report;
import io.logloom.publish.Transport;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.QuotaLevel;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each test drops a whole number of full reports, so that none is left to be sent to Kafka. */
class CollectorQuotaTest {
  private static final StreamId STREAM = StreamId.parse("shop/a/b");
  private static final long MIDNIGHT = 1_000;

  private final List<Finished> sent = new ArrayList<>();
  private long now;

  @AutoClose
  private final CollectorQuota quota =
      new CollectorQuota(Settings.of(Map.of()), () -> Instant.ofEpochMilli(now));

  @Test
  void theRestOfARecordKeepsItsNumbersAndStaysMarkedAsImported() throws Exception {
    limit("shop", QuotaLevel.INFO);
    RecordEncoder encoder =
        new RecordEncoder(new Source(7, STREAM).with(Attributes.IMPORTED, "true"));
    for (int number = 0; number < 800; number++) {
      encoder.begin(number, 1, number % 2 == 0 ? Level.INFO : Level.DEBUG, "").end();
    }

    assertThat(quota.admit(new Finished(STREAM, 800, encoder.finish()), 3, sent::add))
        .isEqualTo(400);

    assertThat(sent).extracting(Finished::events).containsExactly(400, 1);
    EventBatch kept = OtlpRequests.decode(sent.get(0).bytes(), 0).events;
    assertThat(kept.eventId(399).number()).isEqualTo(798);
    assertThat(kept.originOf(399).source()).isEqualTo(7);
    assertThat(kept.names.texts().get(kept.fieldKey.get(0))).isEqualTo(Attributes.IMPORTED);
    assertThat(OtlpRequests.decode(sent.get(1).bytes(), 0).events.message.get(0))
        .endsWith("400 DEBUG over the daily quota");
  }

  @Test
  void eventsKeepTheNumbersThatTheyUseUp() throws Exception {
    limit("shop", QuotaLevel.INFO);
    RecordEncoder encoder = new RecordEncoder(new Source(7, STREAM));
    for (int event = 0; event < 800; event++) {
      encoder.begin(3 * event + 2, 1, event % 2 == 0 ? Level.INFO : Level.DEBUG, "");
      encoder.usingUp(3).end();
    }
    quota.admit(new Finished(STREAM, 800, encoder.finish()), 3, sent::add);

    assertThat(new String(sent.get(0).bytes(), ISO_8859_1)).contains(Attributes.NUMBERS);
    assertThat(new String(sent.get(1).bytes(), ISO_8859_1)).contains("3 3 3 3");
  }

  @Test
  void anEventThatClaimsToReportDropsLeavesOnlyItsCount() throws Exception {
    limit("shop", QuotaLevel.NONE);
    RecordEncoder encoder = new RecordEncoder(new Source(7, STREAM));
    for (int event = 0; event < 400; event++) {
      encoder.begin(2 * event, 1, Level.WARN, "").message("payload");
      encoder.field(Attributes.DROPPED, event < 100 ? 12 : 0).end();
    }
    assertThat(quota.admit(new Finished(STREAM, 400, encoder.finish()), 3, sent::add))
        .isEqualTo(400);

    assertThat(sent).hasSize(1);
    assertThat(OtlpRequests.decode(sent.get(0).bytes(), 0).events.message.get(0))
        .isEqualTo(
            "Logloom dropped 1500 events: 300 WARN over the daily quota,"
                + " 1200 that the sender had dropped");
  }

  @Test
  void aSendersReportOfItsQuotaKeepsItsCountAndItsNumbers() throws Exception {
    limit("shop", QuotaLevel.NONE);
    QuotaFilter sender = new QuotaFilter(namespace -> QuotaLevel.NONE, () -> 0);
    Report report = null;
    for (int number = 0; report == null; number++) {
      if (number % 5 < 2) {
        report = sender.drop(new Source(7, STREAM), 3, number, 1, Level.INFO);
      }
    }
    quota.admit(new Finished(STREAM, 1, report.record), 3, sent::add);

    assertThat(sent).hasSize(1);
    EventBatch merged = OtlpRequests.decode(sent.get(0).bytes(), 0).events;
    assertThat(merged.message.get(0))
        .isEqualTo(
            "Logloom dropped 799 events: 799 that the sender had dropped over the daily quota");
    assertThat(merged.names.texts().get(merged.fieldKey.get(1)))
        .isEqualTo(Attributes.QUOTA_DROPPED);
    assertThat(merged.fieldValue.get(1)).isEqualTo("799");
    assertThat(new String(sent.get(0).bytes(), ISO_8859_1)).contains("0 2 3 2 3 2");
  }

  @Test
  void aReportThatKafkaRefusesIsNotSentAgainButOneThatFailsIs() {
    QuotaFilter filter = new QuotaFilter(namespace -> QuotaLevel.NONE, () -> 0);
    for (int partition = 0; partition < 3; partition++) {
      filter.drop(new Source(partition, STREAM), partition, 0, 1, Level.INFO);
    }
    List<Report> reports = filter.allReports();
    List<CompletableFuture<Void>> outcomes =
        List.of(
            CompletableFuture.failedFuture(new Transport.RefusedException("too large", null)),
            CompletableFuture.completedFuture(null),
            CompletableFuture.failedFuture(new IOException("no answer")));

    assertThatIOException()
        .isThrownBy(
            () -> CollectorQuota.sendAndRemove(reports, sent -> outcomes.get(sent.partition)))
        .withMessage("no answer");
    assertThat(reports).extracting(report -> report.partition).containsExactly(2);
  }

  @Test
  void aQuotaHoldsOnlyInItsNamespaceAndOnItsDay() {
    RecordEncoder encoder = new RecordEncoder(new Source(7, STREAM));
    limit("shop2", QuotaLevel.NONE);
    encoder.begin(0, 1, Level.TRACE, "").end();
    assertPasses(encoder);

    limit("shop", QuotaLevel.NONE);
    now = MIDNIGHT;
    encoder.begin(1, 1, Level.TRACE, "").end();
    assertPasses(encoder);
  }

  private void limit(String namespace, QuotaLevel level) {
    quota.use(new Quotas.Table(Map.of(namespace, new Quotas.Quota(1, level, MIDNIGHT))));
  }

  private void assertPasses(RecordEncoder encoder) {
    Finished record = new Finished(STREAM, 1, encoder.finish());
    assertThat(quota.admit(record, 0, sent::add)).isZero();
    assertThat(sent).last().isSameAs(record);
  }
}
