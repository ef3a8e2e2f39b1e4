package io.logloom.store.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import io.logloom.core.event.EventBatch;
import io.logloom.store.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Writes one event file. The busy streams of a namespace get row groups that are never encoded
 * again; the quiet streams share others, which merging and sealing sort by stream once more. The
 * file is created with its first row group, so no rows leave no file. For one thread.
 */
public final class EventFileWriter implements Closeable {
  /** What a row weighs beside its text, so that one limit bounds both rows and bytes. */
  private static final int ROW_WEIGHT = 100;

  /** Below this weight, a row group's fixed costs and poor compression would show. */
  private static final int BUSY_WEIGHT = 2 << 20;

  /** A busy stream has this much, so that little of the pages which have it is another's. */
  private static final int BUSY_STREAM_WEIGHT = 256 << 10;

  private static final int STAGING_BYTES = 16 << 20;

  /** One stream's rows of a batch. */
  private record Rows(int[] rows, long weight) {}

  private final Storage storage;
  private final String path;
  private final int groupWeight;
  private final RowGroupEncoder encoder = new RowGroupEncoder();
  private final @Nullable IndexWriter index;
  private final EventBatch staged = new EventBatch();
  private final List<RowGroup> rowGroups = new ArrayList<>();
  private final List<GroupIndex> groups = new ArrayList<>();
  private @Nullable OutputStream out;
  private long size;

  public EventFileWriter(Storage storage, String path, int rowGroupBytes) {
    this(storage, path, rowGroupBytes, new IndexWriter());
  }

  private EventFileWriter(
      Storage storage, String path, int rowGroupBytes, @Nullable IndexWriter index) {
    this.storage = storage;
    this.path = path;
    this.groupWeight = rowGroupBytes;
    this.index = index;
  }

  /** For a file that is only read back whole, and never searched. */
  public static EventFileWriter withoutIndexes(Storage storage, String path, int rowGroupBytes) {
    return new EventFileWriter(storage, path, rowGroupBytes, null);
  }

  /** Writes all of a batch, as row groups that hold nothing else. */
  public void write(EventBatch batch) throws IOException {
    int busyWeight = Math.min(BUSY_WEIGHT, groupWeight / 2);
    Map<String, List<Rows>> byNamespace = new LinkedHashMap<>();
    for (int[] rows : RowOrder.byStream(batch)) {
      byNamespace
          .computeIfAbsent(batch.originOf(rows[0]).stream().namespace(), first -> new ArrayList<>())
          .add(new Rows(rows, weightOf(batch, rows)));
    }
    Predicate<Rows> isBusy = stream -> stream.weight() >= Math.min(BUSY_STREAM_WEIGHT, busyWeight);
    List<Rows> quiet = new ArrayList<>();
    for (List<Rows> streams : byNamespace.values()) {
      List<Rows> busy = streams.stream().filter(isBusy).toList();
      if (weightOf(busy) >= busyWeight) {
        writeEvenly(batch, busy, groupWeight, true);
        streams.removeIf(isBusy);
      }
      quiet.addAll(streams);
    }
    // Small, since a merge holds one of each of its inputs in memory.
    writeEvenly(batch, quiet, 2 * busyWeight, false);
  }

  /** Adds one row, to be written with others. */
  public void add(EventBatch batch, int row) throws IOException {
    staged.add(batch, row);
    if (staged.usedBytes() >= STAGING_BYTES) {
      write(staged);
      staged.clear();
    }
  }

  /**
   * Adds a row group of another file without decoding it. That file must be indexed. If it turns
   * out to be damaged, nothing is added.
   */
  public void copy(EventFile file, int group) throws IOException {
    byte[] bytes = file.readEncoded(group);
    requireNonNull(index).copy(file, group);
    append(
        bytes,
        bytes.length,
        file.footer().rowGroup(group).deepCopy(),
        file.footer().groups().get(group));
  }

  /** How many row groups have been written. */
  public int rowGroups() {
    return groups.size();
  }

  /** Completes the file and makes it durable; nothing if it has no rows. */
  public Optional<EventFile> finish() throws IOException {
    write(staged);
    if (groups.isEmpty()) {
      return Optional.empty();
    }
    Sections sections = index == null ? null : index.writeTo(open(), size);
    long indexBytes = sections == null ? 0 : sections.end() - size;
    size += indexBytes;
    Footer footer = new Footer(Column.schema(), rowGroups, groupsWithBytes(indexBytes), sections);
    byte[] bytes = footer.encode();
    try (OutputStream file = open()) {
      out = null;
      file.write(bytes);
    }
    return Optional.of(new EventFile(new FileLocation(storage, path, size + bytes.length), footer));
  }

  /** Without {@link #finish}, leaves a file that nothing will refer to. */
  @Override
  public void close() throws IOException {
    encoder.close();
    if (out != null) {
      out.close();
    }
  }

  /** Usage and quotas count a stream's share of the indexes too. */
  private List<GroupIndex> groupsWithBytes(long indexBytes) {
    long rows = rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum();
    return Streams.zip(
            groups.stream(),
            rowGroups.stream(),
            (group, stored) ->
                group.taking(
                    stored.getTotal_compressed_size()
                        + group.trailerBytes()
                        + indexBytes * stored.getNum_rows() / rows))
        .toList();
  }

  private static long weightOf(EventBatch batch, int[] rows) {
    long weight = 0;
    for (int row : rows) {
      weight += ROW_WEIGHT + batch.textBytes(row);
    }
    return weight;
  }

  private static long weightOf(List<Rows> streams) {
    return streams.stream().mapToLong(Rows::weight).sum();
  }

  /** Cuts evenly, since a small last group would stay small for good. */
  private void writeEvenly(EventBatch batch, List<Rows> streams, int limit, boolean busy)
      throws IOException {
    int[] rows = Ints.concat(streams.stream().map(Rows::rows).toArray(int[][]::new));
    long weight = weightOf(streams);
    long each = weight / (weight / limit + 1) + 1;
    for (int from = 0; from < rows.length; ) {
      int to = from;
      for (long taken = 0; to < rows.length && taken < each; to++) {
        taken += ROW_WEIGHT + batch.textBytes(rows[to]);
      }
      encode(batch, Arrays.copyOfRange(rows, from, to), busy);
      from = to;
    }
  }

  private void encode(EventBatch batch, int[] rows, boolean busy) throws IOException {
    RowGroup group = encoder.encode(batch, rows);
    if (index != null) {
      encoder.appendTemplates(index.add(batch, rows));
    }
    int length = encoder.bytes().size();
    int trailerBytes = length - (int) group.getTotal_compressed_size();
    append(
        encoder.bytes().array(),
        length,
        group,
        new GroupIndex(busy, trailerBytes, encoder.pageBytes(), StreamSummary.of(batch, rows)));
  }

  private void append(byte[] bytes, int length, RowGroup group, GroupIndex described)
      throws IOException {
    open().write(bytes, 0, length);
    long shift = size - group.getFile_offset();
    group.setFile_offset(size);
    for (ColumnChunk column : group.getColumns()) {
      ColumnMetaData chunk = column.getMeta_data();
      chunk.setData_page_offset(chunk.getData_page_offset() + shift);
      if (chunk.isSetDictionary_page_offset()) {
        chunk.setDictionary_page_offset(chunk.getDictionary_page_offset() + shift);
      }
    }
    rowGroups.add(group);
    groups.add(described);
    size += length;
  }

  private OutputStream open() throws IOException {
    if (out == null) {
      out = storage.create(path);
      out.write(Footer.MAGIC);
      size = Footer.MAGIC.length;
    }
    return out;
  }
}
