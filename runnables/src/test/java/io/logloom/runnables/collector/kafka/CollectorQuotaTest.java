package io.logloom.runnables.collector.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.Quotas;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.OtlpRequests;
import io.logloom.core.settings.Settings;
import io.logloom.parsers.RecordBatcher.Finished;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.QuotaLevel;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    EventBatch kept = OtlpRequests.decode(sent.get(0).bytes(), 0);
    assertThat(kept.eventId(399).number()).isEqualTo(798);
    assertThat(kept.originOf(399).source()).isEqualTo(7);
    assertThat(kept.names.texts().get(kept.fieldKey.get(0))).isEqualTo(Attributes.IMPORTED);
    assertThat(OtlpRequests.decode(sent.get(1).bytes(), 0).message.get(0))
        .endsWith("400 DEBUG over the daily quota");
  }

  @Test
  void aSendersOwnReportPassesUnchanged() {
    limit("shop", QuotaLevel.NONE);
    RecordEncoder encoder = new RecordEncoder(new Source(7, STREAM));
    encoder.begin(0, 1, Level.WARN, "").field(Attributes.DROPPED, 12).end();

    assertPasses(encoder);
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
