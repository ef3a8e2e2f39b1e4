package io.logloom.store.parquet;

import io.logloom.core.column.Bytes;
import io.logloom.core.event.Part;
import io.logloom.core.word.WordHashes;
import io.logloom.store.index.WordIndex;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The word index of a row group in a file of version 1: an xor filter (Graf and Lemire) for each
 * page, of the words of all parts together.
 */
final class WordFilters implements WordIndex {
  private static final int MAGIC = 0x4657_4c4c;
  private static final int VERSION = 1;
  private static final int PLACES = 3;

  /** A word has three places, whose bytes xor to a byte of its key. */
  private record Filter(int seed, ByteBuffer bytes) {
    boolean mayContain(int key) {
      long product = ((long) key + seed) * WordHashes.MULTIPLIER;
      long hash = (product ^ product >>> Integer.SIZE) * WordHashes.MULTIPLIER;
      int third = bytes.capacity() / PLACES;
      int sum = 0;
      for (int i = 0; i < PLACES; i++) {
        long within = ((Long.rotateLeft(hash, 21 * i) >>> Integer.SIZE) * third) >>> Integer.SIZE;
        sum ^= bytes.get(i * third + (int) within);
      }
      return (byte) sum == (byte) key;
    }
  }

  private final int pages;
  private final List<Filter> filters = new ArrayList<>();

  /** Filters of an unknown version skip nothing. */
  WordFilters(byte[] bytes, int pages) throws IOException {
    this.pages = pages;
    int length = bytes.length - Integer.BYTES;
    ByteBuffer in = ByteBuffer.wrap(bytes, 0, length).order(ByteOrder.LITTLE_ENDIAN);
    if (in.getInt() != MAGIC || Bytes.getInt(bytes, length) != Bytes.crc32(bytes, 0, length)) {
      throw new IOException("The word filters fail their checksum");
    }
    for (boolean known = in.getInt() == VERSION; known && in.hasRemaining(); ) {
      int seed = in.getInt();
      int size = in.getInt();
      filters.add(new Filter(seed, in.slice(in.position(), size)));
      in.position(in.position() + size);
    }
  }

  @Override
  public BitSet pagesWithWord(Part part, String word) {
    int key = (int) (WordHashes.of(word) >>> Integer.SIZE) | Integer.MIN_VALUE;
    BitSet found = new BitSet();
    for (int page = 0; page < pages; page++) {
      found.set(page, filters.isEmpty() || filters.get(page).mayContain(key));
    }
    return found;
  }

  @Override
  public BitSet pagesWithFragment(Part part, String fragment) {
    BitSet all = new BitSet();
    all.set(0, pages);
    return all;
  }

  @Override
  public long bytes() {
    return filters.stream().mapToInt(filter -> filter.bytes().capacity() + 100).sum();
  }
}
