package io.logloom.core.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.event.EventBatch;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonRecordsTest {
  private static final long RECEIVED = 1_800_000_000_000L;

  private final RecordDecoder decoder = new RecordDecoder(1, origin -> true, null);
  private final EventBatch batch = new EventBatch();

  @Test
  void aPulseObjectIsRoutedByItsApplication() throws Exception {
    decode(
        0,
        """
        {"application":"billing","timestamp":"2027-01-31T12:00:00Z","level":"WARNING",
         "message":"late","hostname":"w1","lag_i":"500"}""");

    assertThat(batch.originOf(0).stream()).hasToString("default/billing/billing");
    assertThat(batch.originOf(0).host()).isEqualTo("w1");
    assertThat(Instant.ofEpochMilli(batch.time.get(0))).isEqualTo("2027-01-31T12:00:00Z");
    assertThat(batch.levelOf(0)).isEqualTo(Level.WARN);
    assertThat(batch.message.get(0)).isEqualTo("late");
    assertThat(batch.fieldValue.get(0)).isEqualTo("500");
  }

  @Test
  void equalObjectsAreDistinctEventsTimedByTheirReceipt() throws Exception {
    decode(0, "\uFEFF{\"msg\":\"a\"}\r\n{\"msg\":\"a\"}");
    decode(1, " [{\"msg\":\"a\"}]");

    assertThat(batch.size()).isEqualTo(3);
    assertThat(batch.eventId(1)).isNotIn(batch.eventId(0), batch.eventId(2));
    assertThat(batch.time.get(2)).isEqualTo(RECEIVED);
    assertThat(batch.fieldKey.size()).as("flags").isZero();
  }

  @Test
  void anOtlpTimeOfZeroIsFlaggedAsOneInJsonIs() throws Exception {
    RecordEncoder encoder = new RecordEncoder(Source.anonymous(StreamId.parse("n/a/p")));
    encoder.begin(0, 0, Level.INFO, "").message("a").end();
    decoder.decode(new KafkaRecord(0, 0, RECEIVED, ByteBuffer.wrap(encoder.finish())), batch);
    decode(1, "{\"ts\":\"1970-01-01T00:00:00Z\"}");

    assertThat(List.of(batch.time.get(0), batch.time.get(1))).containsOnly(RECEIVED);
    assertThat(List.of(batch.fieldKey.get(0), batch.fieldKey.get(1)))
        .containsOnly(batch.names.idOf(Attributes.CLAIMED_TIME));
    assertThat(List.of(batch.fieldValue.get(0), batch.fieldValue.get(1)))
        .containsExactly("0", "1970-01-01T00:00:00Z");
  }

  @Test
  void aBrokenRecordIsSetAsideWhole() {
    assertThatThrownBy(() -> decode(0, "{\"msg\":\"a\"}\n{\"msg\":"))
        .isInstanceOf(UndecodableRecordException.class)
        .hasMessageStartingWith("Not JSON that can be stored. At line 2");
    assertThat(batch.size()).isZero();
  }

  private void decode(long offset, String json) throws IOException, UndecodableRecordException {
    ByteBuffer value = ByteBuffer.wrap(("x" + json).getBytes(UTF_8)).position(1);
    decoder.decode(new KafkaRecord(0, offset, RECEIVED, value), batch);
  }
}
