package io.logloom.store.owner;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Ownership;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.SeenSource;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.store.Store;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One owner's hold on a partition's files. If a method throws {@link OwnershipLostException}, the
 * writer is finished; after any other failure the committed state is as it was, and usable.
 */
public final class PartitionWriter {
  /** Changed sources ride in each manifest, until there are more than this and a tenth of all. */
  private static final int MAX_CHANGED_SOURCES = 2_000;

  /** All that decides on sealing and merging. The manifest holds the retention. */
  private record Situation(long sequence, long period, OptionalLong flushOffset) {}

  /** Some work on the files. */
  interface Step {
    /** Whether there was any to do. */
    boolean addTo(ManifestUpdate change) throws IOException;
  }

  private final Store store;
  private final StorePolicy policy;
  private final Ownership ownership;
  private final OrphanFileCleaner sweeper;
  private Manifest manifest;
  private @Nullable String manifestName;
  private @Nullable Situation settled;
  private long cleanedAt;
  private @Nullable Retention cleanedFor;

  private PartitionWriter(Store store, StorePolicy policy, Ownership ownership, Manifest manifest) {
    this.store = store;
    this.policy = policy;
    this.ownership = ownership;
    this.sweeper = new OrphanFileCleaner(store.storage(), policy.readGrace());
    this.manifest = manifest;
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
    ManifestUpdate change = writer.change();
    if (claimed.manifest() == null) {
      change.position = PartitionPosition.at(topicId, 0);
    }
    change.abandonSourcesIfDamaged();
    writer.commit(change);
    return writer;
  }

  /** The committed state. */
  public Manifest manifest() {
    return manifest;
  }

  /** Writes and commits the records since the last checkpoint. */
  public void save(PendingCommit unsaved, Retention retention) throws IOException {
    ManifestUpdate change = change();
    EventBatch events = unsaved.events();
    if (events.size() > 0) {
      String name = Layout.Kind.RECENT.nameOf(change.newId());
      EventFile file = change.write(name, out -> out.write(events)).orElseThrow();
      store.remember(file);
      change.recent.add(
          new RecentFile(
              name,
              file.location().size(),
              0,
              change.sequence(),
              change.position.offset(),
              events.received.get(0)));
      new CountsUpdater(change).add(events);
    }
    if (!unsaved.end().logId().equals(change.position.logId())) {
      change.recent.replaceAll(RecentFile::fromEarlierLog);
    }
    List<SeenSource> changed = unsaved.seen().changed();
    if (changed.size() > Math.max(MAX_CHANGED_SOURCES, unsaved.seen().baseSize() / 10)) {
      change.replaceSources(unsaved.seen().remembered(retention, unsaved.end().lastReceived()));
    } else {
      change.overrideSources(changed);
    }
    change.position = unsaved.end();
    change.retention = retention;
    change.losses = change.losses.plus(unsaved.losses());
    commit(change);
  }

  /**
   * Does one bounded step of moving, sealing, merging or expiring; false if none was due. A file
   * that cannot be read holds up only the kind of step that needs it, and is thrown after the rest.
   */
  public boolean upkeep(MaintenanceRequest demands) throws IOException {
    UnreadableFileException passedOver = null;
    ManifestUpdate change = change();
    for (Step step :
        List.<Step>of(
            this::finishMoves,
            next -> !demands.retention().equals(manifest.retention()),
            next -> reshape(next, demands),
            next -> expire(next, demands),
            next -> new CountsUpdater(next).step(demands.now()))) {
      change.retention = demands.retention();
      try {
        if (commitIf(step, change)) {
          return true;
        }
      } catch (UnreadableFileException e) {
        passedOver = e;
        change = change();
      }
    }
    if (passedOver != null) {
      throw passedOver;
    }
    return false;
  }

  /** Commits a step that is no part of upkeep, with all moves done before it and after it. */
  void amend(Step step) throws IOException {
    for (Step each : List.<Step>of(this::finishMoves, step, this::finishMoves)) {
      commitIf(each, change());
    }
  }

  /**
   * Deletes unused files, but none that a read of the manifest {@code oldestRead} or later needs.
   */
  public void sweep(long oldestRead, long now) throws IOException {
    sweeper.sweep(manifest, requireNonNull(manifestName), oldestRead, now);
  }

  private boolean commitIf(Step step, ManifestUpdate change) throws IOException {
    boolean changed = step.addTo(change);
    if (changed) {
      commit(change);
    }
    return changed;
  }

  private boolean finishMoves(ManifestUpdate change) throws IOException {
    Set<String> left = new LinkedHashSet<>();
    for (Manifest.Move move : change.moves) {
      store.storage().move(move.from(), move.to());
      if (!move.from().startsWith(Layout.PRIVATE)) {
        left.add(move.from().substring(0, move.from().lastIndexOf('/')));
      }
    }
    for (String namespace : left) {
      store.storage().delete(namespace);
      store.storage().delete(namespace.substring(0, namespace.indexOf('/')));
    }
    change.moves.clear();
    return !manifest.moves().isEmpty();
  }

  /** Finding that nothing is due can mean going through every stream, so it is not found twice. */
  private boolean reshape(ManifestUpdate change, MaintenanceRequest demands) throws IOException {
    Situation situation =
        new Situation(manifest.sequence(), policy.periodOf(demands.now()), demands.flushOffset());
    if (situation.equals(settled)) {
      return false;
    }
    if (new Sealer(change, demands).step()
        || Merger.step(change, demands.retention(), demands.now())) {
      return true;
    }
    settled = situation;
    return false;
  }

  private boolean expire(ManifestUpdate change, MaintenanceRequest demands) throws IOException {
    if (demands.retention().equals(cleanedFor)
        && demands.now() - cleanedAt < policy.cleanupInterval().toMillis()) {
      return false;
    }
    if (Expirer.step(change, demands.retention(), demands.now())) {
      return true;
    }
    cleanedFor = demands.retention();
    cleanedAt = demands.now();
    return false;
  }

  private ManifestUpdate change() {
    return new ManifestUpdate(store, policy, ownership.claimed().epoch(), manifest, manifestName);
  }

  private void commit(ManifestUpdate change) throws IOException {
    Manifest next = change.finish();
    String name =
        change.writeDocument(Layout.directory(next.partition()), Layout.Kind.MANIFEST, next);
    Ownership.Outcome outcome =
        ownership.commit(next.position().topicId(), next.position().offset(), name);
    if (outcome != Ownership.Outcome.COMMITTED) {
      throw new OwnershipLostException(next.partition(), outcome);
    }
    Sets.difference(OrphanFileCleaner.namesIn(manifest), OrphanFileCleaner.namesIn(next))
        .forEach(replaced -> store.forget(Layout.path(next.partition(), replaced)));
    manifest = next;
    manifestName = name;
  }
}
