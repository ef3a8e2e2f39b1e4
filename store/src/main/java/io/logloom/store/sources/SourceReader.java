package io.logloom.store.sources;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.logloom.core.ingest.SeenSource;
import io.logloom.core.ingest.SourceLookup;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.SourceFile;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.Documents;
import io.logloom.store.storage.Storage;
import io.logloom.store.storage.UnreadableFileException;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Reads source files, and caches their indexes and latest blocks. Safe for many threads. */
public final class SourceReader {
  private static final int SOURCE_BYTES = 250;
  private static final int BOUND_BYTES = 20;
  private static final int HEAP_SHARE = 32;
  private static final Duration IDLE_TIME = Duration.ofMinutes(30);

  /** A file's sources in the order of their keys. */
  public interface Scan {
    /** Null at the end. */
    @Nullable SeenSource next() throws IOException;
  }

  private record Block(String path, int number) {}

  private final Storage storage;
  private final Cache<String, Boolean> failed;

  /** With no fixed limit: each new source needs all indexes, so a limit would drop each in turn. */
  private final Cache<String, SourceIndex> indexes =
      CacheBuilder.newBuilder().softValues().expireAfterAccess(IDLE_TIME).build();

  private final Cache<String, Map<Long, SeenSource>> lists =
      CacheBuilder.newBuilder().softValues().expireAfterAccess(IDLE_TIME).build();

  private final Cache<Block, Map<Long, SeenSource>> blocks =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(Runtime.getRuntime().maxMemory() / HEAP_SHARE)
          .<Block, Map<Long, SeenSource>>weigher(
              (block, sources) ->
                  sources.values().stream()
                      .mapToInt(source -> SOURCE_BYTES + BOUND_BYTES * source.ranges().size())
                      .sum())
          .expireAfterAccess(IDLE_TIME)
          .build();

  /** It puts the path of a file that cannot be read into {@code failed}. */
  public SourceReader(Storage storage, Cache<String, Boolean> failed) {
    this.storage = storage;
    this.failed = failed;
  }

  /** The sources as of a manifest, whose files must be kept. Nothing is read until it is asked. */
  public SourceLookup lookup(Manifest manifest) {
    Supplier<Map<Long, SeenSource>> latest = Suppliers.memoize(() -> byKey(manifest.sources()));
    return (key, usable) -> {
      SeenSource found = latest.get().get(key);
      for (SourceFile file : Lists.reverse(manifest.sourceFiles())) {
        if (found == null || !usable.test(found)) {
          found = find(manifest.partition(), file, key);
        }
      }
      if (found == null || !usable.test(found)) {
        found = listOf(manifest).get(key);
      }
      return found != null && usable.test(found) ? found : null;
    };
  }

  /** The one list in which 0.1.0 kept all sources; empty for a later manifest. */
  public Map<Long, SeenSource> listOf(Manifest manifest) throws IOException {
    if (manifest.sourceList() == null) {
      return Map.of();
    }
    String path = Layout.path(manifest.partition(), manifest.sourceList());
    return cached(
        lists, path, () -> byKey(noting(path, () -> decode(path, storage.readAll(path)))));
  }

  /** For each stream of files, and for all other sources, the one that is forgotten first. */
  public List<SeenSource> oldest(int partition, SourceFile file) throws IOException {
    SourceIndex index = index(partition, file);
    return read(
        Layout.path(partition, file.name()), index.offsets()[index.blocks()], file.indexOffset());
  }

  /**
   * Reads a whole file, whatever is cached. It passes over the damaged parts, and tells of them.
   */
  public Scan scan(int partition, SourceFile file, Consumer<DamagedFileException> damaged)
      throws IOException {
    String path = Layout.path(partition, file.name());
    byte[] bytes;
    int[] offsets;
    try {
      bytes = noting(path, () -> storage.read(path, 0, file.size()));
      byte[] index = Arrays.copyOfRange(bytes, file.indexOffset(), file.size());
      offsets = noting(path, () -> SourceIndex.decode(path, index)).offsets();
    } catch (DamagedFileException e) {
      damaged.accept(e);
      return () -> null;
    }
    BlockScan scan = new BlockScan(path, bytes, offsets, damaged);
    scan.decode(offsets[offsets.length - 1], file.indexOffset());
    return scan;
  }

  /** Reads a whole file, and throws if any part is damaged. */
  public void check(int partition, SourceFile file) throws IOException {
    List<DamagedFileException> damage = new ArrayList<>();
    Scan scan = scan(partition, file, damage::add);
    while (scan.next() != null) {
      // Reading it is the check.
    }
    if (!damage.isEmpty()) {
      throw damage.get(0);
    }
    failed.invalidate(Layout.path(partition, file.name()));
  }

  /** Reads a file's index anew, which every lookup needs, and throws if it is damaged. */
  public void checkIndex(int partition, SourceFile file) throws IOException {
    forget(Layout.path(partition, file.name()));
    index(partition, file);
  }

  /** Frees the memory of a file's index. */
  public void forget(String path) {
    indexes.invalidate(path);
    lists.invalidate(path);
  }

  private @Nullable SeenSource find(int partition, SourceFile file, long key) throws IOException {
    SourceIndex index = index(partition, file);
    OptionalInt block = index.blockOf(key);
    if (block.isEmpty()) {
      return null;
    }
    String path = Layout.path(partition, file.name());
    int number = block.getAsInt();
    return cached(
            blocks,
            new Block(path, number),
            () -> byKey(read(path, index.offsets()[number], index.offsets()[number + 1])))
        .get(key);
  }

  private SourceIndex index(int partition, SourceFile file) throws IOException {
    String path = Layout.path(partition, file.name());
    int length = file.size() - file.indexOffset();
    return cached(
        indexes,
        path,
        () ->
            noting(
                path,
                () -> SourceIndex.decode(path, storage.read(path, file.indexOffset(), length))));
  }

  private List<SeenSource> read(String path, int from, int to) throws IOException {
    return noting(path, () -> decode(path, storage.read(path, from, to - from)));
  }

  private <T> T noting(String path, IOSupplier<T> reading) throws IOException {
    try {
      return reading.get();
    } catch (FileNotFoundException | EOFException | UnreadableFileException e) {
      failed.put(path, true);
      throw e instanceof UnreadableFileException ? e : new DamagedFileException(path, e);
    }
  }

  private static List<SeenSource> decode(String path, byte[] bytes) throws IOException {
    return Documents.decode(path, bytes, Manifest.SourceList.class).sources();
  }

  private static Map<Long, SeenSource> byKey(List<SeenSource> sources) {
    return Maps.uniqueIndex(sources, SeenSource::id);
  }

  /** Unlike with the cache's own loading, no thread waits for another's read that hangs. */
  private static <K, V> V cached(Cache<K, V> cache, K key, IOSupplier<V> loader)
      throws IOException {
    V value = cache.getIfPresent(key);
    if (value == null) {
      value = loader.get();
      cache.put(key, value);
    }
    return value;
  }

  /** Decodes one block at a time. */
  private final class BlockScan implements Scan {
    private final String path;
    private final byte[] bytes;
    private final int[] offsets;
    private final Consumer<DamagedFileException> damaged;
    private Iterator<SeenSource> block = Collections.emptyIterator();
    private int nextBlock;

    BlockScan(String path, byte[] bytes, int[] offsets, Consumer<DamagedFileException> damaged) {
      this.path = path;
      this.bytes = bytes;
      this.offsets = offsets;
      this.damaged = damaged;
    }

    @Override
    public @Nullable SeenSource next() throws IOException {
      for (; !block.hasNext() && nextBlock + 1 < offsets.length; nextBlock++) {
        block = decode(offsets[nextBlock], offsets[nextBlock + 1]).iterator();
      }
      return block.hasNext() ? block.next() : null;
    }

    List<SeenSource> decode(int from, int to) throws IOException {
      try {
        return noting(path, () -> SourceReader.decode(path, Arrays.copyOfRange(bytes, from, to)));
      } catch (DamagedFileException e) {
        damaged.accept(e);
        return List.of();
      }
    }
  }
}
