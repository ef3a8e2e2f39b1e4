package io.logloom.master.api.logs;

import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.FlushRequests;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import io.logloom.http.ApiException;
import io.logloom.search.plan.ClusterState;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.storage.UnreadableFileException;
import io.logloom.time.Deadline;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Asks the savers to seal all events that are in Kafka, and waits until they have. */
final class Flusher {
  private static final Duration CHECK_INTERVAL = Duration.ofMillis(50);

  /** Long enough for YARN to replace a saver. */
  private static final Duration STALL_LIMIT = Duration.ofMinutes(2);

  private final Store store;
  private final ClusterState cluster;
  private final FlushRequests requests;

  /** Why the manifests of some partitions could not be read, at the last look. */
  private final Map<Integer, String> unreadable = new TreeMap<>();

  Flusher(Store store, ClusterState cluster, FlushRequests requests) {
    this.store = store;
    this.cluster = cluster;
    this.requests = requests;
  }

  /** Returns how many partitions there are. */
  int run() throws IOException, InterruptedException {
    TopicState upTo = cluster.topic();
    while (!sealUpTo(upTo)) {
      upTo = cluster.topic();
    }
    Set<Integer> left = new TreeSet<>(upTo.unavailable());
    left.addAll(unreadable.keySet());
    if (!left.isEmpty()) {
      List<String> reasons = new ArrayList<>(unreadable.values());
      upTo.problem().ifPresent(reasons::add);
      throw ApiException.unavailable(
          "Partitions %s may not be sealed, because %s; the others are"
              .formatted(left, String.join(", and ", reasons)));
    }
    return upTo.partitions();
  }

  /** False if the topic no longer reaches that far. */
  private boolean sealUpTo(TopicState upTo) throws IOException, InterruptedException {
    try (Closeable request = requests.request(upTo)) {
      Map<Integer, Long> waiting = Map.of();
      Deadline stall = Deadline.after(STALL_LIMIT);
      while (true) {
        Map<Integer, Manifest> manifests = manifests(upTo);
        Jumps jumps = new Jumps();
        if (fallsShort(check(manifests, jumps), upTo)) {
          return false;
        }
        Map<Integer, Long> now = unsealed(manifests, jumps.partitions, upTo);
        if (now.isEmpty()) {
          return true;
        } else if (!now.equals(waiting)) {
          waiting = now;
          stall = Deadline.after(STALL_LIMIT);
        } else if (stall.hasPassed()) {
          throw ApiException.unavailable(
              "Partitions %s are not being sealed; 'logloom status' may say why"
                  .formatted(waiting.keySet()));
        }
        Thread.sleep(CHECK_INTERVAL.toMillis());
      }
    }
  }

  private Map<Integer, Manifest> manifests(TopicState topic) throws IOException {
    SortedMap<Integer, Checkpoint> checkpoints = cluster.checkpoints();
    Map<Integer, Manifest> manifests = new TreeMap<>();
    unreadable.clear();
    for (int id = 0; id < topic.partitions(); id++) {
      try {
        if (topic.isAvailable(id)) {
          manifests.put(id, store.manifest(id, checkpoints.getOrDefault(id, Checkpoint.NONE)));
        }
      } catch (UnreadableFileException e) {
        unreadable.put(id, String.valueOf(e.getMessage()));
      }
    }
    return manifests;
  }

  private TopicState check(Map<Integer, Manifest> manifests, Jumps jumps) throws IOException {
    try (TopicReader reader = cluster.openReader()) {
      manifests.forEach((partition, manifest) -> reader.start(partition, manifest.position()));
      return reader.check(jumps);
    }
  }

  private static boolean fallsShort(TopicState now, TopicState upTo) {
    return !TopicState.isSameTopic(now.id(), upTo.id())
        || now.partitions() < upTo.partitions()
        || IntStream.range(0, upTo.partitions())
            .anyMatch(id -> now.endOffsets().get(id) < upTo.endOffsets().get(id));
  }

  /** The partitions that have not been sealed that far, each with a number that shows progress. */
  private static Map<Integer, Long> unsealed(
      Map<Integer, Manifest> manifests, Set<Integer> outdated, TopicState upTo) {
    Map<Integer, Long> unsealed = new TreeMap<>();
    manifests.forEach(
        (partition, manifest) -> {
          long end = upTo.endOffsets().get(partition);
          if (outdated.contains(partition) || !manifest.hasSealed(upTo.id(), end)) {
            // Saving later records is no progress toward this flush.
            unsealed.put(
                partition,
                Math.min(end, manifest.position().offset()) + manifest.days().hashCode());
          }
        });
    return unsealed;
  }

  /** Collects the partitions whose saved offset counts in a log that has since been replaced. */
  private static final class Jumps implements TopicReader.Listener {
    final Set<Integer> partitions = new HashSet<>();

    @Override
    public void record(KafkaRecord record) {}

    @Override
    public void reached(int partition, PartitionPosition position) {}

    @Override
    public void jumped(int partition, Discontinuity jump) {
      partitions.add(partition);
    }
  }
}
