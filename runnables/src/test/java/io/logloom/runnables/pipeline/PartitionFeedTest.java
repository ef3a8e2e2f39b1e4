package io.logloom.runnables.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.pipelines.PipelineCheckpoints.Position;
import io.logloom.core.Json;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.SourceLookup;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.store.testing.MemoryCluster;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitionFeedTest {
  private static final String VERSION_1 =
      "{\"topicId\":\"topic\",\"offset\":7,\"missedRecords\":2,\"sources\":[]}";

  @Test
  void theNextOwnerGetsAllThatRecognisesTheLogAlsoWhereTheOffsetIsTheSame() throws IOException {
    PartitionFeed feed =
        new PartitionFeed(
            "topic", 0, Json.MAPPER.readValue(VERSION_1, Position.class), SourceLookup.NONE);
    assertThat(feed.cursor().position()).isEqualTo(PartitionPosition.at("topic", 7));

    MemoryCluster kafka = new MemoryCluster();
    kafka.topicId = "topic";
    IntStream.range(0, 4).forEach(record -> kafka.append(new byte[0]));
    kafka.electUncleanly(4);
    TopicCursor topic = new TopicCursor(kafka.openReader());
    topic.add(feed.cursor());
    List<Long> missed = new ArrayList<>();
    TopicCursor.Listener pipeline =
        new TopicCursor.Listener() {
          @Override
          public void record(PartitionCursor cursor, KafkaRecord record) throws IOException {
            cursor.read(record, IngestRules.NONE, new EventBatch());
          }

          @Override
          public void jumped(PartitionCursor cursor, Discontinuity jump) {
            missed.add(feed.jumped(jump));
          }
        };
    topic.check(pipeline);
    assertThat(missed).containsExactly(0L);
    IntStream.range(4, 7).forEach(record -> kafka.append(new byte[0]));
    topic.poll(Duration.ZERO, pipeline);
    PartitionPosition sameOffset = new PartitionPosition("topic", 7, kafka.now - 1, 1, 1);

    byte[] stored = Json.MAPPER.writeValueAsBytes(feed.position(Retention.ofDays(1)));

    Position handedOver = Json.MAPPER.readValue(stored, Position.class);
    assertThat(new PartitionFeed("topic", 0, handedOver, SourceLookup.NONE).cursor().position())
        .isEqualTo(sameOffset);
    assertThat(handedOver.missedRecords()).isEqualTo(2);
  }
}
