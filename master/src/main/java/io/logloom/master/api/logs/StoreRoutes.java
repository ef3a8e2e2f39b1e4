package io.logloom.master.api.logs;

import static io.logloom.http.Parameter.flag;

import io.logloom.client.api.StoreApi.Flushed;
import io.logloom.client.api.StoreApi.Verification;
import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.FlushRequests;
import io.logloom.coordination.RetentionRules;
import io.logloom.core.event.Retention;
import io.logloom.http.Request;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Snapshot;
import io.logloom.store.Store;
import io.logloom.store.inspect.Verifier;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.owner.CheckpointRecovery;
import io.logloom.store.owner.DocumentRepair;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Flushing, verifying and repairing the store. */
public final class StoreRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(StoreRoutes.class);

  /** A busy saver can claim a partition back before its repair is committed. */
  private static final int REPAIR_ATTEMPTS = 5;

  private final Store store;
  private final StorePolicy policy;
  private final ClusterState cluster;
  private final Coordination coordination;
  private final RetentionRules rules;

  public StoreRoutes(
      Store store,
      StorePolicy policy,
      ClusterState cluster,
      Coordination coordination,
      RetentionRules rules) {
    this.rules = rules;
    this.store = store;
    this.policy = policy;
    this.cluster = cluster;
    this.coordination = coordination;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.OPERATIONS);
    api.post("/v3/flush", Rights.OPERATOR, Flushed.class, request -> flush())
        .about("flush", "Seals everything received so far");
    api.post("/v3/verify", Rights.OPERATOR, Verification.class, this::verify)
        .about("verify", "Checks the files against the checkpoints")
        .with(
            flag("repair")
                .about(
                    "First rebuilds checkpoints that are lost, and damaged lists and level counts."));
  }

  private Flushed flush() throws IOException, InterruptedException {
    int partitions = new Flusher(store, cluster, new FlushRequests(coordination)).run();
    return new Flushed(partitions);
  }

  private Verification verify(Request request) throws IOException {
    boolean repair = request.flag("repair");
    List<Integer> repaired = repair ? repairCheckpoints() : List.of();
    List<String> repairs = repair ? repairDocuments() : List.of();
    Store uncached = store.uncached();
    try (Snapshot snapshot = Snapshot.take(cluster, uncached)) {
      Verifier.Report report = new Verifier(uncached).verify(snapshot.manifests());
      return new Verification(
          report.files(),
          report.recentFiles(),
          report.events(),
          report.sealedBytes(),
          Stream.concat(snapshot.problems().values().stream(), report.problems().stream()).toList(),
          repaired,
          repairs);
    }
  }

  private List<Integer> repairCheckpoints() throws IOException {
    Store uncached = store.uncached();
    List<Integer> repaired = new ArrayList<>();
    try (Snapshot snapshot = Snapshot.take(cluster, uncached)) {
      for (int partition : snapshot.problems().keySet()) {
        try {
          Optional<Checkpoint> rebuilt = CheckpointRecovery.rebuild(uncached, partition);
          if (rebuilt.isPresent()) {
            // First the rules, or the partition's next owner would expire what they were keeping.
            for (Retention copy :
                CheckpointRecovery.retentionCopies(uncached, partition, rebuilt.get())) {
              rules.update(retention -> retention.withMissingFrom(copy));
            }
            new Checkpoints(coordination).restore(partition, rebuilt.get());
            repaired.add(partition);
          }
        } catch (UnreadableFileException e) {
          LOG.warn("Partition {} is not repaired: {}", partition, e.getMessage());
        }
      }
    }
    return repaired;
  }

  private List<String> repairDocuments() throws IOException {
    Store uncached = store.uncached();
    DocumentRepair repair = new DocumentRepair(uncached, policy, rules.current(), cluster.now());
    List<String> repairs = new ArrayList<>();
    try (Snapshot snapshot = Snapshot.take(cluster, uncached)) {
      for (Manifest manifest : snapshot.manifests()) {
        try {
          List<String> plan = repair.plan(manifest);
          if (!plan.isEmpty()) {
            apply(repair, manifest.partition());
            repairs.addAll(plan);
          }
        } catch (UnreadableFileException e) {
          LOG.warn("Partition {} is not repaired: {}", manifest.partition(), e.getMessage());
        }
      }
    }
    return repairs;
  }

  private void apply(DocumentRepair repair, int partition) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        repair.apply(partition, new Checkpoints(coordination).seize(partition));
        return;
      } catch (IOException e) {
        if (attempt == REPAIR_ATTEMPTS) {
          throw e;
        }
      }
    }
  }
}
