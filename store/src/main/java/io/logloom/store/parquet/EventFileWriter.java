package io.logloom.store.parquet;

import io.logloom.core.column.IntColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.store.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Writes one event file. A busy stream gets row groups of its own; quiet streams share small ones.
 * The file is created with its first row group, so no rows leave no file. For one thread.
 */
public final class EventFileWriter implements Closeable {
  /** What a row weighs beside its text, so that one limit bounds both rows and bytes. */
  private static final int ROW_WEIGHT = 100;

  /** Below this weight, a row group's fixed costs and poor compression would show. */
  private static final int BUSY_WEIGHT = 2 << 20;

  private static final int STAGING_BYTES = 16 << 20;

  private final Storage storage;
  private final String path;
  private final int groupWeight;
  private final RowGroupEncoder encoder = new RowGroupEncoder();
  private final EventBatch staged = new EventBatch();
  private final List<RowGroup> rowGroups = new ArrayList<>();
  private final List<GroupIndex> groups = new ArrayList<>();
  private @Nullable OutputStream out;
  private long size;

  public EventFileWriter(Storage storage, String path, int rowGroupBytes) {
    this.storage = storage;
    this.path = path;
    this.groupWeight = rowGroupBytes;
  }

  /** Writes all of a batch, as row groups that hold nothing else. */
  public void write(EventBatch batch) throws IOException {
    int busyWeight = Math.min(BUSY_WEIGHT, groupWeight / 2);
    IntColumn shared = new IntColumn();
    long sharedWeight = 0;
    for (int[] rows : RowOrder.byStream(batch)) {
      long weight = weightOf(batch, rows);
      if (weight >= busyWeight) {
        writeBusy(batch, rows, weight);
        continue;
      }
      Arrays.stream(rows).forEach(shared::add);
      sharedWeight += weight;
      if (sharedWeight >= busyWeight) {
        encode(batch, shared.toArray(), false);
        shared.truncate(0);
        sharedWeight = 0;
      }
    }
    if (shared.size() > 0) {
      encode(batch, shared.toArray(), false);
    }
  }

  /** Adds one row, to be written with others. */
  public void add(EventBatch batch, int row) throws IOException {
    staged.add(batch, row);
    if (staged.usedBytes() >= STAGING_BYTES) {
      write(staged);
      staged.clear();
    }
  }

  /** Adds a row group of another file without decoding it. */
  public void copy(EventFile file, int group) throws IOException {
    byte[] bytes = file.readEncoded(group);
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
    Footer footer = new Footer(rowGroups, groups);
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

  private static long weightOf(EventBatch batch, int[] rows) {
    long weight = 0;
    for (int row : rows) {
      weight += ROW_WEIGHT + batch.textBytes(row);
    }
    return weight;
  }

  /** Cuts evenly, since a small last group would stay small for good. */
  private void writeBusy(EventBatch batch, int[] rows, long weight) throws IOException {
    long each = weight / (weight / groupWeight + 1) + 1;
    for (int from = 0; from < rows.length; ) {
      int to = from;
      for (long taken = 0; to < rows.length && taken < each; to++) {
        taken += ROW_WEIGHT + batch.textBytes(rows[to]);
      }
      encode(batch, Arrays.copyOfRange(rows, from, to), true);
      from = to;
    }
  }

  private void encode(EventBatch batch, int[] rows, boolean busy) throws IOException {
    RowGroup group = encoder.encode(batch, rows);
    int length = encoder.bytes().size();
    int filterBytes = length - (int) group.getTotal_compressed_size();
    append(
        encoder.bytes().array(),
        length,
        group,
        new GroupIndex(
            busy, filterBytes, encoder.pageBytes(), StreamSummary.of(batch, rows, length)));
  }

  private void append(byte[] bytes, int length, RowGroup group, GroupIndex index)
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
    groups.add(index);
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
