package io.logloom.master.cluster.topic;

import io.logloom.alerts.AlertService;
import io.logloom.coordination.ActiveReads;
import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.pipelines.PipelineCheckpoints;
import io.logloom.coordination.pipelines.PipelineDeployment;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicState;
import io.logloom.store.Store;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Everything that reads the topic, whether or not it is running now. */
public record TopicConsumers(Coordination coordination, Store store) {
  private interface PositionSource {
    PartitionPosition in(int partition) throws IOException;
  }

  /** By each consumer's name, where it would go on in the partitions that it needs. */
  public Map<String, Map<Integer, PartitionPosition>> positions(TopicState topic)
      throws IOException {
    PartitionPosition start = PartitionPosition.at(topic.id(), 0);
    Map<String, Map<Integer, PartitionPosition>> consumers = new LinkedHashMap<>();
    Map<Integer, Checkpoint> checkpoints = new Checkpoints(coordination).all();
    consumers.put(
        "the savers",
        inEach(topic, id -> saved(id, checkpoints.getOrDefault(id, Checkpoint.NONE), start)));
    for (PipelineDeployment.Entry pipeline : PipelineDeployment.read(coordination).pipelines()) {
      PipelineCheckpoints own = new PipelineCheckpoints(coordination, pipeline.name());
      consumers.put(
          "pipeline " + pipeline.name(),
          inEach(topic, id -> own.read(id).position().inTopic(topic.id())));
    }
    List<PartitionPosition> alerts = AlertService.positions(coordination);
    if (!alerts.isEmpty()) {
      consumers.put("the alerts", inEach(topic, id -> id < alerts.size() ? alerts.get(id) : start));
    }
    consumers.put("a running read", new ActiveReads(coordination).earliestPositions());
    return consumers;
  }

  /** Kafka is what a repair would fall back on, so a manifest that is unreadable saves nothing. */
  private PartitionPosition saved(int partition, Checkpoint checkpoint, PartitionPosition start)
      throws IOException {
    try {
      return store.manifest(partition, checkpoint).position();
    } catch (UnreadableFileException e) {
      return start;
    }
  }

  private static Map<Integer, PartitionPosition> inEach(TopicState topic, PositionSource source)
      throws IOException {
    Map<Integer, PartitionPosition> positions = new HashMap<>();
    for (int partition = 0; partition < topic.partitions(); partition++) {
      positions.put(partition, source.in(partition));
    }
    return positions;
  }
}
