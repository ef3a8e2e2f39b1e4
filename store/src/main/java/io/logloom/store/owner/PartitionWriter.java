package io.logloom.store.owner;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Ownership;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.SourceLookup;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.store.Store;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Commits the changes of one partition's owner. If a method throws {@link OwnershipLostException},
 * the writer is finished; after any other failure the committed state is as it was, and usable.
 */
public final class PartitionWriter {
  /** All that decides on sealing and merging. The manifest holds the retention. */
  private record SealingInputs(long sequence, long period, OptionalLong flushOffset) {}

  /** Some work on the files. */
  interface Step {
    /** Whether there was any to do. */
    boolean addTo(ManifestUpdate update) throws IOException;
  }

  final Store store;
  final StorePolicy policy;

  private final Ownership ownership;
  private final OrphanFileCleaner cleaner;
  private Manifest manifest;
  private SourceLookup sources;
  private @Nullable String manifestName;
  private @Nullable SealingInputs nothingDueFor;
  private @Nullable MaintenanceRequest cleanup;
  private boolean cleanupDone;

  private PartitionWriter(Store store, StorePolicy policy, Ownership ownership, Manifest manifest) {
    this.store = store;
    this.policy = policy;
    this.ownership = ownership;
    this.cleaner = new OrphanFileCleaner(store.storage(), policy.readGrace());
    this.manifest = manifest;
    this.sources = store.sources().lookup(manifest);
    this.manifestName = ownership.claimed().manifest();
  }

  /** Takes over from the claimed checkpoint. A partition without one begins in {@code topicId}. */
  public static PartitionWriter open(
      Store store, StorePolicy policy, int partition, Ownership ownership, String topicId)
      throws IOException {
    Checkpoint claimed = ownership.claimed();
    // Starting afresh would store Kafka's records again, and sweep away the files that exist.
    if (claimed.manifest() == null && CheckpointRecovery.hasHistory(store, partition)) {
      throw new IOException(
          "Partition %d has stored files, but ZooKeeper has no checkpoint for it. Check zookeeper.quorum and root.namespace; if ZooKeeper's data was lost, run: logloom verify --repair"
              .formatted(partition));
    }
    PartitionWriter writer =
        new PartitionWriter(store, policy, ownership, store.manifest(partition, claimed));
    // Committed before anything is swept, so that the latest epoch's latest manifest is always
    // whole.
    ManifestUpdate update = writer.newUpdate();
    if (claimed.manifest() == null) {
      update.position = PartitionPosition.at(topicId, 0);
    }
    new SourcesUpdater(update).takeOver();
    writer.commit(update);
    return writer;
  }

  /** The committed state. */
  public Manifest manifest() {
    return manifest;
  }

  /** What has been seen up to the checkpoint. It stays valid while maintenance replaces files. */
  public SeenEvents seenEvents() {
    return SeenEvents.at(List.of(), (key, usable) -> sources.find(key, usable));
  }

  /** Commits the loss of the sources that were found damaged. False if none was. */
  boolean replaceDamagedSources() throws IOException {
    return commitIf(update -> new SourcesUpdater(update).replaceDamaged(), newUpdate());
  }

  /** Writes and commits the records since the last checkpoint. */
  public void save(PendingCommit unsaved, Retention retention) throws IOException {
    ManifestUpdate update = newUpdate();
    EventBatch events = unsaved.events();
    if (events.size() > 0) {
      long firstOffset = update.position.offset();
      long firstReceived = events.received.get(0);
      Optional<RecentFile> file =
          update.writeRecent(
              out -> out.write(events), 0, update.sequence(), firstOffset, firstReceived);
      update.recent.add(file.orElseThrow());
      new CountsUpdater(update).add(events);
    }
    if (!unsaved.end().logId().equals(update.position.logId())) {
      update.recent.replaceAll(RecentFile::fromEarlierLog);
    }
    new SourcesUpdater(update).add(unsaved.seen().changed());
    update.position = unsaved.end();
    update.retention = retention;
    update.losses = update.losses.plus(unsaved.losses());
    commit(update);
  }

  /**
   * Does one bounded step of moving, sealing, merging or expiring; false if none was due. A file
   * that cannot be read holds up only the kind of step that needs it, and is thrown after the rest.
   */
  public boolean maintain(MaintenanceRequest request) throws IOException {
    UnreadableFileException passedOver = null;
    ManifestUpdate update = newUpdate();
    for (Step step :
        List.<Step>of(
            this::finishMoves,
            next -> !request.retention().equals(manifest.retention()),
            next -> sealOrMerge(next, request),
            next -> expire(next, request),
            next -> new SourcesUpdater(next).merge(),
            next -> new CountsUpdater(next).step(request.now()))) {
      update.retention = request.retention();
      try {
        if (commitIf(step, update)) {
          return true;
        }
      } catch (UnreadableFileException e) {
        passedOver = e;
        update = newUpdate();
      }
    }
    if (passedOver != null) {
      throw passedOver;
    }
    return false;
  }

  /** Commits a step that is no part of maintenance, with all moves done before it and after it. */
  void amend(Step step) throws IOException {
    for (Step each : List.<Step>of(this::finishMoves, step, this::finishMoves)) {
      commitIf(each, newUpdate());
    }
  }

  /**
   * Deletes unused files, but none that a read of the manifest {@code oldestRead} or later needs.
   */
  public void sweep(long oldestRead, long now) throws IOException {
    cleaner.sweep(manifest, requireNonNull(manifestName), oldestRead, now);
  }

  private boolean commitIf(Step step, ManifestUpdate update) throws IOException {
    boolean changed = step.addTo(update);
    if (changed) {
      commit(update);
    }
    return changed;
  }

  private boolean finishMoves(ManifestUpdate update) throws IOException {
    Set<String> left = new LinkedHashSet<>();
    for (Manifest.Move move : update.moves) {
      store.storage().move(move.from(), move.to());
      if (!move.from().startsWith(Layout.PRIVATE)) {
        left.add(move.from().substring(0, move.from().lastIndexOf('/')));
      }
    }
    for (String namespace : left) {
      store.storage().delete(namespace);
      store.storage().delete(namespace.substring(0, namespace.indexOf('/')));
    }
    update.moves.clear();
    return !manifest.moves().isEmpty();
  }

  /** It remembers when nothing was due, since finding that out can mean visiting every stream. */
  private boolean sealOrMerge(ManifestUpdate update, MaintenanceRequest request)
      throws IOException {
    SealingInputs inputs =
        new SealingInputs(
            manifest.sequence(), policy.periodOf(request.now()), request.flushOffset());
    if (inputs.equals(nothingDueFor)) {
      return false;
    }
    if (new Sealer(update, request).step() || Merger.step(update, request)) {
      return true;
    }
    nothingDueFor = inputs;
    return false;
  }

  /**
   * All steps of a cleanup go by the time at which it began. Sources expire every second, so by the
   * present time it would rewrite their oldest file without end.
   */
  private boolean expire(ManifestUpdate update, MaintenanceRequest request) throws IOException {
    if (cleanup == null
        || !cleanup.retention().equals(request.retention())
        || request.now() - cleanup.now() >= policy.cleanupInterval().toMillis()) {
      cleanup = request;
      cleanupDone = false;
    }
    cleanupDone = cleanupDone || !Expirer.step(update, cleanup);
    return !cleanupDone;
  }

  private ManifestUpdate newUpdate() {
    return new ManifestUpdate(store, policy, ownership.claimed().epoch(), manifest, manifestName);
  }

  private void commit(ManifestUpdate update) throws IOException {
    Manifest next = update.finish();
    String name = update.writeDocument(Layout.Kind.MANIFEST, next);
    Ownership.Outcome outcome =
        ownership.commit(next.position().topicId(), next.position().offset(), name);
    if (outcome != Ownership.Outcome.COMMITTED) {
      throw new OwnershipLostException(next.partition(), outcome);
    }
    Sets.difference(OrphanFileCleaner.namesIn(manifest), OrphanFileCleaner.namesIn(next))
        .forEach(replaced -> store.forget(Layout.path(next.partition(), replaced)));
    manifest = next;
    sources = store.sources().lookup(next);
    manifestName = name;
  }
}
