package io.logloom.store.owner;

import static java.util.Comparator.comparingLong;

import io.logloom.coordination.Checkpoint;
import io.logloom.core.event.Retention;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.store.Store;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Rebuilds a partition's checkpoint from its manifests, for when ZooKeeper's data is lost. */
public final class CheckpointRecovery {
  private CheckpointRecovery() {}

  /** The partitions that have a directory in the store. */
  public static List<Integer> storedPartitions(Store store) throws IOException {
    return store.storage().list(Layout.PRIVATE).stream()
        .map(Storage.Entry::name)
        .filter(name -> name.matches("\\d{1,9}"))
        .map(Integer::valueOf)
        .sorted()
        .toList();
  }

  /** Whether anything was ever committed. A second manifest is written only after the first was. */
  public static boolean hasHistory(Store store, int partition) throws IOException {
    return writers(store.storage(), partition).values().stream()
        .anyMatch(writer -> writer.sequence() > 1);
  }

  /**
   * The checkpoint of the latest epoch's latest readable manifest. That one may never have been
   * committed, which does no harm: its files were complete before it was written, and it continues
   * the last one that was.
   */
  public static Optional<Checkpoint> rebuild(Store store, int partition) throws IOException {
    Map<String, Layout.Writer> writers = writers(store.storage(), partition);
    long epoch = writers.values().stream().mapToLong(Layout.Writer::epoch).max().orElse(0);
    Comparator<Layout.Writer> order =
        comparingLong(Layout.Writer::epoch).thenComparingLong(Layout.Writer::sequence);
    List<String> latestFirst =
        writers.entrySet().stream()
            .filter(file -> file.getKey().endsWith(Layout.Kind.MANIFEST.nameOf("")))
            .sorted(Map.Entry.comparingByValue(order.reversed()))
            .map(Map.Entry::getKey)
            .toList();
    for (String name : latestFirst) {
      try {
        PartitionPosition position = store.manifest(partition, name).position();
        return Optional.of(new Checkpoint(epoch + 1, position.topicId(), position.offset(), name));
      } catch (DamagedFileException e) {
        // Its writer died in the middle of it.
      }
    }
    return Optional.empty();
  }

  /**
   * The retention in a rebuilt checkpoint's manifest, then in its parent. The first may be an
   * uncommitted one, from an owner that had just found ZooKeeper's rules gone.
   */
  public static List<Retention> retentionCopies(Store store, int partition, Checkpoint rebuilt)
      throws IOException {
    Manifest latest = store.manifest(partition, rebuilt);
    List<Manifest> manifests = new ArrayList<>(List.of(latest));
    String parent = latest.parent();
    try {
      if (parent != null) {
        manifests.add(store.manifest(partition, parent));
      }
    } catch (DamagedFileException e) {
      // It has been swept, so the latest was committed.
    }
    return manifests.stream().map(Manifest::retention).filter(Objects::nonNull).toList();
  }

  /** Logloom's files in a partition's directory, by name. */
  static Map<String, Layout.Writer> writers(Storage storage, int partition) throws IOException {
    Map<String, Layout.Writer> writers = new TreeMap<>();
    for (Storage.Entry entry : storage.list(Layout.directory(partition))) {
      Layout.writerOf(entry.name()).ifPresent(writer -> writers.put(entry.name(), writer));
    }
    return writers;
  }
}
