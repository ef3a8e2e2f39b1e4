package io.logloom.store.parquet;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A row group's filters: one for each page, over the words of its messages, throwables, field
 * values, loggers, threads, hosts and levels. Safe for many threads.
 */
public final class WordFilters {
  private static final int MAGIC = 0x4657_4c4c;
  private static final int VERSION = 1;

  private final List<XorFilter> filters;

  private WordFilters(List<XorFilter> filters) {
    this.filters = filters;
  }

  /** Appends a filter for each array of {@link WordHashes}. */
  static void write(List<long[]> hashes, ByteSink out) {
    int start = out.size();
    out.writeIntLittleEndian(MAGIC);
    out.writeIntLittleEndian(VERSION);
    for (long[] words : hashes) {
      XorFilter filter = XorFilter.of(words);
      out.writeIntLittleEndian(filter.seed());
      out.writeIntLittleEndian(filter.bytes().capacity());
      out.write(filter.bytes().array());
    }
    out.writeIntLittleEndian(Bytes.crc32(out.array(), start, out.size() - start));
  }

  /** Filters of an unknown version skip nothing. */
  static WordFilters read(byte[] bytes) throws IOException {
    int length = bytes.length - Integer.BYTES;
    ByteBuffer in = ByteBuffer.wrap(bytes, 0, length).order(ByteOrder.LITTLE_ENDIAN);
    if (in.getInt() != MAGIC || Bytes.getInt(bytes, length) != Bytes.crc32(bytes, 0, length)) {
      throw new IOException("The word filters fail their checksum");
    }
    List<XorFilter> filters = new ArrayList<>();
    for (boolean known = in.getInt() == VERSION; known && in.hasRemaining(); ) {
      int seed = in.getInt();
      int size = in.getInt();
      filters.add(new XorFilter(seed, in.slice(in.position(), size)));
      in.position(in.position() + size);
    }
    return new WordFilters(filters);
  }

  /** False only if no row of the page has the word of this hash. */
  public boolean mayContain(int page, long word) {
    return filters.isEmpty() || filters.get(page).mayContain(word);
  }

  /** About how much memory they take. */
  public int bytes() {
    return filters.stream().mapToInt(filter -> filter.bytes().capacity() + 100).sum();
  }
}
