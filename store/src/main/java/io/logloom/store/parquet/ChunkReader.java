package io.logloom.store.parquet;

import com.github.luben.zstd.Zstd;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextColumn;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.ToIntBiFunction;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Reads one column chunk that {@link ChunkWriter} wrote, checking each page against its CRC. */
final class ChunkReader {
  private static final int[] SAME = {0, 1};

  private final Column column;
  private final ColumnMetaData chunk;
  private final byte[] bytes;
  private final int end;
  private int next;
  private ByteBuffer page = ByteBuffer.allocate(0);
  private int levelCount;

  /** A dictionary's texts from id 1 on, and the id of each value; 0 is null. */
  record Encoded(TextColumn texts, RunLengths ids, Window window) {
    /** For each value in the window, what its text translates to; null stays 0. */
    int[] translate(ToIntBiFunction<TextColumn, Integer> translation) {
      int[] translated = new int[texts.size()];
      for (int id = 1; id < translated.length; id++) {
        translated[id] = translation.applyAsInt(texts, id);
      }
      return ids.expand(translated, window);
    }

    String textAt(int index) {
      return texts.get(ids.valueAt(index));
    }

    long longAt(int index) {
      return Bytes.getLong(texts.array(), texts.start(ids.valueAt(index)));
    }
  }

  /** The chunk lies in {@code bytes} from {@code start} on. */
  ChunkReader(Column column, ColumnMetaData chunk, byte[] bytes, int start) {
    this.column = column;
    this.chunk = chunk;
    this.bytes = bytes;
    this.next = start;
    this.end = Math.toIntExact(start + chunk.getTotal_compressed_size());
  }

  long uncompressedBytes() {
    return chunk.getTotal_uncompressed_size();
  }

  long[] readDeltas() throws IOException {
    readPage();
    DeltaBinaryPackingValuesReader deltas = new DeltaBinaryPackingValuesReader();
    deltas.initFromPage(levelCount, ByteBufferInputStream.wrap(page));
    long[] values = new long[levelCount];
    for (int i = 0; i < values.length; i++) {
      values[i] = deltas.readLong();
    }
    return values;
  }

  void skipPages(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      int length = readHeader().getCompressed_page_size();
      next += length;
    }
  }

  /** Reads the next page, and returns how many texts it has. Null becomes the empty text. */
  int readTexts(TextColumn into) throws IOException {
    readPage();
    RunLengths defined = readDefined();
    for (int run = 0; run < defined.runs(); run++) {
      if (defined.value(run) == 0) {
        into.addEmpty(defined.count(run));
      } else {
        for (int left = defined.count(run); left > 0; left--) {
          readPlain(into);
        }
      }
    }
    return levelCount;
  }

  /** The ids outside the window mean nothing. */
  Encoded readDictionary(Window rows) throws IOException {
    TextColumn texts = readEntries();
    readPage();
    return new Encoded(texts, readIds(readDefined(), rows), rows);
  }

  /** Reads the keys of these rows' fields, and where each row's fields end among them. */
  Encoded readFieldKeys(Window rows, IntColumn rowEnds) throws IOException {
    TextColumn texts = readEntries();
    readPage();
    RunLengths repeated = readLevels();
    RunLengths defined = readLevels();
    // A row begins at each level that is not repeated.
    Window levels = new Window(repeated.indexOfZero(rows.from()), repeated.indexOfZero(rows.to()));
    int[] repeats = repeated.expand(SAME, levels);
    int[] present = defined.expand(SAME, levels);
    int fields = 0;
    for (int i = 0; i < repeats.length; i++) {
      fields += present[i];
      if (i + 1 == repeats.length || repeats[i + 1] == 0) {
        rowEnds.add(fields);
      }
    }
    int first = defined.sumBefore(levels.from());
    Window keys = new Window(first, first + fields);
    return new Encoded(texts, readIds(ones(defined.sumBefore(levelCount)), keys), keys);
  }

  TextColumn readFieldValues(Window fields) throws IOException {
    readPage();
    // The levels are the same as the keys'.
    takeLevels();
    takeLevels();
    for (int i = 0; i < fields.from(); i++) {
      advance(page.getInt());
    }
    TextColumn values = new TextColumn();
    for (int i = fields.from(); i < fields.to(); i++) {
      readPlain(values);
    }
    return values;
  }

  private TextColumn readEntries() throws IOException {
    TextColumn texts = new TextColumn();
    texts.addEmpty(1);
    if (chunk.isSetDictionary_page_offset()) {
      readPage();
      while (page.hasRemaining()) {
        readPlain(texts);
      }
    }
    return texts;
  }

  /** The rest of the page has an index into the dictionary for each value that is defined. */
  private RunLengths readIds(RunLengths defined, Window window) throws IOException {
    Window indexes = new Window(defined.sumBefore(window.from()), defined.sumBefore(window.to()));
    return chunk.isSetDictionary_page_offset()
        ? defined.fillOnesFrom(
            RunLengths.read(page, page.get(), defined.sumBefore(defined.total()), indexes))
        : defined;
  }

  private RunLengths readDefined() throws IOException {
    return column.isOptional() ? readLevels() : ones(levelCount);
  }

  private RunLengths readLevels() throws IOException {
    return RunLengths.read(takeLevels(), 1, levelCount, new Window(0, levelCount));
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

  private PageHeader readHeader() throws IOException {
    ByteArrayInputStream in = new ByteArrayInputStream(bytes, next, end - next);
    PageHeader header = Util.readPageHeader(in);
    next = end - in.available();
    return header;
  }

  private void readPage() throws IOException {
    PageHeader header = readHeader();
    int length = header.getCompressed_page_size();
    int size = header.getUncompressed_page_size();
    levelCount = header.isSetData_page_header() ? header.getData_page_header().getNum_values() : 0;
    // No checksum covers the header, so its sizes are checked before they size an array.
    if (header.getCrc() != Bytes.crc32(bytes, next, length)
        || size != Zstd.getFrameContentSize(bytes, next, length)
        || levelCount > chunk.getNum_values()) {
      throw new IOException(
          "A page of column " + String.join(".", column.path()) + " fails its checksum");
    }
    if (page.capacity() < size) {
      page = ByteBuffer.allocate(size + size / 4).order(ByteOrder.LITTLE_ENDIAN);
    }
    page.clear().limit(size);
    Zstd.decompressByteArray(page.array(), 0, size, bytes, next, length);
    next += length;
  }

  private static RunLengths ones(int count) {
    RunLengths ones = new RunLengths();
    ones.add(1, count);
    return ones;
  }
}
