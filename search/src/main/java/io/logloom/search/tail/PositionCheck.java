package io.logloom.search.tail;

import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import io.logloom.search.plan.ClusterState;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * What Kafka says about some positions, by partition. Asking fetches no records, and opens no
 * consumer unless a position is in doubt.
 *
 * @param positions where reading goes on
 */
record PositionCheck(
    TopicState topic,
    Map<Integer, PartitionPosition> positions,
    Map<Integer, Discontinuity> jumps) {
  static PositionCheck of(ClusterState cluster, Map<Integer, PartitionPosition> asked)
      throws IOException {
    Map<Integer, PartitionPosition> positions = new HashMap<>(asked);
    Map<Integer, Discontinuity> jumps = new TreeMap<>();
    try (TopicReader reader = cluster.openReader()) {
      asked.forEach(reader::start);
      TopicState topic =
          reader.check(
              new TopicReader.Listener() {
                @Override
                public void record(KafkaRecord record) {
                  throw new IllegalStateException("A check gives no records");
                }

                @Override
                public void reached(int partition, PartitionPosition position) {
                  positions.put(partition, position);
                }

                @Override
                public void jumped(int partition, Discontinuity jump) {
                  positions.put(partition, jump.to());
                  jumps.put(partition, jump);
                }
              });
      return new PositionCheck(topic, positions, jumps);
    }
  }
}
