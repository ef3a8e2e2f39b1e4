package io.logloom.store.owner;

import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Losses;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.storage.Storage;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Deletes the files in a partition's directory that no manifest needs: replaced files, and those of
 * failed commits. That is safe even for a fenced owner: it stops when it sees a later epoch, and no
 * later manifest names a file that this owner's manifest has dropped.
 */
final class OrphanFileCleaner {
  /** When a file was first seen to be unused, and in which manifest. */
  private record Unused(long since, long sequence) {}

  private final Storage storage;
  private final Duration grace;
  private Map<String, Unused> unused = Map.of();

  OrphanFileCleaner(Storage storage, Duration grace) {
    this.storage = storage;
    this.grace = grace;
  }

  /** Keeps what the manifest names, and what reads of manifests from {@code oldestRead} on may. */
  void sweep(Manifest manifest, String manifestName, long oldestRead, long now) throws IOException {
    int partition = manifest.partition();
    Map<String, Layout.Writer> files = CheckpointRecovery.writers(storage, partition);
    if (files.values().stream().anyMatch(writer -> writer.epoch() > manifest.epoch())) {
      // An idle owner makes no commit that would tell it.
      throw new OwnershipLostException(partition);
    }
    Set<String> used = namesIn(manifest);
    used.add(manifestName);
    Map<String, Unused> remaining = new HashMap<>();
    for (String name : files.keySet()) {
      if (!used.contains(name)) {
        Unused state = unused.getOrDefault(name, new Unused(now, manifest.sequence()));
        if (now - state.since() >= grace.toMillis() && state.sequence() <= oldestRead) {
          storage.delete(Layout.path(partition, name));
        } else {
          remaining.put(name, state);
        }
      }
    }
    unused = remaining;
  }

  static Set<String> namesIn(Manifest manifest) {
    Set<String> names = new HashSet<>(manifest.documents());
    manifest.recent().forEach(file -> names.add(file.name()));
    manifest.sourceFiles().forEach(file -> names.add(file.name()));
    manifest
        .moves()
        .forEach(move -> names.add(move.from().substring(move.from().lastIndexOf('/') + 1)));
    manifest.losses().gaps().stream()
        .map(Losses.Gap::keptFile)
        .filter(Objects::nonNull)
        .forEach(names::add);
    return names;
  }
}
