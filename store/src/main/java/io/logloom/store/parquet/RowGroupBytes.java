package io.logloom.store.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.TextColumn;
import io.logloom.store.storage.DamagedFileException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Fetches some of a row group's pages in few reads, each when it is first needed, and unpacks them.
 * For one thread.
 */
final class RowGroupBytes implements AutoCloseable {
  /** Reading through a gap of up to this much is cheaper than another request to HDFS. */
  private static final int GAP_BYTES = 64 << 10;

  private static final class Span {
    final long start;
    long end;
    byte @Nullable [] bytes;

    Span(long start) {
      this.start = start;
    }
  }

  private final FileLocation file;
  private final RowGroup group;
  private final int[][] pageBytes;
  private final NavigableMap<Long, Span> spans = new TreeMap<>();
  private final ZstdDecompressCtx zstd = new ZstdDecompressCtx();
  private byte[] scratch = new byte[0];

  /**
   * Of a column that {@link Column#isPaged}, only the data pages with these numbers can be read.
   */
  RowGroupBytes(
      FileLocation file, RowGroup group, GroupIndex index, EnumSet<Column> columns, BitSet pages) {
    this.file = file;
    this.group = group;
    this.pageBytes = index.pageBytes();
    for (Column column : columns) {
      int dictionaries = dictionariesOf(column);
      long start = startOf(column, 0);
      for (int page = 0; page < pageBytes[column.ordinal()].length; page++) {
        long end = start + pageBytes[column.ordinal()][page];
        if (!column.isPaged() || page < dictionaries || pages.get(page - dictionaries)) {
          include(start, end);
        }
        start = end;
      }
    }
  }

  /** A column's dictionary, which is empty if all its values are null. */
  TextColumn entries(Column column) throws IOException {
    TextColumn entries = new TextColumn();
    if (dictionariesOf(column) > 0) {
      for (Page page = unpack(column, 0, true); page.remaining() > 0; ) {
        page.takePlain(column, entries);
      }
    }
    return entries;
  }

  /** The only data page of a column that is not paged. */
  Page whole(Column column) throws IOException {
    return unpack(column, dictionariesOf(column), false);
  }

  /** A data page, which is valid until the next call of this method or of {@link #entries}. */
  Page page(Column column, int number) throws IOException {
    return unpack(column, dictionariesOf(column) + number, true);
  }

  @Override
  public void close() {
    zstd.close();
  }

  private void include(long start, long end) {
    Map.Entry<Long, Span> last = spans.lastEntry();
    boolean joins = last != null && start - last.getValue().end <= GAP_BYTES;
    (joins ? last.getValue() : spans.computeIfAbsent(start, Span::new)).end = end;
  }

  private Page unpack(Column column, int page, boolean briefly) throws IOException {
    long start = startOf(column, page);
    Span span = spans.floorEntry(start).getValue();
    if (span.bytes == null) {
      span.bytes = file.read(span.start, Math.toIntExact(span.end - span.start));
    }
    try {
      return unpack(
          column,
          span.bytes,
          (int) (start - span.start),
          pageBytes[column.ordinal()][page],
          briefly);
    } catch (IOException e) {
      throw new DamagedFileException(file.path(), e);
    }
  }

  private Page unpack(Column column, byte[] bytes, int start, int stored, boolean briefly)
      throws IOException {
    ByteArrayInputStream in = new ByteArrayInputStream(bytes, start, stored);
    PageHeader header = Util.readPageHeader(in);
    int length = in.available();
    int from = start + stored - length;
    int size = header.getUncompressed_page_size();
    int count = header.isSetData_page_header() ? header.getData_page_header().getNum_values() : 0;
    // No checksum covers the header, so its sizes are checked before they size an array.
    if (header.getCrc() != Bytes.crc32(bytes, from, length)
        || size != Zstd.getFrameContentSize(bytes, from, length)
        || count > metadataOf(column).getNum_values()) {
      throw new IOException(
          "A page of column " + String.join(".", column.path()) + " fails its checksum");
    }
    int room = size + Long.BYTES;
    if (briefly && scratch.length < room) {
      scratch = new byte[room + room / 8];
    }
    byte[] contents = briefly ? scratch : new byte[room];
    zstd.decompressByteArray(contents, 0, size, bytes, from, length);
    return new Page(count, contents, size);
  }

  private long startOf(Column column, int page) {
    ColumnMetaData chunk = metadataOf(column);
    long start =
        chunk.isSetDictionary_page_offset()
            ? chunk.getDictionary_page_offset()
            : chunk.getData_page_offset();
    for (int before = 0; before < page; before++) {
      start += pageBytes[column.ordinal()][before];
    }
    return start;
  }

  private int dictionariesOf(Column column) {
    return metadataOf(column).isSetDictionary_page_offset() ? 1 : 0;
  }

  private ColumnMetaData metadataOf(Column column) {
    return group.getColumns().get(column.ordinal()).getMeta_data();
  }
}
