package io.logloom.store.parquet;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A row group's Bloom filters: one for each page of {@link #ROWS_EACH} rows, over the words of
 * their messages, throwables, field values, loggers, threads, hosts and levels. They are
 * split-block filters as Parquet specifies them, but sized to the words; the library's round up to
 * a power of two.
 */
public final class WordFilters {
  static final int ROWS_EACH = 4_096;

  private static final int MAGIC = 0x4657_4c4c;
  private static final int VERSION = 1;
  private static final int BITS_A_WORD = 10;
  private static final int BLOCK_BYTES = 32;
  private static final int[] SALTS = {
    0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
  };

  private final List<ByteBuffer> filters;

  private WordFilters(List<ByteBuffer> filters) {
    this.filters = filters;
  }

  /** Appends a filter for each array of {@link WordHashes}. */
  static void write(List<long[]> hashes, ByteSink out) {
    int start = out.size();
    out.writeIntLittleEndian(MAGIC);
    out.writeIntLittleEndian(VERSION);
    for (long[] words : hashes) {
      int blocks = words.length * BITS_A_WORD / (BLOCK_BYTES * Byte.SIZE) + 1;
      byte[] filter = new byte[blocks * BLOCK_BYTES];
      for (long word : words) {
        insert(filter, blockOf(word, blocks), word);
      }
      out.writeIntLittleEndian(filter.length);
      out.write(filter);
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
    List<ByteBuffer> filters = new ArrayList<>();
    for (boolean known = in.getInt() == VERSION; known && in.hasRemaining(); ) {
      int size = in.getInt();
      filters.add(in.slice(in.position(), size).order(ByteOrder.LITTLE_ENDIAN));
      in.position(in.position() + size);
    }
    return new WordFilters(filters);
  }

  /** False only if no row of the page has the word of this hash. */
  public boolean mayContain(int page, long word) {
    if (filters.isEmpty()) {
      return true;
    }
    ByteBuffer filter = filters.get(page);
    int block = blockOf(word, filter.capacity() / BLOCK_BYTES);
    for (int i = 0; i < SALTS.length; i++) {
      if ((filter.getInt(block + i * Integer.BYTES) & bitOf(word, i)) == 0) {
        return false;
      }
    }
    return true;
  }

  private static void insert(byte[] filter, int block, long word) {
    for (int i = 0; i < SALTS.length; i++) {
      int at = block + i * Integer.BYTES;
      Bytes.setInt(filter, at, Bytes.getInt(filter, at) | bitOf(word, i));
    }
  }

  private static int blockOf(long word, int blocks) {
    return (int) (((word >>> 32) * blocks) >>> 32) * BLOCK_BYTES;
  }

  private static int bitOf(long word, int lane) {
    return 1 << (((int) word * SALTS[lane]) >>> 27);
  }
}
