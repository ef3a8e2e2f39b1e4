package io.logloom.store.owner;

import io.logloom.core.event.Retention;
import io.logloom.core.intake.SeenSource;
import io.logloom.store.Layout;
import io.logloom.store.Store;
import io.logloom.store.counts.Counts;
import io.logloom.store.manifest.Losses;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.manifest.SealedFile;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.EventFileWriter;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.Documents;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The next manifest of a partition in the making, and the new files that it will name. */
final class Change {
  private static final Logger LOG = LoggerFactory.getLogger(Change.class);

  final Store store;
  final StorePolicy policy;

  /** The committed state that this change starts from. */
  final Manifest base;

  final List<RecentFile> recent;
  final Map<String, Long> sealedThrough;
  final List<Manifest.Move> moves;
  Manifest.Position position;
  Losses losses;
  Counts counts;
  @Nullable Retention retention;

  private final Layout.Writer writer;
  private final @Nullable String parent;
  private final SortedMap<String, Manifest.Day> days;
  private final Map<String, List<SealedFile>> changedDays = new TreeMap<>();
  private @Nullable String sourceList;
  private List<SeenSource> sources;

  Change(Store store, StorePolicy policy, long epoch, Manifest base, @Nullable String baseName) {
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
    this.sourceList = base.sourceList();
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
  String writeDocument(String directory, Layout.Kind kind, Object document) throws IOException {
    String name = kind.nameOf(newId());
    create(directory + "/" + name, document);
    return name;
  }

  /** Writes to the partition's directory, under a name that holds a {@link #newId}. */
  void writeDocument(String name, Object document) throws IOException {
    create(Layout.path(partition(), name), document);
  }

  private void create(String path, Object document) throws IOException {
    byte[] bytes = Documents.encode(document);
    try (OutputStream out = store.storage().create(path)) {
      out.write(bytes);
    }
  }

  /** Writes a file for the public tree. If the contents have no rows, there is none. */
  void addSealed(Contents contents) throws IOException {
    String id = newId();
    Optional<EventFile> staged = write(Layout.Kind.STAGED.nameOf(id), contents);
    if (staged.isPresent()) {
      FileLocation location = staged.get().location();
      List<StreamSummary> streams = staged.get().footer().streams();
      SealedFile file =
          new SealedFile(id, Layout.sealedPath(partition(), id, streams), location.size(), streams);
      dayOf(file).add(file);
      moves.add(new Manifest.Move(location.path(), file.path()));
    }
  }

  /** The file leaves the public tree at once, but stays for the reads that are using it. */
  void removeSealed(SealedFile file) throws IOException {
    dayOf(file).removeIf(listed -> listed.id().equals(file.id()));
    moves.add(
        new Manifest.Move(
            file.path(), Layout.path(partition(), Layout.Kind.REMOVED.nameOf(file.id()))));
  }

  Optional<EventFile> write(String name, Contents contents) throws IOException {
    try (EventFileWriter file =
        new EventFileWriter(
            store.storage(), Layout.path(partition(), name), policy.rowGroupBytes())) {
      contents.writeTo(file);
      return file.finish();
    }
  }

  /** Stores the sources that have changed since the source list was written. */
  void overrideSources(List<SeenSource> changed) {
    sources = changed;
  }

  void replaceSources(List<SeenSource> all) throws IOException {
    sourceList =
        all.isEmpty()
            ? null
            : writeDocument(
                Layout.directory(partition()), Layout.Kind.SOURCES, new Manifest.SourceList(all));
    sources = List.of();
  }

  /** Writes the day lists that have changed, and returns the manifest to commit. */
  Manifest finish() throws IOException {
    for (var day : changedDays.entrySet()) {
      if (day.getValue().isEmpty()) {
        days.remove(day.getKey());
      } else {
        String list =
            writeDocument(
                Layout.directory(partition()),
                Layout.Kind.DAY,
                new Manifest.DayList(day.getValue()));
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
        sourceList,
        sources,
        losses,
        counts,
        retention);
  }

  /** Makes a gap of a day whose list is damaged, which would otherwise hold up all upkeep. */
  boolean abandonIfDamaged(String day) throws IOException {
    Manifest.Day known = days.get(day);
    if (known == null) {
      return false;
    }
    try {
      store.sealedFiles(partition(), known);
      return false;
    } catch (DamagedFileException e) {
      Instant start = LocalDate.parse(day).atStartOfDay(ZoneOffset.UTC).toInstant();
      long end = start.plus(Duration.ofDays(1)).toEpochMilli() - 1;
      losses =
          losses.plus(
              new Losses.Gap(
                  start.toEpochMilli(), end, String.valueOf(e.getMessage()), known.list()));
      days.remove(day);
      return true;
    }
  }

  /** Goes on without a damaged list of sources. It only kept out what is sent again. */
  void abandonSourcesIfDamaged() throws IOException {
    try {
      store.seenEvents(base);
    } catch (DamagedFileException e) {
      LOG.error("Events that are sent again may be stored twice, because {}", e.getMessage());
      sourceList = null;
    }
  }

  private List<SealedFile> dayOf(SealedFile file) throws IOException {
    String day = Layout.day(file.streams().get(0).firstReceived());
    List<SealedFile> files = changedDays.get(day);
    if (files == null) {
      Manifest.Day known = abandonIfDamaged(day) ? null : days.get(day);
      files = new ArrayList<>(known == null ? List.of() : store.sealedFiles(partition(), known));
      changedDays.put(day, files);
    }
    return files;
  }

  /** The rows of a new file. */
  interface Contents {
    void writeTo(EventFileWriter file) throws IOException;
  }
}
