package io.logloom.master.yarn;

import io.logloom.master.Containers;
import java.util.List;

/**
 * What the scheduler has left for a queue. YARN says why an application master waits, but not why a
 * container does, so that is worked out from this.
 *
 * @param pending containers that the queue's applications have asked for and not got
 * @param availableMb what the queue may still use
 * @param freeMbByNode of each running node
 */
record Room(String queue, long pending, long usedMb, long availableMb, List<Long> freeMbByNode) {
  /** Why these containers have not been granted. */
  String explain(Containers missing) {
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
    if (freeMbByNode.isEmpty()) {
      return "no NodeManager is running";
    }
    if (mostFree < memoryMb) {
      return "the cluster is full, and no node has more than %d MB free".formatted(mostFree);
    }
    if (pending == 0) {
      return "the application master has not asked for them yet";
    }
    if (availableMb < memoryMb) {
      return "queue %s is at its limit, with %d MB used and %d MB left"
          .formatted(queue, usedMb, availableMb);
    }
    return "queue %s has %d pending and memory to spare; if this lasts, check its limits on users and cores"
        .formatted(queue, pending);
  }
}
