package io.logloom.store.owner;

import io.logloom.coordination.Ownership;
import io.logloom.core.event.Retention;
import io.logloom.store.Store;
import io.logloom.store.counts.Span;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Losses;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.SealedFile;
import io.logloom.store.manifest.SourceFile;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Replaces a partition's damaged documents, and takes back the days that 0.1.0 gave up for a
 * damaged list. What cannot be read at present is left as it is.
 */
public final class DocumentRepair {
  private final Store store;
  private final StorePolicy policy;
  private final Retention retention;
  private final long now;

  /** The store should be {@linkplain Store#uncached uncached}, or it would hide damage. */
  public DocumentRepair(Store store, StorePolicy policy, Retention retention, long now) {
    this.store = store;
    this.policy = policy;
    this.retention = retention;
    this.now = now;
  }

  /**
   * What {@link #apply} would do, in sentences. It writes nothing, and reads the footers that are
   * needed, so that the partition has to be held only briefly.
   */
  public List<String> plan(Manifest manifest) throws IOException {
    List<String> repairs = new ArrayList<>();
    try {
      store.sources().listOf(manifest);
    } catch (DamagedFileException e) {
      repairs.add("Dropped the damaged list of sources");
    }
    for (SourceFile file : manifest.sourceFiles()) {
      try {
        store.sources().check(manifest.partition(), file);
      } catch (DamagedFileException e) {
        repairs.add("Dropped the damaged sources in " + file.name());
      }
    }
    ManifestUpdate unused = new ManifestUpdate(store, policy, manifest.epoch(), manifest, null);
    repairs.addAll(repairDays(unused));
    for (Span span : manifest.counts().spans()) {
      if (new CountsUpdater(unused).isDamaged(span)) {
        repairs.add("Replaced the damaged level counts " + span.id());
      }
    }
    return repairs.stream().map(text -> text + " of partition " + manifest.partition()).toList();
  }

  /**
   * Repairs a partition that has a manifest, after {@link #plan}. Its saver finds itself fenced,
   * and claims it anew.
   */
  public void apply(int partition, Ownership ownership) throws IOException {
    PartitionWriter.open(store, policy, partition, ownership, "")
        .amend(
            update -> {
              repairDays(update);
              new CountsUpdater(update).replaceDamaged();
              new SourcesUpdater(update).replaceDamaged();
              return true;
            });
  }

  private List<String> repairDays(ManifestUpdate update) throws IOException {
    List<String> repairs = new ArrayList<>();
    Set<String> days = new TreeSet<>(update.base.days().keySet());
    days.addAll(SealedTree.days(store));
    update.losses.gaps().stream()
        .filter(Losses.Gap::isOfDayList)
        .forEach(gap -> days.add(Layout.day(gap.from())));
    for (String day : days) {
      try {
        List<SealedFile> listed = update.filesOf(day);
        if (Layout.endOf(day) < retention.earliestCutoff(now)
            && removeUnlisted(update, day, listed)) {
          repairs.add("Removed the expired, unlisted files for " + day);
        } else if (takeBack(update, day, listed) || update.changes(day)) {
          repairs.add("Rebuilt the list for " + day);
        }
      } catch (UnreadableFileException e) {
        // Verifying reports it.
      }
    }
    return repairs;
  }

  private boolean removeUnlisted(ManifestUpdate update, String day, List<SealedFile> listed)
      throws IOException {
    List<SealedFile> files = unlisted(update, day, listed);
    files.forEach(update::moveOut);
    return !files.isEmpty();
  }

  /**
   * Only a day that is a gap: any other unlisted file is of a commit that was undone, and its
   * events have been saved again. Readers and savers apply deletions and expiry as to every file.
   */
  private boolean takeBack(ManifestUpdate update, String day, List<SealedFile> listed)
      throws IOException {
    List<Losses.Gap> gaps =
        update.losses.gaps().stream()
            .filter(gap -> gap.from() <= Layout.startOf(day) && gap.until() >= Layout.endOf(day))
            .filter(gap -> gap.isOfDayList() || gap.keptFile() == null)
            .toList();
    if (gaps.isEmpty()) {
      return false;
    }
    List<SealedFile> files = unlisted(update, day, listed);
    if (!files.isEmpty() && !retention.hasAllDeletionsSince(Layout.startOf(day))) {
      return false;
    }
    if (!files.isEmpty()) {
      update.list(day, listed, files);
    }
    List<Losses.Gap> closed = gaps.stream().filter(Losses.Gap::isOfDayList).toList();
    update.losses = update.losses.without(closed);
    return !files.isEmpty() || !closed.isEmpty();
  }

  private List<SealedFile> unlisted(ManifestUpdate update, String day, List<SealedFile> listed)
      throws IOException {
    Set<String> known = new HashSet<>();
    listed.forEach(file -> known.add(file.path()));
    update.moves.forEach(move -> known.add(move.from()));
    return SealedTree.filesOf(store, update.base, day).stream()
        .filter(file -> !known.contains(file.path()))
        .toList();
  }
}
