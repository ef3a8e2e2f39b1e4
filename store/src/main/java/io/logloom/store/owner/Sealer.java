package io.logloom.store.owner;

import io.logloom.record.StreamId;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Seals each Kafka key's recent rows into a file in the public tree: when their period has ended,
 * when they reach the size limit, on a flush, or to remove deleted rows.
 */
final class Sealer {
  // One step's work is bounded, so that saving goes on while thousands of streams are sealed.
  private static final int MAX_FILES = 64;
  private static final long MAX_BYTES = 256 << 20;

  private final ManifestUpdate update;
  private final MaintenanceRequest request;
  private final List<RecentFile> files;
  private final boolean periodOver;

  Sealer(ManifestUpdate update, MaintenanceRequest request) {
    StorePolicy policy = update.policy;
    long oldest =
        policy.periodOf(
            update.recent.isEmpty() ? request.now() : update.recent.get(0).firstReceived());
    this.update = update;
    this.request = request;
    this.files =
        update.recent.stream()
            .takeWhile(file -> policy.periodOf(file.firstReceived()) == oldest)
            .toList();
    this.periodOver =
        files.size() < update.recent.size() || oldest < policy.periodOf(request.now());
  }

  /** Adds to the update some of the sealing that is due, if any is. */
  boolean step() throws IOException {
    if (!mayBeDue()) {
      return false;
    }
    List<InputFile> inputs = new ArrayList<>();
    // In the order of streams, which is the order of the rows.
    SortedMap<StreamId, Group> groupOf = new TreeMap<>();
    Map<String, Group> byKey = new HashMap<>();
    for (RecentFile file : files) {
      InputFile input = InputFile.of(update, file);
      inputs.add(input);
      input
          .summaries()
          .forEach(
              summary ->
                  groupOf
                      .computeIfAbsent(
                          summary.stream(),
                          stream -> byKey.computeIfAbsent(keyOf(stream), key -> new Group()))
                      .add(file, summary));
    }

    Set<StreamId> sealed = new HashSet<>();
    long bytes = 0;
    for (Group group :
        groupOf.values().stream().filter(Group::isDue).distinct().limit(MAX_FILES).toList()) {
      if (bytes < MAX_BYTES) {
        update.addSealed(InputFile.rowsOf(inputs, group.streams, request));
        sealed.addAll(group.streams);
        bytes += group.bytes;
      }
    }
    sealed.forEach(
        stream ->
            update.sealedThrough.put(stream.toString(), files.get(files.size() - 1).sequence()));
    for (int i = 0; i < files.size(); i++) {
      if (sealed.containsAll(inputs.get(i).streams())) {
        update.recent.remove(files.get(i));
      }
    }
    return !sealed.isEmpty() || update.recent.size() < update.base.recent().size();
  }

  /** The manifest alone nearly always shows that no sealing is due. */
  private boolean mayBeDue() {
    if (files.isEmpty()) {
      return false;
    }
    RecentFile first = files.get(0);
    long period = update.policy.periodOf(first.firstReceived());
    return periodOver
        || isFlushed(first)
        || files.stream().mapToLong(RecentFile::size).sum() >= update.policy.sealBytes()
        || request.retention().deletions().stream()
            .anyMatch(deletion -> deletion.before() > period);
  }

  private boolean isFlushed(RecentFile file) {
    return request.flushOffset().stream().anyMatch(offset -> file.firstOffset() < offset);
  }

  /** Names may hold the Kafka key's separator, and a file must not mix namespaces. */
  private String keyOf(StreamId stream) {
    return stream.namespace() + "/" + stream.application() + "/" + update.policy.key().of(stream);
  }

  /** The streams that would share a sealed file. */
  private final class Group {
    final Set<StreamId> streams = new HashSet<>();
    long bytes;
    boolean requested;

    void add(RecentFile file, StreamSummary summary) {
      streams.add(summary.stream());
      bytes += summary.bytes();
      requested |=
          isFlushed(file)
              || summary.firstReceived() < request.retention().deletedBefore(summary.stream());
    }

    boolean isDue() {
      return periodOver || requested || bytes >= update.policy.sealBytes();
    }
  }
}
