package io.logloom.store.owner;

import io.logloom.core.event.Retention;
import io.logloom.core.ingest.SeenSource;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.store.Store;
import io.logloom.store.counts.Counts;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Losses;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.manifest.SealedFile;
import io.logloom.store.manifest.SourceFile;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.EventFileWriter;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.Documents;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A builder for a partition's next manifest, and the new files that it will name. */
final class ManifestUpdate {
  private static final Logger LOG = LoggerFactory.getLogger(ManifestUpdate.class);

  final Store store;
  final StorePolicy policy;

  /** The committed state that this update starts from. */
  final Manifest base;

  final List<RecentFile> recent;
  final Map<String, Long> sealedThrough;
  final List<Manifest.Move> moves;
  final List<SourceFile> sourceFiles;
  List<SeenSource> sources;
  PartitionPosition position;
  Losses losses;
  Counts counts;
  @Nullable Retention retention;

  private final Layout.Writer writer;
  private final @Nullable String parent;
  private final SortedMap<String, Manifest.Day> days;
  private final Map<String, List<SealedFile>> changedDays = new TreeMap<>();

  ManifestUpdate(
      Store store, StorePolicy policy, long epoch, Manifest base, @Nullable String baseName) {
    this.store = store;
    this.policy = policy;
    this.base = base;
    this.writer = new Layout.Writer(epoch, base.sequence() + 1);
    this.parent = baseName;
    this.position = base.position();
    this.recent = new ArrayList<>(base.recent());
    this.sealedThrough = new TreeMap<>(base.sealedThrough());
    this.days = new TreeMap<>(base.days());
    this.moves = new ArrayList<>(base.moves());
    this.sourceFiles = new ArrayList<>(base.sourceFiles());
    this.sources = base.sources();
    this.losses = base.losses();
    this.counts = base.counts();
    this.retention = base.retention();
  }

  int partition() {
    return base.partition();
  }

  long sequence() {
    return writer.sequence();
  }

  String newId() {
    return Layout.newId(writer);
  }

  /** Returns the new document's name. */
  String writeDocument(Layout.Kind kind, Object document) throws IOException {
    String name = kind.nameOf(newId());
    writeDocument(name, document);
    return name;
  }

  /** Writes to the partition's directory, under a name that holds a {@link #newId}. */
  void writeDocument(String name, Object document) throws IOException {
    byte[] bytes = Documents.encode(document);
    try (OutputStream out = store.storage().create(Layout.path(partition(), name))) {
      out.write(bytes);
    }
  }

  /** Writes a file for the public tree. If the contents have no rows, there is none. */
  void addSealed(Contents contents) throws IOException {
    publish(stage(contents));
  }

  /** Where the new file cannot be written, the old one stays. */
  void replaceSealed(SealedFile file, Contents contents) throws IOException {
    Optional<SealedFile> staged = stage(contents);
    // In this order, so that other engines never see an event twice.
    removeSealed(file);
    publish(staged);
  }

  void removeSealed(SealedFile file) throws IOException {
    dayOf(file).removeIf(listed -> listed.id().equals(file.id()));
    moveOut(file);
  }

  /** The file leaves the public tree at once, but stays for the reads that are using it. */
  void moveOut(SealedFile file) {
    moves.add(
        new Manifest.Move(
            file.path(), Layout.path(partition(), Layout.Kind.REMOVED.nameOf(file.id()))));
  }

  private Optional<SealedFile> stage(Contents contents) throws IOException {
    String id = newId();
    return write(Layout.Kind.STAGED.nameOf(id), contents)
        .map(
            staged -> {
              List<StreamSummary> streams = staged.footer().streams();
              String path = Layout.sealedPath(partition(), id, streams);
              return new SealedFile(id, path, staged.location().size(), streams);
            });
  }

  private void publish(Optional<SealedFile> staged) throws IOException {
    if (staged.isPresent()) {
      SealedFile file = staged.get();
      dayOf(file).add(file);
      moves.add(
          new Manifest.Move(
              Layout.path(partition(), Layout.Kind.STAGED.nameOf(file.id())), file.path()));
    }
  }

  /** Writes a recent file, for the caller to list. If the contents have no rows, there is none. */
  Optional<RecentFile> writeRecent(
      Contents contents, int merges, long sequence, long firstOffset, long firstReceived)
      throws IOException {
    String name = Layout.Kind.RECENT.nameOf(newId());
    Optional<EventFile> written = write(name, contents);
    written.ifPresent(store::remember);
    return written.map(
        file ->
            new RecentFile(
                name, file.location().size(), merges, sequence, firstOffset, firstReceived));
  }

  private Optional<EventFile> write(String name, Contents contents) throws IOException {
    try (EventFileWriter file =
        new EventFileWriter(
            store.storage(), Layout.path(partition(), name), policy.rowGroupBytes())) {
      contents.writeTo(file);
      return file.finish();
    }
  }

  /** Writes the day lists that have changed, and returns the manifest to commit. */
  Manifest finish() throws IOException {
    for (var day : changedDays.entrySet()) {
      if (day.getValue().isEmpty()) {
        days.remove(day.getKey());
      } else {
        String list = writeDocument(Layout.Kind.DAY, new Manifest.DayList(day.getValue()));
        days.put(day.getKey(), Manifest.Day.of(list, day.getValue()));
      }
    }
    long oldest = recent.isEmpty() ? Long.MAX_VALUE : recent.get(0).sequence();
    sealedThrough.values().removeIf(sequence -> sequence < oldest);
    return new Manifest(
        partition(),
        writer.epoch(),
        sequence(),
        parent,
        position,
        recent,
        sealedThrough,
        days,
        moves,
        // An owner's first commit has turned it into a file.
        /* sourceList= */ null,
        sourceFiles,
        sources,
        losses,
        counts,
        retention);
  }

  /**
   * A day's sealed files. If their list cannot be read, this update replaces it by one made from
   * the files' footers.
   */
  List<SealedFile> filesOf(String day) throws IOException {
    Manifest.Day known = days.get(day);
    if (known != null && !changes(day)) {
      try {
        return store.sealedFiles(partition(), known);
      } catch (UnreadableFileException e) {
        LOG.warn("Rebuilding the list for {}, because {}", day, e.getMessage());
        list(day, List.of(), SealedTree.filesOf(store, base, day));
      }
    }
    return List.copyOf(changedDays.getOrDefault(day, List.of()));
  }

  /** Whether this update gives the day a new list. */
  boolean changes(String day) {
    return changedDays.containsKey(day);
  }

  /** Lists files that were found in the tree beside these. One without a footer becomes a gap. */
  void list(String day, List<SealedFile> listed, List<SealedFile> found) throws IOException {
    List<SealedFile> files = new ArrayList<>(listed);
    Map<SealedFile, String> damaged = new LinkedHashMap<>();
    for (SealedFile file : found) {
      try {
        List<StreamSummary> streams =
            store.read(store.locate(partition(), file)).footer().streams();
        files.add(new SealedFile(file.id(), file.path(), file.size(), streams));
      } catch (DamagedFileException e) {
        damaged.put(file, String.valueOf(e.getMessage()));
      }
    }
    // Only now, since a footer that is out of reach must leave this update as it was.
    damaged.forEach(
        (file, reason) -> {
          String kept = Layout.Kind.REMOVED.nameOf(file.id());
          losses =
              losses.plus(new Losses.Gap(Layout.startOf(day), Layout.endOf(day), reason, kept));
          moveOut(file);
        });
    changedDays.put(day, files);
  }

  private List<SealedFile> dayOf(SealedFile file) throws IOException {
    String day = Layout.day(file.streams().get(0).firstReceived());
    List<SealedFile> files = changedDays.get(day);
    if (files == null) {
      files = new ArrayList<>(filesOf(day));
      changedDays.put(day, files);
    }
    return files;
  }

  /** The rows of a new file. */
  interface Contents {
    void writeTo(EventFileWriter file) throws IOException;
  }
}
