package io.logloom.master.cluster.yarn;

import io.logloom.master.cluster.ContainerSpec;
import java.util.List;

/**
 * What the scheduler has left for a queue. YARN says why an application master waits, but not why a
 * container does, so that is worked out from this.
 *
 * @param label of the nodes that the queue uses, or empty
 * @param asked whether the application master has requests that are not granted
 * @param availableMb what the queue may still use
 * @param freeMbByNode of each running node with that label
 */
record QueueHeadroom(
    String queue,
    String label,
    boolean asked,
    long usedMb,
    long availableMb,
    List<Long> freeMbByNode) {
  /** Why these containers have not been granted. */
  String explain(ContainerSpec missing) {
    return "Waiting for %d %s of %d MB and %d cores: %s"
        .formatted(
            missing.count(),
            missing.count() == 1 ? "container" : "containers",
            missing.memoryMb(),
            missing.cores(),
            cause(missing.memoryMb()));
  }

  private String cause(int memoryMb) {
    long mostFree = freeMbByNode.stream().max(Long::compare).orElse(0L);
    String labelled = label.isEmpty() ? "" : " with the label " + label;
    if (freeMbByNode.isEmpty()) {
      return "no NodeManager%s is running".formatted(labelled);
    }
    if (mostFree < memoryMb) {
      return "the cluster is full, and no node%s has more than %d MB free"
          .formatted(labelled, mostFree);
    }
    if (!asked) {
      return "the application master has not asked for them yet";
    }
    if (availableMb < memoryMb) {
      return "queue %s is at its limit, with %d MB used and %d MB left"
          .formatted(queue, usedMb, availableMb);
    }
    return "the nodes have memory to spare; if this lasts, check queue %s's limits on users and cores"
        .formatted(queue);
  }
}
