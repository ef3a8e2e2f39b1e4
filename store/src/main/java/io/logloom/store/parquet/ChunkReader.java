package io.logloom.store.parquet;

import com.github.luben.zstd.Zstd;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.LongColumn;
import io.logloom.core.column.TextColumn;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Reads one column chunk that {@link ChunkWriter} wrote, checking each page against its CRC. */
final class ChunkReader {
  private final Column column;
  private final ColumnMetaData chunk;
  private final byte[] group;
  private final int end;
  private int next;
  private ByteBuffer page = ByteBuffer.allocate(0);
  private int levelCount;

  /** A dictionary's texts from id 1 on, and the id of each value; 0 is null. */
  record Encoded(TextColumn texts, int[] ids) {}

  /** {@code bytes} are those of the whole row group. */
  ChunkReader(Column column, RowGroup rowGroup, byte[] bytes) {
    this.column = column;
    this.chunk = rowGroup.getColumns().get(column.ordinal()).getMeta_data();
    this.group = bytes;
    long start =
        chunk.isSetDictionary_page_offset()
            ? chunk.getDictionary_page_offset()
            : chunk.getData_page_offset();
    this.next = Math.toIntExact(start - rowGroup.getFile_offset());
    this.end = Math.toIntExact(next + chunk.getTotal_compressed_size());
  }

  void readDeltas(LongColumn into) throws IOException {
    readPage();
    DeltaBinaryPackingValuesReader deltas = new DeltaBinaryPackingValuesReader();
    deltas.initFromPage(levelCount, ByteBufferInputStream.wrap(page));
    for (int i = 0; i < levelCount; i++) {
      into.add(deltas.readLong());
    }
  }

  /** Null becomes the empty text, and so does every value of a page that is not wanted. */
  void readTexts(IntPredicate pages, TextColumn into) throws IOException {
    for (int index = 0; next < end; index++) {
      readPage(pages.test(index));
      int[] defined = !pages.test(index) ? new int[levelCount] : readDefined();
      for (int i = 0; i < levelCount; i++) {
        if (defined[i] == 1) {
          readPlain(into);
        } else {
          into.add(group, 0, 0);
        }
      }
    }
  }

  Encoded readDictionary() throws IOException {
    TextColumn texts = readEntries();
    readPage();
    // Most columns are all null, or have one value throughout.
    int[] ids = texts.size() == 1 ? new int[levelCount] : readDefined();
    if (texts.size() > 2) {
      readIndexes(ids);
    }
    return new Encoded(texts, ids);
  }

  /** Reads the keys of all rows' fields, and where each row's fields end among them. */
  Encoded readFieldKeys(IntColumn rowEnds) throws IOException {
    TextColumn texts = readEntries();
    readPage();
    int[] repeated = readLevels();
    int[] defined = readLevels();
    int fields = 0;
    for (int i = 0; i < levelCount; i++) {
      fields += defined[i];
      if (i + 1 == levelCount || repeated[i + 1] == 0) {
        rowEnds.add(fields);
      }
    }
    int[] ids = ones(fields);
    readIndexes(ids);
    return new Encoded(texts, ids);
  }

  void readFieldValues(TextColumn into) throws IOException {
    readPage();
    // The levels are the same as the keys'.
    takeLevels();
    takeLevels();
    while (page.hasRemaining()) {
      readPlain(into);
    }
  }

  private TextColumn readEntries() throws IOException {
    TextColumn texts = new TextColumn();
    texts.add(group, 0, 0);
    if (chunk.isSetDictionary_page_offset()) {
      readPage();
      while (page.hasRemaining()) {
        readPlain(texts);
      }
    }
    return texts;
  }

  /** Adds the next index to each 1 in {@code ids}, which makes it the value's id. */
  private void readIndexes(int[] ids) throws IOException {
    if (chunk.isSetDictionary_page_offset()) {
      int width = page.get();
      var indexes = new RunLengthBitPackingHybridDecoder(width, ByteBufferInputStream.wrap(page));
      for (int i = 0; i < ids.length; i++) {
        ids[i] += ids[i] == 0 ? 0 : indexes.readInt();
      }
    }
  }

  private int[] readDefined() throws IOException {
    return column.isOptional() ? readLevels() : ones(levelCount);
  }

  private int[] readLevels() throws IOException {
    var decoder =
        new RunLengthBitPackingHybridDecoder(
            BytesUtils.getWidthFromMaxInt(1), ByteBufferInputStream.wrap(takeLevels()));
    int[] levels = new int[levelCount];
    for (int i = 0; i < levelCount; i++) {
      levels[i] = decoder.readInt();
    }
    return levels;
  }

  private ByteBuffer takeLevels() {
    int length = page.getInt();
    return page.slice(advance(length), length);
  }

  private void readPlain(TextColumn into) {
    int length = column.isText() ? page.getInt() : Long.BYTES;
    into.add(page.array(), advance(length), length);
  }

  private int advance(int length) {
    int start = page.position();
    page.position(start + length);
    return start;
  }

  private void readPage() throws IOException {
    readPage(true);
  }

  private void readPage(boolean decompress) throws IOException {
    ByteArrayInputStream in = new ByteArrayInputStream(group, next, end - next);
    PageHeader header = Util.readPageHeader(in);
    int start = end - in.available();
    int length = header.getCompressed_page_size();
    int size = header.getUncompressed_page_size();
    levelCount = header.isSetData_page_header() ? header.getData_page_header().getNum_values() : 0;
    // No checksum covers the header, so its sizes are checked before they size an array.
    if (header.getCrc() != Bytes.crc32(group, start, length)
        || size != Zstd.getFrameContentSize(group, start, length)
        || levelCount > chunk.getNum_values()) {
      throw new IOException(
          "A page of column " + String.join(".", column.path()) + " fails its checksum");
    }
    next = start + length;
    if (decompress) {
      page = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
      Zstd.decompressByteArray(page.array(), 0, size, group, start, length);
    }
  }

  private static int[] ones(int count) {
    int[] ones = new int[count];
    Arrays.fill(ones, 1);
    return ones;
  }
}
