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
 * Seals each namespace's recent rows into a file in the public tree: when their period has ended,
 * when they reach the size limit, on a flush, or to remove deleted rows.
 */
final class Sealer {
  // One step's work is bounded, so that saving goes on while hundreds of namespaces are sealed.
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
    // In the order of namespaces, which is the order of the rows.
    SortedMap<String, Group> groups = new TreeMap<>();
    for (RecentFile file : files) {
      InputFile input = InputFile.of(update, file);
      inputs.add(input);
      for (StreamSummary summary : input.summaries()) {
        groups
            .computeIfAbsent(summary.stream().namespace(), Group::new)
            .add(inputs.size(), summary);
      }
    }
    Map<String, Integer> sealed = new HashMap<>();
    long bytes = 0;
    for (Group group : groups.values().stream().filter(Group::isDue).limit(MAX_FILES).toList()) {
      if (bytes < MAX_BYTES) {
        update.addSealed(InputFile.rowsOf(inputs.subList(0, group.inputs), group.streams, request));
        update.sealedThrough.put(group.namespace, files.get(group.inputs - 1).sequence());
        sealed.put(group.namespace, group.inputs);
        bytes += group.bytes;
      }
    }
    for (int i = 0; i < files.size(); i++) {
      int index = i;
      if (inputs.get(i).streams().stream()
          .allMatch(stream -> index < sealed.getOrDefault(stream.namespace(), 0))) {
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

  /** The rows that would share a sealed file: a namespace's, in the first few recent files. */
  private final class Group {
    final String namespace;
    final Set<StreamId> streams = new HashSet<>();
    int inputs;
    long bytes;
    boolean requested;

    Group(String namespace) {
      this.namespace = namespace;
    }

    /** Adds a part of the recent file with this number, counting from 1, unless it is full. */
    void add(int input, StreamSummary summary) {
      if (input == inputs || bytes < update.policy.sealBytes()) {
        inputs = input;
        streams.add(summary.stream());
        bytes += summary.bytes();
        requested |=
            isFlushed(files.get(input - 1))
                || summary.firstReceived() < request.retention().deletedBefore(summary.stream());
      }
    }

    boolean isDue() {
      return periodOver || requested || bytes >= update.policy.sealBytes();
    }
  }
}
