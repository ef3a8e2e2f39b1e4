package io.logloom.search.plan;

import io.logloom.core.ingest.IngestRules;
import java.io.IOException;

/**
 * What one read has to look at, fixed when the read begins. Its files stay until it is closed.
 *
 * @param snapshot names each partition's files, and the position in Kafka at which they end
 * @param rules turn the records beyond those positions into events
 * @param filter picks the wanted events, of files and records alike
 */
public record ReadPlan(Snapshot snapshot, IngestRules rules, EventFilter filter)
    implements AutoCloseable {
  /** The plan takes the snapshot over, and closes it if it cannot be made. */
  public static ReadPlan of(ClusterState cluster, Snapshot snapshot, Selection selection)
      throws IOException {
    try {
      IngestRules rules = cluster.rules();
      return new ReadPlan(
          snapshot, rules, new EventFilter(selection, rules.retention(), cluster.now()));
    } catch (IOException | RuntimeException e) {
      snapshot.close();
      throw e;
    }
  }

  @Override
  public void close() {
    snapshot.close();
  }
}
