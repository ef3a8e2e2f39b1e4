package io.logloom.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.Json;
import io.logloom.core.ingest.SourceLookup;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.tail.EventFeed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class StoredPositionTest {
  @Test
  void aPositionOfVersion1IsReadOnFrom() throws IOException {
    MemoryTopic topic = new MemoryTopic();
    for (int number = 0; number < 2; number++) {
      RecordEncoder encoder = new RecordEncoder(new Source(1, StreamId.parse("shop/billing/run")));
      encoder.begin(number, topic.now * 1_000_000, Level.ERROR, "test").message("boom").end();
      topic.append(encoder.finish());
    }
    String stored = "{\"topicId\":\"topic-0\",\"offsets\":[1],\"sources\":[]}";
    EventFeed.Position position = Json.MAPPER.readValue(stored, EventFeed.Position.class);
    List<Integer> sizes = new ArrayList<>();

    try (EventFeed feed =
        new EventFeed(
            topic, partition -> SourceLookup.NONE, position, origin -> true, text -> {})) {
      feed.poll(batch -> sizes.add(batch.size()));
    }

    assertThat(sizes).containsExactly(1);
  }
}
