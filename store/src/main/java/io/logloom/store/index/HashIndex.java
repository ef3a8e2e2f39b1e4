package io.logloom.store.index;

import static io.logloom.store.index.BitWriter.log2;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.LongColumn;
import java.io.IOException;

/**
 * The directory of an index from words' keys to pages. A <em>posting</em> is a long with a key in
 * its high half and a page in its low half. The postings lie sorted in blocks, each for an equal
 * range of keys.
 *
 * @param pages how many the file has
 * @param blockEnds where each block ends; their number is a power of two
 */
record HashIndex(int pages, int postings, int[] blockEnds) {
  /**
   * A search reads one page for nothing for every 2²⁵ postings, or about 20 million events. Each
   * bit more would halve that, and add a bit to every word that is unique.
   */
  static final int KEY_BITS = 25;

  /** More than a block's codes take for each posting, since their low bits fit its mean gaps. */
  private static final int MAX_POSTING_BYTES = 16;

  static int keyOf(long hash) {
    return (int) (hash >>> (Long.SIZE - KEY_BITS));
  }

  static long posting(int key, int page) {
    return (long) key << Integer.SIZE | page;
  }

  static int keyIn(long posting) {
    return (int) (posting >>> Integer.SIZE);
  }

  static HashIndex read(CodedInputStream in) throws IOException {
    HashIndex index = new HashIndex(in.readUInt32(), in.readUInt32(), new int[in.readUInt32()]);
    for (int block = 0; block < index.blockEnds.length; block++) {
      index.blockEnds[block] = index.startOf(block) + in.readUInt32();
    }
    return index;
  }

  void write(CodedOutputStream out) throws IOException {
    out.writeUInt32NoTag(pages);
    out.writeUInt32NoTag(postings);
    out.writeUInt32NoTag(blockEnds.length);
    for (int block = 0; block < blockEnds.length; block++) {
      out.writeUInt32NoTag(blockEnds[block] - startOf(block));
    }
  }

  int keysABlock() {
    return (1 << KEY_BITS) / blockEnds.length;
  }

  int startOf(int block) {
    return block == 0 ? 0 : blockEnds[block - 1];
  }

  /** Appends a block of these postings, which are sorted and may repeat. */
  void encode(int block, long[] sorted, int from, int to, ByteSink out) {
    int keys = 0;
    int end = from;
    for (int i = from; i < to; i++) {
      long before = end == from ? -1 : sorted[end - 1];
      keys += keyIn(sorted[i]) != keyIn(before) ? 1 : 0;
      sorted[end] = sorted[i];
      end += sorted[i] != before ? 1 : 0;
    }
    BitWriter bits = new BitWriter(out, MAX_POSTING_BYTES * (end - from + 1));
    bits.gamma(keys + 1);
    int keyBits = log2(keysABlock() / Math.max(1, keys));
    int nextKey = block * keysABlock();
    for (int i = from; i < end; ) {
      int key = keyIn(sorted[i]);
      int count = 1;
      while (i + count < end && keyIn(sorted[i + count]) == key) {
        count++;
      }
      bits.rice(key - nextKey, keyBits);
      bits.gamma(count);
      int pageBits = pageBits(count);
      for (int nextPage = 0; count > 0; count--, i++) {
        bits.rice((int) sorted[i] - nextPage, pageBits);
        nextPage = (int) sorted[i] + 1;
      }
      nextKey = key + 1;
    }
    bits.flush();
    out.writeIntLittleEndian(Bytes.crc32(out.array(), startOf(block), out.size() - startOf(block)));
    blockEnds[block] = out.size();
  }

  /** Whether the block that starts at {@code from} in these bytes passes its checksum. */
  boolean isWhole(int block, byte[] bytes, int from) {
    int length = blockEnds[block] - startOf(block) - Integer.BYTES;
    return Bytes.getInt(bytes, from + length) == Bytes.crc32(bytes, from, length);
  }

  /** Adds a block's postings. The array has room for a long past the block's end. */
  void decode(int block, byte[] bytes, int from, LongColumn into) {
    BitReader bits = new BitReader(bytes, from);
    int keys = bits.gamma() - 1;
    int keyBits = log2(keysABlock() / Math.max(1, keys));
    for (int key = block * keysABlock(); keys > 0; keys--, key++) {
      key += bits.rice(keyBits);
      int count = bits.gamma();
      int pageBits = pageBits(count);
      for (int page = 0; count > 0; count--, page++) {
        page += bits.rice(pageBits);
        into.add(posting(key, page));
      }
    }
  }

  /** About the logarithm of the mean gap between a key's pages. */
  private int pageBits(int count) {
    return Math.max(0, log2(pages) - log2(count + count / 2));
  }
}
