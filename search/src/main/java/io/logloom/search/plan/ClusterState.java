package io.logloom.search.plan;

import com.google.common.base.Ticker;
import io.logloom.coordination.Checkpoint;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;

/** What a read needs to know of the running system, each as it is at the time of the call. */
public interface ClusterState {
  SortedMap<Integer, Checkpoint> checkpoints() throws IOException;

  /** The same object each time, where a listing of the store is worth sparing. */
  default LostCheckpoints lostCheckpoints() {
    return new LostCheckpoints(this);
  }

  TopicState topic() throws IOException;

  Retention retention() throws IOException;

  /**
   * What a reader of the topic applies. Unlike the retention alone, it may need the vault. It may
   * lag by a moment, but never behind the last call of {@link #checkpoints}.
   */
  IngestRules rules() throws IOException;

  /** The ids of the gaps that reads no longer report. */
  Set<String> acknowledgedGaps() throws IOException;

  /** Epoch milliseconds. */
  long now();

  /** The monotonic clock, for time limits. */
  default Ticker ticker() {
    return Ticker.systemTicker();
  }

  /** For the caller to close. */
  TopicReader openReader();

  /**
   * Keeps the files of these manifests, given as sequences by partition, until the result is run.
   */
  Runnable keepFiles(Map<Integer, Long> sequences);

  /** Keeps Kafka's records from these positions on, by partition, until the result is run. */
  Runnable keepRecords(Map<Integer, PartitionPosition> positions);
}
