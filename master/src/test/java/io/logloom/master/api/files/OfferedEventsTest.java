package io.logloom.master.api.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.decorate.ChainHistory;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.Ingester;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class OfferedEventsTest {
  private final Source source = new Source(7, StreamId.parse("default/a/b"));
  private final RecordEncoder offered = new RecordEncoder(source);
  private final RecordEncoder stored = new RecordEncoder(source);

  @Test
  void onlyAnotherTextUnderTheSameNumberDiffers() throws Exception {
    for (int number = 1; number <= 7; number++) {
      event(offered, number, "text").field("till", "3").end();
    }
    event(stored, 1, "text").field("till", "3").field("logloom.imported", 1).end();
    event(stored, 2, "test").field("till", "3").end();
    event(stored, 3, "text").field("till", "4").end();
    event(stored, 4, "[redacted:password]").field(ChainHistory.REDACTED_FIELD, 1).end();
    event(stored, 5, "text\n2024-02-2").field("till", "3").end();
    event(stored, 6, "texts").field("till", "3").end();
    event(stored, 7, "Logloom dropped 1 events").field(Attributes.QUOTA_DROPPED, 1).end();
    event(stored, 9, "not offered").end();
    byte[] record = offered.finish();
    OfferedEvents events =
        read(ByteBuffer.allocate(4 + record.length).putInt(record.length).put(record).array());

    EventBatch batch = new EventBatch();
    new Ingester("", 0, origin -> true)
        .accept(
            new KafkaRecord(0, 0, 0, ByteBuffer.wrap(stored.finish())),
            SeenEvents.of(List.of()),
            IngestRules.NONE,
            batch);
    events.add(batch, IntStream.range(0, batch.size()).toArray());

    assertThat(events.differing()).containsExactly(2L, 3L, 6L);
    assertThat(events.found()).isEqualTo(7);
  }

  @Test
  void refusesWhatIsNoListOfRecords() {
    assertThatThrownBy(() -> read(new byte[] {'t', 'e', 'x', 't'}))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("length");
  }

  private static OfferedEvents read(byte[] body) throws IOException {
    return OfferedEvents.read(new ByteArrayInputStream(body), IngestRules.NONE, 0);
  }

  private static RecordEncoder event(RecordEncoder encoder, long number, String message) {
    return encoder.begin(number, 1, Level.INFO, "a.B").message(message);
  }
}
