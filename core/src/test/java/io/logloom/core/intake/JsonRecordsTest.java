package io.logloom.core.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.event.EventBatch;
import io.logloom.core.kafka.JournalRecord;
import io.logloom.record.Level;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class JsonRecordsTest {
  private static final long RECEIVED = 1_800_000_000_000L;

  private final RecordDecoder decoder = new RecordDecoder(1, origin -> true);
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
    decoder.decode(new JournalRecord(0, offset, RECEIVED, value), batch);
  }
}
