package io.logloom.store.sources;

import static java.util.Comparator.comparingLong;

import com.google.common.hash.BloomFilter;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.logloom.core.column.ByteSink;
import io.logloom.core.ingest.SeenSource;
import io.logloom.record.StreamId;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.SourceFile;
import io.logloom.store.storage.Documents;
import io.logloom.store.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds one source file in memory, where a source takes about 30 bytes. For one thread. */
public final class SourceWriter {
  /** A block ends at this many bounds of ranges, which are mostly 256 sources. */
  private static final int BLOCK_BOUNDS = 512;

  private static final BinaryOperator<SeenSource> OLDER =
      BinaryOperator.minBy(comparingLong(SeenSource::lastReceived));

  private final ByteSink bytes = new ByteSink();
  private final BloomFilter<Long> filter;
  private final List<Long> firstKeys = new ArrayList<>();
  private final List<Integer> offsets = new ArrayList<>(List.of(0));
  private final List<SeenSource> block = new ArrayList<>();
  private final Map<@Nullable StreamId, SeenSource> oldest = new HashMap<>();
  private int bounds;
  private int sources;

  public SourceWriter(int maxSources) {
    filter = SourceIndex.newFilter(maxSources);
  }

  /** In ascending order of keys, each once. */
  public void add(SeenSource source) throws IOException {
    filter.put(source.id());
    oldest.merge(source.fileOf(), source, OLDER);
    block.add(source);
    sources++;
    bounds += source.ranges().size();
    if (bounds >= BLOCK_BOUNDS) {
      endBlock();
    }
  }

  /** Writes the file, unless it has no source. */
  public Optional<SourceFile> writeTo(Storage storage, int partition, String name)
      throws IOException {
    if (sources == 0) {
      return Optional.empty();
    }
    endBlock();
    append(oldest.values().stream().map(source -> source.withRanges(List.of())).toList());
    int indexOffset = bytes.size();
    bytes.write(new SourceIndex(Longs.toArray(firstKeys), Ints.toArray(offsets), filter).encode());
    try (OutputStream out = storage.create(Layout.path(partition, name))) {
      out.write(bytes.array(), 0, bytes.size());
    }
    return Optional.of(new SourceFile(name, bytes.size(), indexOffset, sources));
  }

  private void endBlock() throws IOException {
    if (!block.isEmpty()) {
      firstKeys.add(block.get(0).id());
      append(block);
      offsets.add(bytes.size());
      block.clear();
      bounds = 0;
    }
  }

  private void append(List<SeenSource> list) throws IOException {
    bytes.write(Documents.encode(new Manifest.SourceList(list)));
  }
}
