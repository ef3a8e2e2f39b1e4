package io.logloom.master.quota;

import io.logloom.coordination.Quotas;
import io.logloom.coordination.Quotas.Quota;
import io.logloom.coordination.Quotas.Table;
import io.logloom.core.PeriodicTask;
import io.logloom.record.QuotaLevel;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Snapshot;
import io.logloom.store.Store;
import io.logloom.store.inspect.Inventory;
import io.logloom.store.parquet.StreamSummary;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compares what each namespace has stored today with its quota, and publishes what it takes. */
public final class QuotaMeter {
  private static final Logger LOG = LoggerFactory.getLogger(QuotaMeter.class);
  private static final Duration INTERVAL = Duration.ofSeconds(5);
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  /** What has been saved of one day of receipt, in UTC. */
  record Day(long start, Map<String, DayUsage> namespaces, List<String> problems) {
    DayUsage of(String namespace) {
      return namespaces.getOrDefault(namespace, new DayUsage());
    }

    /** The same quotas, each with what its namespace takes for the rest of this day. */
    Table appliedTo(Table table) {
      Map<String, Quota> applied = new TreeMap<>(table.namespaces());
      applied.replaceAll(this::applied);
      return new Table(applied);
    }

    private Quota applied(String namespace, Quota quota) {
      return new Quota(quota.bytes(), of(namespace).levelUnder(quota.bytes()), start + DAY_MILLIS);
    }
  }

  private final Quotas quotas;
  private final ClusterState cluster;
  private final Store store;

  public QuotaMeter(Quotas quotas, ClusterState cluster, Store store) {
    this.quotas = quotas;
    this.cluster = cluster;
    this.store = store;
  }

  public Closeable start(BooleanSupplier leading) {
    PeriodicTask.Task round =
        () -> {
          if (leading.getAsBoolean() && !quotas.read().namespaces().isEmpty()) {
            publish(measure());
          }
        };
    return new PeriodicTask("measure the quotas", round).every(INTERVAL);
  }

  Day measure() throws IOException {
    long start = cluster.now() / DAY_MILLIS * DAY_MILLIS;
    try (Snapshot snapshot = Snapshot.take(cluster, store)) {
      Inventory inventory = Inventory.since(store, snapshot.manifests(), start);
      Map<String, DayUsage> namespaces = new HashMap<>();
      for (StreamSummary part : inventory.parts()) {
        namespaces
            .computeIfAbsent(part.stream().namespace(), name -> new DayUsage())
            .add(part.bytes(), part.levels());
      }
      List<String> problems = new ArrayList<>(snapshot.problems().values());
      problems.addAll(inventory.problems());
      return new Day(start, namespaces, problems);
    }
  }

  /** Writes only a change, since every running program watches the znode. */
  void publish(Day day) throws IOException {
    Table before = quotas.read();
    Table after = day.appliedTo(before);
    if (after.equals(before)) {
      return;
    }
    quotas.update(day::appliedTo);
    for (String namespace : after.namespaces().keySet()) {
      QuotaLevel takes = after.levelOf(namespace, day.start());
      if (takes != before.levelOf(namespace, day.start())) {
        LOG.warn(
            "Under its daily quota, the namespace {} now takes {}", namespace, takes.inWords());
      }
    }
  }
}
