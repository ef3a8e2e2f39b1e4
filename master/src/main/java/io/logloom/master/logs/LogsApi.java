package io.logloom.master.logs;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.RetentionRules;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.http.Router;
import io.logloom.search.Cluster;
import io.logloom.search.LiveCluster;
import io.logloom.search.LogReader;
import io.logloom.search.ReadMemory;
import io.logloom.store.Store;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Owns the master's view of the store, and serves it. */
public final class LogsApi implements Closeable {
  private final Store store;
  private final LiveCluster cluster;
  private final LogReader reader;

  public LogsApi(
      Settings settings,
      Configuration hadoop,
      Coordination coordination,
      Topic topic,
      Router router)
      throws IOException {
    store = Store.open(settings, hadoop);
    cluster = new LiveCluster(settings, coordination, topic);
    reader = new LogReader(cluster, store, ReadMemory.ofHeap());
    new ReadRoutes(reader).addRoutes(router);
    new TallyRoutes(reader).addRoutes(router);
    RetentionRules rules = new RetentionRules(coordination, settings);
    new StoreRoutes(store, cluster, coordination, rules).addRoutes(router);
    new RetentionRoutes(store, cluster, rules, topic).addRoutes(router);
  }

  public Store store() {
    return store;
  }

  public Cluster cluster() {
    return cluster;
  }

  public LogReader reader() {
    return reader;
  }

  @Override
  public void close() throws IOException {
    cluster.close();
    store.close();
  }
}
