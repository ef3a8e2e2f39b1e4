package io.logloom.store.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import com.google.common.reflect.Reflection;
import io.logloom.coordination.Ownership;
import io.logloom.core.column.Bytes;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.Settings;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.store.Store;
import io.logloom.store.counts.CountTable;
import io.logloom.store.counts.Counts;
import io.logloom.store.counts.Resolution;
import io.logloom.store.counts.Series;
import io.logloom.store.counts.Span;
import io.logloom.store.counts.Timeline;
import io.logloom.store.inspect.Verifier;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.owner.PartitionSaver;
import io.logloom.store.owner.PartitionWriter;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.storage.LocalStorage;
import io.logloom.store.storage.Storage;
import io.logloom.store.storage.UnreadableFileException;
import io.logloom.store.vault.Vault;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Real savers over a cluster and a disk that are in memory, and plain ways to see their work. */
public class TestPartition {
  public final MemoryCluster cluster = new MemoryCluster();
  public final Path root = newDisk();
  final Path vaultRoot = newDisk();
  public final Storage storage = LocalStorage.ownerOnly(root);
  public final Vault vault = new Vault(LocalStorage.ownerOnly(vaultRoot), 3);
  public final StorePolicy policy;

  /** The messages of {@link #sendWithoutSource}. */
  public final List<String> sent = new ArrayList<>();

  private int sources;

  /** What a level count is of. */
  public record Cell(Series series, long time, Level level) {}

  /** One life of a saver. */
  public final class Saver implements TopicCursor.Listener {
    final TopicCursor cursor = new TopicCursor(cluster.openReader());
    public final PartitionSaver partition;

    public Saver(Ownership ownership, Storage disk) throws IOException {
      Store store = new Store(disk);
      partition =
          new PartitionSaver(
              PartitionWriter.open(store, policy, 0, ownership, cluster.topicId),
              vault,
              cursor,
              cluster::rules,
              () -> Instant.ofEpochMilli(cluster.now));
    }

    public Saver() throws IOException {
      this(cluster.claim(), storage);
    }

    public void poll() throws IOException {
      cursor.poll(Duration.ZERO, this);
    }

    public boolean maintain(List<TopicState> flushes) throws IOException {
      return partition.maintain(cluster.topic(), cluster.now, flushes);
    }

    /** Saves all records, and does all the maintenance that is due. */
    public void catchUp(List<TopicState> flushes) throws IOException {
      do {
        poll();
      } while (!partition.checkpoint() || cluster.checkpoint.offset() < cluster.records.size());
      for (int steps = 0; maintain(flushes); steps++) {
        assertThat(steps).as("steps of maintenance").isLessThan(1_000);
      }
    }

    /** Saves all records, and seals them. */
    public void flush() throws IOException {
      catchUp(List.of(cluster.topic()));
    }

    /** Saves all records in one checkpoint, though a poll gives only a few. */
    public void saveAtOnce() throws IOException {
      for (long left = cluster.records.size() - cluster.checkpoint.offset(); left > 0; left--) {
        poll();
      }
      catchUp(List.of());
    }

    /** Deletes the unused files, which takes two sweeps and the grace period between them. */
    public void sweep() throws IOException {
      partition.sweep(Long.MAX_VALUE);
      cluster.now += policy.readGrace().toMillis();
      partition.sweep(Long.MAX_VALUE);
    }

    @Override
    public void record(PartitionCursor ignored, KafkaRecord record) throws IOException {
      partition.accept(record);
    }

    @Override
    public void jumped(PartitionCursor ignored, Discontinuity jump) throws IOException {
      partition.jumped(jump);
    }
  }

  public TestPartition(StorePolicy policy) {
    this.policy = policy;
  }

  public TestPartition() {
    this(StorePolicy.of(Settings.of(Map.of())));
  }

  /** The default policy, but for how many sources a manifest holds. */
  public static StorePolicy withManifestSources(int count) {
    StorePolicy usual = StorePolicy.of(Settings.of(Map.of()));
    return new StorePolicy(
        usual.sealAge(),
        usual.sealBytes(),
        usual.rowGroupBytes(),
        usual.mergeWidth(),
        count,
        usual.cleanupInterval(),
        usual.cleanupBatchSize(),
        usual.readGrace());
  }

  /**
   * Appends a file's events from {@code from} up to {@code to}, as {@code STREAM SOURCE#NUMBER}.
   */
  public void sendFile(String stream, long source, int from, int to) {
    RecordEncoder encoder =
        new RecordEncoder(new Source(source, StreamId.parse(stream)).with(Attributes.FILE, "log"));
    for (int number = from; number < to; number++) {
      String message = stream + " " + source + "#" + number;
      encoder.begin(number, cluster.now * 1_000_000, Level.INFO, "").message(message).end();
    }
    cluster.append(encoder.finish());
  }

  /** Appends one record of a new source. */
  public void send(String stream, String... messages) {
    RecordEncoder encoder = new RecordEncoder(new Source(sources++, StreamId.parse(stream)));
    for (int number = 0; number < messages.length; number++) {
      encoder
          .begin(number, cluster.now * 1_000_000, Level.INFO, "")
          .message(messages[number])
          .end();
    }
    cluster.append(encoder.finish());
  }

  /** Appends a record an event. All claim one time, so only their offsets tell their ids apart. */
  public void sendWithoutSource(int events) {
    for (int i = 0; i < events; i++) {
      String message = "event " + sent.size();
      sent.add(message);
      cluster.append(
          "{\"timestamp\":\"2027-01-01T10:00:00Z\",\"message\":\"%s\"}"
              .formatted(message)
              .getBytes(UTF_8));
    }
  }

  /** The offset up to which {@link #messages} and {@link #counts} cover the records. */
  public long readableOffset() {
    return cluster.checkpoint.offset();
  }

  public List<String> messages() throws IOException {
    return messages(storage);
  }

  /** Of the events that the checkpoint names and retention keeps, oldest first. */
  public List<String> messages(Storage disk) throws IOException {
    Manifest manifest = manifest();
    Store store = new Store(disk);
    ListMultimap<EventId, String> found = MultimapBuilder.treeKeys().arrayListValues().build();
    Predicate<StreamId> all = stream -> true;
    Map<FileLocation, Predicate<StreamId>> files = new LinkedHashMap<>();
    Retention retention = cluster.retention;
    long now = cluster.now;
    Runnable release = cluster.keepFiles(manifest.sequence());
    try {
      manifest
          .recent()
          .forEach(
              file -> files.put(store.locate(0, file), stream -> manifest.isLive(file, stream)));
      for (Manifest.Day day : manifest.days().values()) {
        store.sealedFiles(0, day).forEach(file -> files.put(store.locate(0, file), all));
      }
      for (var file : files.entrySet()) {
        forEachRow(
            store.read(file.getKey()),
            (rows, row) -> {
              StreamId stream = rows.originOf(row).stream();
              if (file.getValue().test(stream)
                  && rows.received.get(row) >= retention.cutoff(stream, now)) {
                found.put(rows.eventId(row), rows.message.get(row));
              }
            });
      }
    } finally {
      release.run();
    }
    return List.copyOf(found.values());
  }

  /** All the counts that are kept at a resolution, which must be complete. */
  public Multiset<Cell> counts(Resolution resolution, Storage disk) throws IOException {
    Counts counts = manifest().counts();
    List<CountTable> tables = new ArrayList<>(List.of(counts.latest()));
    for (Span span : counts.spans()) {
      assertThat(span.incomplete()).isFalse();
      if (span.finest().compareTo(resolution) <= 0) {
        tables.add(new Store(disk).countTable(0, span.document(resolution)));
      }
    }
    Multiset<Cell> cells = HashMultiset.create();
    for (CountTable.Entry entry :
        tables.stream().flatMap(table -> table.entries().stream()).toList()) {
      Timeline.unpack(
          entry.counts(),
          (second, level, count) ->
              cells.add(
                  new Cell(entry.series(), resolution.floor(second), Level.values()[level]),
                  (int) count));
    }
    cells.removeIf(cell -> cell.time() < resolution.keptFrom(cluster.now / 1_000));
    return cells;
  }

  /** The same disk, on which the files with these paths cannot be read. */
  public Storage withMissingBlocks(Set<String> outOfReach) {
    return Reflection.newProxy(
        Storage.class,
        (proxy, method, arguments) -> {
          if (method.getName().startsWith("read") && outOfReach.contains((String) arguments[0])) {
            throw new UnreadableFileException(
                arguments[0] + " has a block with no good replica", new IOException());
          }
          try {
            return method.invoke(storage, arguments);
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        });
  }

  /** What the store's own check finds wrong. */
  public List<String> verify() throws IOException {
    return new Verifier(new Store(storage)).verify(List.of(manifest())).problems();
  }

  public Manifest manifest() throws IOException {
    return new Store(storage).manifest(0, cluster.checkpoint);
  }

  /** Of the one recent file, so that a read of any of its rows is noticed. */
  public void damageEveryPage() throws IOException {
    damageFrames(true);
  }

  /** Of the one recent file. Its rows stay whole. */
  public void damageIndexes() throws IOException {
    damageFrames(false);
  }

  public EventFile open(String path) throws IOException {
    return new Store(storage).read(new FileLocation(storage, path, Files.size(root.resolve(path))));
  }

  private void damageFrames(boolean ofRows) throws IOException {
    String path = Iterables.getOnlyElement(files(".recent"));
    long rowsEnd = open(path).footer().indexesOffset();
    byte[] bytes = Files.readAllBytes(root.resolve(path));
    for (int at = 0; at < bytes.length - 16; at++) {
      if (Bytes.getInt(bytes, at) == Zstd.magicNumber() && (at < rowsEnd) == ofRows) {
        bytes[at + (ofRows ? 7 : 12)] ^= 1;
      }
    }
    Files.write(root.resolve(path), bytes);
  }

  /** The store's files with this ending, from its root. */
  public List<String> files(String ending) throws IOException {
    try (Stream<Path> paths = Files.walk(root.getRoot())) {
      return paths
          .filter(Files::isRegularFile)
          .map(path -> root.relativize(path).toString())
          .filter(path -> path.endsWith(ending))
          .sorted()
          .toList();
    }
  }

  /** What another engine would see: the rows of all Parquet files, whatever the manifests say. */
  public List<String> publicMessages() throws IOException {
    List<String> messages = new ArrayList<>();
    for (String path : files(".parquet")) {
      forEachRow(
          open(path),
          (rows, row) -> {
            assertThat(path)
                .startsWith("day=" + Layout.day(rows.received.get(row)) + "/namespace=");
            messages.add(rows.message.get(row));
          });
    }
    return messages;
  }

  public List<Path> vaultFiles() throws IOException {
    try (Stream<Path> paths = Files.walk(vaultRoot.getRoot())) {
      return paths.filter(Files::isRegularFile).toList();
    }
  }

  private static void forEachRow(EventFile file, ObjIntConsumer<EventBatch> action)
      throws IOException {
    for (int group = 0; group < file.footer().groups().size(); group++) {
      EventBatch rows = file.readRows(group);
      IntStream.range(0, rows.size()).forEach(row -> action.accept(rows, row));
    }
  }

  private static Path newDisk() {
    return Jimfs.newFileSystem(Configuration.unix().toBuilder().setAttributeViews("posix").build())
        .getPath("/logs");
  }
}
