package io.logloom.store.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * Fetches a row group's column chunks in few reads. Messages are most of its bytes, so they are
 * fetched only when wanted; the small columns on either side of them are fetched together.
 */
final class RowGroupBytes {
  private record Span(long offset, byte[] bytes) {}

  private final FileLocation file;
  private final RowGroup group;
  private final Map<Column, Span> fetched = new EnumMap<>(Column.class);

  RowGroupBytes(FileLocation file, RowGroup group) {
    this.file = file;
    this.group = group;
  }

  void fetch(List<Column> columns, boolean withMessages) throws IOException {
    if (fetched.keySet().containsAll(columns)) {
      return;
    }
    boolean early = columns.get(0).compareTo(Column.MESSAGE) < 0;
    Column first = withMessages || early ? Column.TIMESTAMP : Column.THROWABLE;
    Column last = withMessages || !early ? Column.VALUE : Column.THREAD;
    long offset = startOf(first);
    long end = startOf(last) + metadataOf(last).getTotal_compressed_size();
    Span span = new Span(offset, file.read(offset, (int) (end - offset)));
    EnumSet.range(first, last).forEach(column -> fetched.put(column, span));
  }

  /** A column that has been fetched. */
  ChunkReader chunk(Column column) {
    Span span = requireNonNull(fetched.get(column));
    return new ChunkReader(
        column, metadataOf(column), span.bytes(), Math.toIntExact(startOf(column) - span.offset()));
  }

  private long startOf(Column column) {
    ColumnMetaData chunk = metadataOf(column);
    return chunk.isSetDictionary_page_offset()
        ? chunk.getDictionary_page_offset()
        : chunk.getData_page_offset();
  }

  private ColumnMetaData metadataOf(Column column) {
    return group.getColumns().get(column.ordinal()).getMeta_data();
  }
}
