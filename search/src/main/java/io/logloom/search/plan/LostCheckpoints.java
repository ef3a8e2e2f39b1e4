package io.logloom.search.plan;

import com.google.common.collect.Maps;
import io.logloom.coordination.Checkpoint;
import io.logloom.store.Store;
import io.logloom.store.owner.CheckpointRecovery;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the partitions that have stored files, but no checkpoint. That takes a listing of the
 * store, which is spared while the same partitions have checkpoints. Safe for many threads.
 */
public final class LostCheckpoints {
  /** How long files may go unnoticed that no saver has written, such as those of a backup. */
  private static final Duration LISTING_LIFETIME = Duration.ofMinutes(1);

  private record NoneLost(Store store, Set<Integer> committed, Deadline expiry) {}

  private final ClusterState cluster;
  private volatile @Nullable NoneLost last;

  public LostCheckpoints(ClusterState cluster) {
    this.cluster = cluster;
  }

  List<Integer> in(Store store, Map<Integer, Checkpoint> checkpoints) throws IOException {
    Set<Integer> committed = committed(checkpoints);
    NoneLost known = last;
    if (known != null
        && known.store().equals(store)
        && known.committed().equals(committed)
        && !known.expiry().hasPassed()) {
      return List.of();
    }
    List<Integer> lost = new ArrayList<>();
    for (int partition : CheckpointRecovery.storedPartitions(store)) {
      // The checkpoint is read again, in case the first commits have only just happened.
      if (!committed.contains(partition)
          && CheckpointRecovery.hasHistory(store, partition)
          && !committed(cluster.checkpoints()).contains(partition)) {
        lost.add(partition);
      }
    }
    // A ZooKeeper that has lost its data looks just like a new one.
    last =
        lost.isEmpty() && !committed.isEmpty()
            ? new NoneLost(
                store, committed, Deadline.after(LISTING_LIFETIME, cluster.ticker()::read))
            : null;
    return lost;
  }

  private static Set<Integer> committed(Map<Integer, Checkpoint> checkpoints) {
    return Maps.filterValues(checkpoints, checkpoint -> checkpoint.manifest() != null).keySet();
  }
}
