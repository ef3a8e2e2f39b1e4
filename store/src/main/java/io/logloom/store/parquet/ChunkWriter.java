package io.logloom.store.parquet;

import static io.logloom.store.parquet.RowGroupReader.PAGE_ROWS;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.LongColumn;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/** Appends column chunks to the bytes of a row group, one after another. */
final class ChunkWriter implements AutoCloseable {
  /** The older of two names for the same bytes. Impala before 4.0 knows only this one. */
  static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

  /** On logs, higher levels cost far more time and save next to nothing. */
  private static final int ZSTD_LEVEL = 1;

  private static final int MAX_STATISTIC_BYTES = 256;

  /** The row group so far. Offsets in the chunks' metadata count from its start. */
  final ByteSink out = new ByteSink();

  /** Filled by the caller before {@link #writeDataPage}. */
  final ByteSink page = new ByteSink();

  /** For each column, the lengths of its latest chunk's pages. */
  final int[][] pageBytes = new int[Column.values().length][];

  private final IntColumn pageLengths = new IntColumn();
  private final ByteSink dictionary = new ByteSink();
  private final ByteSink compressed = new ByteSink();
  private final ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL);
  private final Set<Encoding> encodings = EnumSet.noneOf(Encoding.class);
  private ColumnMetaData chunk = new ColumnMetaData();

  /** Plain, since Impala and Spark before 3.3 refuse Parquet's delta encoding. */
  ColumnChunk writeLongs(Column column, LongColumn values, int[] rows) throws IOException {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int from = 0; from < rows.length; from += PAGE_ROWS) {
      int count = Math.min(PAGE_ROWS, rows.length - from);
      byte[] bytes = page.reserve(count * Long.BYTES);
      for (int i = 0; i < count; i++) {
        long value = values.get(rows[from + i]);
        min = Math.min(min, value);
        max = Math.max(max, value);
        Bytes.setLong(bytes, i * Long.BYTES, value);
      }
      page.resize(count * Long.BYTES);
      writeDataPage(count, Encoding.PLAIN);
    }
    chunk.setStatistics(
        new Statistics()
            .setNull_count(0)
            .setMin_value(BytesUtils.longToBytes(min))
            .setMax_value(BytesUtils.longToBytes(max)));
    return finish(column);
  }

  /**
   * Writes a chunk of the {@code texts} that {@code ids} name. In an optional column, {@link
   * TextDictionary#NONE} is null.
   */
  ColumnChunk writeDictionary(Column column, TextColumn texts, RunLengths ids) throws IOException {
    int levelCount = ids.total();
    int[] entryOf = new int[texts.size()];
    IntColumn entries = new IntColumn();
    RunLengths defined = new RunLengths();
    RunLengths indexes = new RunLengths();
    for (int run = 0; run < ids.runs(); run++) {
      int id = ids.value(run);
      boolean isNull = column.isOptional() && id == TextDictionary.NONE;
      defined.add(isNull ? 0 : 1, ids.count(run));
      if (!isNull) {
        if (entryOf[id] == 0) {
          entries.add(id);
          entryOf[id] = entries.size();
        }
        indexes.add(entryOf[id] - 1, ids.count(run));
      }
    }
    if (column.isOptional()) {
      defined.writeLevels(page);
    }
    if (entries.size() == 0) {
      writeDataPage(levelCount, Encoding.PLAIN);
      return finish(column);
    }

    writeEntries(column, texts, entries);
    indexes.writeIndexes(page, entries.size());
    writeDataPage(levelCount, DICTIONARY);
    if (column.isText()) {
      chunk.setStatistics(boundsOf(texts, entries).setNull_count(levelCount - indexes.total()));
    }
    return finish(column);
  }

  /** Begins a chunk with its dictionary, unless that is empty. */
  void writeEntries(Column column, TextColumn texts, IntColumn entries) throws IOException {
    if (entries.size() > 0) {
      for (int id : entries.toArray()) {
        writePlain(column, texts, id, dictionary);
      }
      chunk.setDictionary_page_offset(out.size());
      encodings.add(DICTIONARY);
      writePage(
          new PageHeader()
              .setType(PageType.DICTIONARY_PAGE)
              .setDictionary_page_header(new DictionaryPageHeader(entries.size(), DICTIONARY)),
          dictionary);
    }
  }

  static void writePlain(Column column, TextColumn texts, int index, ByteSink into) {
    if (column.isText()) {
      into.writeIntLittleEndian(texts.length(index));
    }
    into.write(texts.array(), texts.start(index), texts.length(index));
  }

  /** Compresses {@link #page} into the current chunk, and empties it. */
  void writeDataPage(int levelCount, Encoding encoding) throws IOException {
    if (!chunk.isSetData_page_offset()) {
      chunk.setData_page_offset(out.size());
    }
    chunk.setNum_values(chunk.getNum_values() + levelCount);
    Collections.addAll(encodings, encoding, Encoding.RLE);
    writePage(
        new PageHeader()
            .setType(PageType.DATA_PAGE)
            .setData_page_header(
                new DataPageHeader(levelCount, encoding, Encoding.RLE, Encoding.RLE)),
        page);
  }

  /** Ends the current chunk. */
  ColumnChunk finish(Column column) {
    chunk
        .setType(column.type())
        .setPath_in_schema(column.path())
        .setCodec(CompressionCodec.ZSTD)
        .setEncodings(new ArrayList<>(encodings));
    ColumnChunk finished = new ColumnChunk(0).setMeta_data(chunk);
    chunk = new ColumnMetaData();
    encodings.clear();
    pageBytes[column.ordinal()] = pageLengths.toArray();
    pageLengths.truncate(0);
    return finished;
  }

  private void writePage(PageHeader header, ByteSink contents) throws IOException {
    int room = (int) Zstd.compressBound(contents.size());
    int length =
        zstd.compressByteArray(
            compressed.reserve(room), 0, room, contents.array(), 0, contents.size());

    int start = out.size();
    Util.writePageHeader(
        header
            .setUncompressed_page_size(contents.size())
            .setCompressed_page_size(length)
            .setCrc(Bytes.crc32(compressed.array(), 0, length)),
        out);
    int headerLength = out.size() - start;
    out.write(compressed.array(), 0, length);
    chunk.setTotal_compressed_size(chunk.getTotal_compressed_size() + headerLength + length);
    chunk.setTotal_uncompressed_size(
        chunk.getTotal_uncompressed_size() + headerLength + contents.size());
    pageLengths.add(headerLength + length);
    contents.resize(0);
  }

  /** Lets other engines skip row groups by stream, level or host. */
  private static Statistics boundsOf(TextColumn texts, IntColumn ids) {
    List<byte[]> values = new ArrayList<>();
    for (int id : ids.toArray()) {
      if (texts.length(id) > MAX_STATISTIC_BYTES) {
        return new Statistics();
      }
      values.add(
          Arrays.copyOfRange(texts.array(), texts.start(id), texts.start(id) + texts.length(id)));
    }
    return new Statistics()
        .setMin_value(Collections.min(values, Arrays::compareUnsigned))
        .setMax_value(Collections.max(values, Arrays::compareUnsigned));
  }

  @Override
  public void close() {
    zstd.close();
  }
}
