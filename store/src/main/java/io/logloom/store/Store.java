package io.logloom.store;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import io.logloom.coordination.Checkpoint;
import io.logloom.core.event.Part;
import io.logloom.core.settings.Settings;
import io.logloom.store.counts.CountTable;
import io.logloom.store.index.StoredCounts;
import io.logloom.store.index.Templates;
import io.logloom.store.index.WordIndex;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.manifest.SealedFile;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.parquet.Footer;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.sources.SourceReader;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.Documents;
import io.logloom.store.storage.Storage;
import io.logloom.store.storage.UnreadableFileException;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;

/**
 * Reads manifests and files. They never change, so what was read is cached. Safe for many threads.
 */
public final class Store implements Closeable {
  /** What is cached is weighed in summaries or sources, which take about this much heap each. */
  private static final int ITEM_BYTES = 350;

  private static final int ITEMS_A_ROW_GROUP = 30;
  private static final int MAX_FAILED = 1_000;
  private static final int HEAP_SHARE = 6;

  private static final Duration IDLE_TIME = Duration.ofMinutes(30);

  private static final String STREAMS_KEY = "#streams";

  /** One of a file's indexes, with the number of its row group if it has only that one's. */
  private record IndexKey(String path, Class<?> type, int group) {}

  private record CachedIndex(Object value, long bytes) {}

  private record Cached(Object value, int items) {}

  private final Storage storage;
  private final SourceReader sources;
  private final Cache<String, Cached> cache =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(Runtime.getRuntime().maxMemory() / HEAP_SHARE / ITEM_BYTES)
          .<String, Cached>weigher((path, cached) -> cached.items() + 1)
          .expireAfterAccess(IDLE_TIME)
          .build();

  /** Apart from the rest, which one search through a large store would otherwise push out. */
  private final Cache<IndexKey, CachedIndex> indexes =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(Runtime.getRuntime().maxMemory() / HEAP_SHARE)
          .<IndexKey, CachedIndex>weigher((key, cached) -> Ints.saturatedCast(cached.bytes()))
          .expireAfterAccess(IDLE_TIME)
          .build();

  /** The documents whose latest read has failed. */
  private final Cache<String, Boolean> failed;

  public Store(Storage storage) {
    this(storage, CacheBuilder.newBuilder().maximumSize(MAX_FAILED).build());
  }

  private Store(Storage storage, Cache<String, Boolean> failed) {
    this.storage = storage;
    this.failed = failed;
    this.sources = new SourceReader(storage, failed);
  }

  /** The same files, with nothing cached that could hide damage. It is not to be closed. */
  public Store uncached() {
    storage.reopenFiles();
    return new Store(storage, failed);
  }

  public static Store open(Settings settings, Configuration hadoop) throws IOException {
    return new Store(Storage.open(settings, hadoop));
  }

  public Storage storage() {
    return storage;
  }

  public Manifest manifest(int partition, Checkpoint checkpoint) throws IOException {
    String name = checkpoint.manifest();
    return name == null ? Manifest.empty(partition) : manifest(partition, name);
  }

  public Manifest manifest(int partition, String name) throws IOException {
    String path = Layout.path(partition, name);
    return cached(
        path,
        () -> document(path, Manifest.class),
        manifest ->
            manifest.recent().size() + manifest.sources().size() + manifest.sealedThrough().size());
  }

  public List<SealedFile> sealedFiles(int partition, Manifest.Day day) throws IOException {
    String path = Layout.path(partition, day.list());
    return cached(
        path,
        () -> document(path, Manifest.DayList.class).files(),
        files -> files.stream().mapToInt(file -> 1 + itemsIn(file.streams())).sum());
  }

  /**
   * A summary of each stream in the day's files. Their list is not cached on the way: a read of
   * many days would push these out with it.
   */
  public List<StreamSummary> streams(int partition, Manifest.Day day) throws IOException {
    String path = Layout.path(partition, day.list());
    return cached(
        path + STREAMS_KEY,
        () ->
            StreamSummary.combine(
                document(path, Manifest.DayList.class).files().stream()
                    .flatMap(file -> file.streams().stream())),
        Store::itemsIn);
  }

  /** The level counts in the document with this name. */
  public CountTable countTable(int partition, String name) throws IOException {
    String path = Layout.path(partition, name);
    return cached(
        path,
        () -> document(path, CountTable.class),
        table -> table.entries().size() + (int) (table.bytes() / ITEM_BYTES));
  }

  public SourceReader sources() {
    return sources;
  }

  /** Reads a document, whatever is cached, and throws if it fails its checksum. */
  public void check(String path) throws IOException {
    readDocument(path, () -> Documents.unpack(path, storage.readAll(path)));
  }

  /** Whether the latest read of a document has failed. */
  public boolean hasFailed(String path) {
    return failed.getIfPresent(path) != null;
  }

  public FileLocation locate(int partition, RecentFile file) {
    return new FileLocation(storage, Layout.path(partition, file.name()), file.size());
  }

  public FileLocation locate(int partition, SealedFile file) {
    String staged = Layout.path(partition, Layout.Kind.STAGED.nameOf(file.id()));
    String removed = Layout.path(partition, Layout.Kind.REMOVED.nameOf(file.id()));
    // After the first try they are in the order of its life, so no move can outrun the search.
    return new FileLocation(
        storage, file.path(), List.of(file.path(), staged, file.path(), removed), file.size());
  }

  public EventFile read(FileLocation location) throws IOException {
    return new EventFile(
        location, cached(location.path(), () -> Footer.read(location), Store::itemsIn));
  }

  /** Of a file that {@link Footer#isIndexed}, as the next two are. */
  public WordIndex words(EventFile file) throws IOException {
    return index(file, WordIndex.class, -1, file::readWords, WordIndex::bytes);
  }

  public Templates templates(EventFile file) throws IOException {
    return index(file, Templates.class, -1, file::readTemplates, Templates::bytes);
  }

  /** Those by thread are not kept: they are seldom asked for, and would push the others out. */
  public StoredCounts counts(EventFile file, Part key) throws IOException {
    return key == Part.THREAD
        ? file.readCounts(key)
        : index(file, StoredCounts.class, -1, () -> file.readCounts(key), StoredCounts::bytes);
  }

  /** Of a row group in a file of version 1. */
  public WordIndex filters(EventFile file, int group) throws IOException {
    return index(file, WordIndex.class, group, () -> file.readFilters(group), WordIndex::bytes);
  }

  /** Spares a writer from reading back the footer that it has just written. */
  public void remember(EventFile file) {
    cache.put(file.location().path(), new Cached(file.footer(), itemsIn(file.footer())));
  }

  /** Frees the memory that a file's contents may be taking. */
  public void forget(String path) {
    cache.invalidate(path);
    sources.forget(path);
  }

  @Override
  public void close() throws IOException {
    storage.close();
  }

  private static int itemsIn(Footer footer) {
    return footer.groups().stream()
        .mapToInt(group -> ITEMS_A_ROW_GROUP + itemsIn(group.streams()))
        .sum();
  }

  private static int itemsIn(List<StreamSummary> summaries) {
    return summaries.size()
        + summaries.stream().mapToInt(StreamSummary::listedBytes).sum() / ITEM_BYTES;
  }

  private <T> T index(
      EventFile file, Class<T> type, int group, IOSupplier<T> loader, ToLongFunction<T> bytes)
      throws IOException {
    IndexKey key = new IndexKey(file.location().path(), type, group);
    CachedIndex found = indexes.getIfPresent(key);
    if (found == null) {
      T loaded = loader.get();
      found = new CachedIndex(loaded, bytes.applyAsLong(loaded));
      indexes.put(key, found);
    }
    return type.cast(found.value());
  }

  private <T> T document(String path, Class<T> type) throws IOException {
    return readDocument(path, () -> Documents.decode(path, storage.readAll(path), type));
  }

  private <T> T readDocument(String path, IOSupplier<T> loader) throws IOException {
    try {
      T document = loader.get();
      failed.invalidate(path);
      return document;
    } catch (FileNotFoundException | UnreadableFileException e) {
      failed.put(path, true);
      throw e instanceof FileNotFoundException ? new DamagedFileException(path, e) : e;
    }
  }

  private <T> T cached(String path, IOSupplier<T> loader, ToIntFunction<T> items)
      throws IOException {
    Cached found = cache.getIfPresent(path);
    if (found == null) {
      T loaded = loader.get();
      found = new Cached(loaded, items.applyAsInt(loaded));
      cache.put(path, found);
    }
    @SuppressWarnings("unchecked") // A path holds one kind of thing.
    T value = (T) found.value();
    return value;
  }
}
