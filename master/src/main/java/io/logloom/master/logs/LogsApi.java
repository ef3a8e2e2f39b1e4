package io.logloom.master.logs;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.RetentionRules;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.Settings;
import io.logloom.master.http.Router;
import io.logloom.search.LiveCluster;
import io.logloom.search.LogReader;
import io.logloom.search.ReadMemory;
import io.logloom.search.Snapshot;
import io.logloom.store.Store;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Owns the master's view of the store, and serves it. */
public final class LogsApi implements Closeable {
  private final Store store;
  private final LiveCluster cluster;

  public LogsApi(
      Settings settings,
      Configuration hadoop,
      Coordination coordination,
      Topic topic,
      Router router)
      throws IOException {
    store = Store.open(settings, hadoop);
    cluster = new LiveCluster(settings, coordination, topic);
    new ReadRoutes(new LogReader(cluster, store, ReadMemory.ofHeap())).addRoutes(router);
    new StoreRoutes(store, cluster, coordination).addRoutes(router);
    new RetentionRoutes(store, cluster, new RetentionRules(coordination, settings), topic)
        .addRoutes(router);
  }

  /** Every partition's committed manifest, which holds its position and its losses. */
  public Snapshot snapshot() throws IOException {
    return Snapshot.take(cluster, store);
  }

  @Override
  public void close() throws IOException {
    cluster.close();
    store.close();
  }
}
