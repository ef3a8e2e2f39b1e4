package io.logloom.store.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.TextColumn;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.Documents;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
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

  /** A compressed page that has passed its checksum, and unpacks to {@code size} bytes. */
  private record Packed(
      Column column, int number, byte[] bytes, int from, int length, int size, int count) {}

  private final EventFile file;
  private final int group;
  private final NavigableMap<Long, Span> spans = new TreeMap<>();
  private final ZstdDecompressCtx zstd = new ZstdDecompressCtx();
  private byte[] scratch = new byte[0];
  private @Nullable Packed checked;

  /** Of a column that has several data pages, only those with these numbers can be read. */
  RowGroupBytes(EventFile file, int group, Set<Column> columns, BitSet pages, boolean trailer) {
    this.file = file;
    this.group = group;
    Column[] inFileOrder = columns.toArray(Column[]::new);
    Arrays.sort(inFileOrder, Comparator.comparingLong(column -> startOf(column, 0)));
    for (Column column : inFileOrder) {
      int[] lengths = file.footer().pageBytes(group, column);
      int dictionaries = dictionariesOf(column);
      long start = startOf(column, 0);
      for (int page = 0; page < lengths.length; page++) {
        if (page < dictionaries || isWhole(column) || pages.get(page - dictionaries)) {
          include(start, start + lengths[page]);
        }
        start += lengths[page];
      }
    }
    if (trailer) {
      include(file.trailerOffset(group), file.trailerOffset(group) + file.trailerBytes(group));
    }
  }

  /** Whether the chunk is in the delta encoding, which only version 1 has. */
  boolean hasDeltas(Column column) {
    return metadataOf(column).getEncodings().contains(Encoding.DELTA_BINARY_PACKED);
  }

  /** The contents of the frame that follows the last chunk. */
  byte[] trailer() throws IOException {
    long start = file.trailerOffset(group);
    Span span = spans.floorEntry(start).getValue();
    int from = (int) (start - span.start);
    return Documents.unpack(
        path(), Arrays.copyOfRange(bytesOf(span), from, from + file.trailerBytes(group)));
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

  /** The only data page of a column. */
  Page whole(Column column) throws IOException {
    return unpack(column, dictionariesOf(column), false);
  }

  /** A data page, which is valid until the next call of this method or of {@link #entries}. */
  Page page(Column column, int number) throws IOException {
    return unpack(column, dictionariesOf(column) + number, true);
  }

  /** How many values a data page's header says that it has. */
  int count(Column column, int number) throws IOException {
    return check(column, dictionariesOf(column) + number).count();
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

  private Page unpack(Column column, int number, boolean briefly) throws IOException {
    Packed page = check(column, number);
    int room = page.size() + Long.BYTES;
    if (briefly && scratch.length < room) {
      scratch = new byte[room + room / 8];
    }
    byte[] contents = briefly ? scratch : new byte[room];
    zstd.decompressByteArray(contents, 0, page.size(), page.bytes(), page.from(), page.length());
    return new Page(page.count(), contents, page.size());
  }

  private Packed check(Column column, int page) throws IOException {
    if (checked != null && checked.column() == column && checked.number() == page) {
      return checked;
    }
    long start = startOf(column, page);
    Span span = spans.floorEntry(start).getValue();
    byte[] bytes = bytesOf(span);
    int stored = file.footer().pageBytes(group, column)[page];
    int end = (int) (start - span.start) + stored;
    Objects.checkFromIndexSize(end - stored, stored, bytes.length);
    ByteArrayInputStream in = new ByteArrayInputStream(bytes, end - stored, stored);
    PageHeader header;
    try {
      header = Util.readPageHeader(in);
    } catch (IOException | RuntimeException e) {
      // Parquet's own parser has refused bytes that no checksum covers.
      throw new DamagedFileException(path(), e);
    }
    int length = in.available();
    int size = header.getUncompressed_page_size();
    int count = header.isSetData_page_header() ? header.getData_page_header().getNum_values() : 0;
    long values = metadataOf(column).getNum_values();
    // The header's sizes have to agree with bytes that have a checksum.
    if (header.getCrc() != Bytes.crc32(bytes, end - length, length)
        || length == 0
        || size != Zstd.getFrameContentSize(bytes, end - length, length)
        || count > values
        || (isWhole(column) && page >= dictionariesOf(column) && count != values)) {
      throw new DamagedFileException(
          path(),
          new IOException(
              "A page of column " + String.join(".", column.path()) + " fails its checksum"));
    }
    checked = new Packed(column, page, bytes, end - length, length, size, count);
    return checked;
  }

  private long startOf(Column column, int page) {
    ColumnMetaData chunk = metadataOf(column);
    long start =
        chunk.isSetDictionary_page_offset()
            ? chunk.getDictionary_page_offset()
            : chunk.getData_page_offset();
    int[] lengths = file.footer().pageBytes(group, column);
    for (int before = 0; before < page; before++) {
      start += lengths[before];
    }
    return start;
  }

  private byte[] bytesOf(Span span) throws IOException {
    if (span.bytes == null) {
      span.bytes = file.location().read(span.start, Math.toIntExact(span.end - span.start));
    }
    return span.bytes;
  }

  private String path() {
    return file.location().path();
  }

  /** Whether one data page has all the rows. */
  private boolean isWhole(Column column) {
    return file.footer().pageBytes(group, column).length == dictionariesOf(column) + 1;
  }

  private int dictionariesOf(Column column) {
    return metadataOf(column).isSetDictionary_page_offset() ? 1 : 0;
  }

  private ColumnMetaData metadataOf(Column column) {
    return file.footer().chunk(group, column);
  }
}
