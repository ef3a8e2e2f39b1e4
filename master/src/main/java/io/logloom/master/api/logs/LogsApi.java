package io.logloom.master.api.logs;

import io.logloom.coordination.AcknowledgedGaps;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.TopicOwnership;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.Settings;
import io.logloom.http.Router;
import io.logloom.runnables.program.Runs;
import io.logloom.search.LogReader;
import io.logloom.search.VaultReader;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.LiveClusterState;
import io.logloom.search.plan.ReadMemory;
import io.logloom.store.Store;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.vault.ChainStore;
import io.logloom.store.vault.LiveRules;
import io.logloom.store.vault.Vault;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Owns the master's view of the store, and serves it. */
public final class LogsApi implements Closeable {
  private final Store store;
  private final LiveClusterState cluster;
  private final LogReader reader;
  private final ScopeLookup scopes;
  private final Vault vault;
  private final LiveRules rules;
  private final VaultReader originals;

  public LogsApi(
      Settings settings,
      Configuration hadoop,
      Coordination coordination,
      Topic topic,
      Router router)
      throws IOException {
    store = Store.open(settings, hadoop);
    vault = Vault.open(settings, hadoop);
    rules = new LiveRules(settings, hadoop, coordination, vault);
    cluster = new LiveClusterState(settings, coordination, topic, rules);
    ReadMemory memory = ReadMemory.ofHeap();
    reader = new LogReader(cluster, store, memory);
    originals = new VaultReader(cluster, vault, memory);
    scopes = new ScopeLookup(cluster, store, new Runs(coordination));
    new ReadRoutes(reader, scopes).addRoutes(router);
    new AggregateRoutes(reader, scopes).addRoutes(router);

    new StoreRoutes(store, StorePolicy.of(settings), cluster, coordination, rules.retention())
        .addRoutes(router);
    new GapRoutes(store, cluster, new AcknowledgedGaps(coordination)).addRoutes(router);
    new RetentionRoutes(
            store,
            cluster,
            reader,
            scopes,
            rules.retention(),
            new TopicOwnership(coordination, topic))
        .addRoutes(router);
  }

  public Store store() {
    return store;
  }

  public ClusterState cluster() {
    return cluster;
  }

  public LogReader reader() {
    return reader;
  }

  public ScopeLookup scopes() {
    return scopes;
  }

  public Vault vault() {
    return vault;
  }

  public VaultReader originals() {
    return originals;
  }

  public ChainStore chains() {
    return rules.chains();
  }

  @Override
  public void close() throws IOException {
    cluster.close();
    vault.close();
    store.close();
  }
}
