package io.logloom.search.plan;

import static java.util.stream.Collectors.toMap;

import io.logloom.coordination.Checkpoint;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Every partition's manifest as of one moment. Their files stay until it is closed.
 *
 * @param problems for each partition whose stored events are out of reach, why
 */
public record Snapshot(List<Manifest> manifests, Map<Integer, String> problems, Runnable release)
    implements AutoCloseable {
  public static Snapshot take(ClusterState cluster, Store store) throws IOException {
    SortedMap<Integer, Checkpoint> checkpoints = cluster.checkpoints();
    List<Manifest> manifests = new ArrayList<>();
    Map<Integer, String> problems = new TreeMap<>();
    for (var checkpoint : checkpoints.entrySet()) {
      try {
        if (checkpoint.getValue().manifest() != null) {
          manifests.add(store.manifest(checkpoint.getKey(), checkpoint.getValue()));
        }
      } catch (UnreadableFileException e) {
        problems.put(
            checkpoint.getKey(),
            "Partition %d cannot be read, because %s"
                .formatted(checkpoint.getKey(), e.getMessage()));
      }
    }
    for (int partition : cluster.lostCheckpoints().in(store, checkpoints)) {
      problems.put(partition, "Partition " + partition + " has stored files, but no checkpoint");
    }
    return new Snapshot(
        manifests,
        problems,
        cluster.keepFiles(
            manifests.stream().collect(toMap(Manifest::partition, Manifest::sequence))));
  }

  @Override
  public void close() {
    release.run();
  }
}
