package io.logloom.runnables.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.pipelines.PipelineCheckpoints.Position;
import io.logloom.core.Json;
import io.logloom.core.event.Retention;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.PartitionPosition;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PartitionFeedTest {
  private static final String VERSION_1 =
      "{\"topicId\":\"topic\",\"offset\":7,\"missedRecords\":2,\"sources\":[]}";

  @Test
  void theNextOwnerGetsAllThatRecognisesTheLogAlsoWhereTheOffsetIsTheSame() throws IOException {
    PartitionFeed feed =
        new PartitionFeed("topic", 0, Json.MAPPER.readValue(VERSION_1, Position.class));
    assertThat(feed.at()).isEqualTo(PartitionPosition.at("topic", 7));

    PartitionPosition back = new PartitionPosition("topic", 4, 1_000, 3, 1);
    assertThat(feed.jumped(new Discontinuity(Discontinuity.Cause.TRUNCATED, feed.at(), back)))
        .isZero();
    feed.reached(back.movedTo(7));
    byte[] stored = Json.MAPPER.writeValueAsBytes(feed.position(Retention.ofDays(1)));

    Position handedOver = Json.MAPPER.readValue(stored, Position.class);
    assertThat(new PartitionFeed("topic", 0, handedOver).at()).isEqualTo(back.movedTo(7));
    assertThat(handedOver.missedRecords()).isEqualTo(2);
  }
}
