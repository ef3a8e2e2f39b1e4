package io.logloom.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.logloom.coordination.Ownership;
import io.logloom.core.column.Bytes;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.TopicState;
import io.logloom.record.Level;
import io.logloom.search.output.EventSink;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.ReadMemory;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.store.Layout;
import io.logloom.store.Store;
import io.logloom.store.counts.Resolution;
import io.logloom.store.counts.Series;
import io.logloom.store.counts.Timeline;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.owner.PartitionSaver;
import io.logloom.store.owner.PartitionWriter;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.storage.LocalStorage;
import io.logloom.store.storage.Storage;
import io.logloom.store.vault.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.permission.FsPermission;

/** Real savers and readers over a cluster and a disk that are in memory. */
public final class TestPartition {
  public final MemoryCluster cluster = new MemoryCluster();
  final Path root = newDisk();
  final Path vaultRoot = newDisk();
  public final Storage storage =
      new LocalStorage(root, new FsPermission("700"), new FsPermission("600"));
  public final Vault vault =
      new Vault(new LocalStorage(vaultRoot, new FsPermission("700"), new FsPermission("600")), 3);
  public final StorePolicy policy;

  /** What a read gave. */
  public record Answer(List<EventId> ids, List<String> messages, List<String> notices)
      implements EventSink {
    Answer() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    @Override
    public boolean event(EventBatch batch, int row) {
      ids.add(batch.eventId(row));
      return messages.add(batch.message.get(row));
    }

    @Override
    public void notice(String text) {
      notices.add(text);
    }
  }

  /** What a level count is of. */
  record Cell(Series series, long time, Level level) {}

  /** One life of a saver. */
  final class Saver implements TopicCursor.Listener {
    final TopicCursor cursor = new TopicCursor(cluster.openReader());
    final PartitionSaver partition;

    Saver(Ownership ownership, Storage disk) throws IOException {
      Store store = new Store(disk);
      partition =
          new PartitionSaver(
              PartitionWriter.open(store, policy, 0, ownership, cluster.topicId),
              store,
              vault,
              policy,
              cursor,
              cluster::rules,
              () -> Instant.ofEpochMilli(cluster.now));
    }

    Saver() throws IOException {
      this(cluster.claim(), storage);
    }

    void poll() throws IOException {
      cursor.poll(Duration.ZERO, this);
    }

    boolean upkeep(List<TopicState> flushes) throws IOException {
      return partition.upkeep(cluster.topic(), cluster.now, flushes);
    }

    /** Saves all records, and does all the upkeep that is due. */
    void catchUp(List<TopicState> flushes) throws IOException {
      do {
        poll();
      } while (!partition.checkpoint() || cluster.checkpoint.offset() < cluster.records.size());
      for (int steps = 0; upkeep(flushes); steps++) {
        assertThat(steps).as("steps of upkeep").isLessThan(1_000);
      }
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

  Manifest manifest() throws IOException {
    return new Store(storage).manifest(0, cluster.checkpoint);
  }

  Answer read(Selection selection, Order order, Storage disk, long memoryBytes) throws IOException {
    Answer answer = new Answer();
    new LogReader(cluster, new Store(disk), new ReadMemory(memoryBytes))
        .read(selection, order, answer);
    return answer;
  }

  public Answer readAll() throws IOException {
    return read(Selection.of(Target.ALL), Order.OLDEST_FIRST, storage, Long.MAX_VALUE);
  }

  /** All the counts that are kept at a resolution, which must be complete. */
  Multiset<Cell> counts(Resolution resolution, Storage disk) throws IOException {
    Multiset<Cell> cells = HashMultiset.create();
    try (LevelCounts counts = LevelCounts.open(cluster, new Store(disk), origin -> true)) {
      Function<Series, Timeline.Visitor> adder =
          series ->
              (time, level, count) ->
                  cells.add(new Cell(series, time, Level.values()[level]), (int) count);
      assertThat(counts.scan(resolution, 0, Integer.MAX_VALUE, adder.andThen(Optional::of)))
          .isEmpty();
    }
    return cells;
  }

  /** Of the one recent file, so that a read of any of its rows is noticed. */
  void damageEveryPage() throws IOException {
    Path file = root.resolve(Iterables.getOnlyElement(files(".recent")));
    byte[] bytes = Files.readAllBytes(file);
    for (int at = 0; at < bytes.length - 8; at++) {
      if (Bytes.getInt(bytes, at) == Zstd.magicNumber()) {
        bytes[at + 7] ^= 1;
      }
    }
    Files.write(file, bytes);
  }

  /** The store's files with this ending, from its root. */
  List<String> files(String ending) throws IOException {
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
  List<String> publicMessages() throws IOException {
    List<String> messages = new ArrayList<>();
    for (String path : files(".parquet")) {
      EventFile file =
          new Store(storage).read(new FileLocation(storage, path, Files.size(root.resolve(path))));
      for (int group = 0; group < file.footer().groups().size(); group++) {
        EventBatch rows = file.readRows(group);
        for (int row = 0; row < rows.size(); row++) {
          assertThat(path).startsWith("day=" + Layout.day(rows.received.get(row)) + "/namespace=");
          messages.add(rows.message.get(row));
        }
      }
    }
    return messages;
  }

  List<Path> vaultFiles() throws IOException {
    try (Stream<Path> paths = Files.walk(vaultRoot.getRoot())) {
      return paths.filter(Files::isRegularFile).toList();
    }
  }

  private static Path newDisk() {
    return Jimfs.newFileSystem(Configuration.unix().toBuilder().setAttributeViews("posix").build())
        .getPath("/logs");
  }
}
