package io.logloom.core.word;

import static io.logloom.core.column.Bytes.EACH;
import static io.logloom.core.column.Bytes.HIGH_BITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import java.util.Arrays;

/**
 * Collects the hashes of the words of many texts. Stored filters depend on these hashes, so any
 * change to them needs a new filter version. For one thread.
 *
 * <p>This is the saver's hottest code. Branching on each byte would mispredict twice a word, so the
 * texts are classified eight bytes at a time into a bitmap, whose edges are the words' bounds.
 */
public final class WordHashes {
  /** Odd, and with well-mixed bits: 2⁶⁴ over the golden ratio. */
  public static final long MULTIPLIER = 0x9e3779b97f4a7c15L;

  private static final long LOWER_CASE = 0x20 * EACH;
  private static final long ESCAPES = 0x1b * EACH;

  /** Multiplying by this moves the high bit of each byte into the top byte. */
  private static final long GATHER = 0x0002040810204081L;

  private static final int BLOCK = Long.SIZE;
  private static final int RECENT_BITS = 15;

  /** Texts are scanned whenever this much has gathered, while they are in the processor's cache. */
  private static final int SCAN_BYTES = 16 << 10;

  private final ByteSink pending = new ByteSink();
  private final int[] recent = new int[1 << RECENT_BITS];
  private int[] bounds = new int[0];
  private long[] hashes = new long[0];
  private int size;

  /** The hashes of a search term's words. */
  public static long[] of(String term) {
    WordHashes words = new WordHashes();
    byte[] utf8 = term.getBytes(UTF_8);
    words.add(utf8, 0, utf8.length);
    return words.take();
  }

  public void add(byte[] utf8, int offset, int length) {
    if (isPlain(utf8, offset, length)) {
      pending.write(utf8, offset, length);
    } else {
      SpacedWords.write(new String(utf8, offset, length, UTF_8), pending);
    }
    pending.write(' ');
    if (pending.size() >= SCAN_BYTES) {
      scan();
    }
  }

  /** The hash of every word added since the last call; mostly once, but some may repeat. */
  public long[] take() {
    scan();
    long[] taken = Arrays.copyOf(hashes, size);
    size = 0;
    Arrays.fill(recent, 0);
    return taken;
  }

  /** Whether the text is ASCII without an escape character. */
  public static boolean isPlain(byte[] utf8, int offset, int length) {
    int end = offset + length;
    if (length < Long.BYTES) {
      for (int i = offset; i < end; i++) {
        if (utf8[i] < 0 || utf8[i] == 0x1b) {
          return false;
        }
      }
      return true;
    }
    long special = specialBits(Bytes.getLong(utf8, end - Long.BYTES));
    for (int i = offset; i < end - Long.BYTES; i += Long.BYTES) {
      special |= specialBits(Bytes.getLong(utf8, i));
    }
    return (special & HIGH_BITS) == 0;
  }

  private static long specialBits(long eight) {
    return eight | ((eight ^ ESCAPES) - EACH);
  }

  private void scan() {
    int length = pending.size();
    byte[] text = pending.reserve(BLOCK + Long.BYTES);
    Arrays.fill(text, length, length + BLOCK, (byte) 0);
    int count = findBounds(text, length);
    if (hashes.length < size + count / 2) {
      hashes = Arrays.copyOf(hashes, 2 * size + count / 2);
    }
    hashWords(text, count);
    pending.resize(0);
  }

  /** Fills {@link #bounds} with the start and the end of each word, and returns how many ints. */
  private int findBounds(byte[] text, int length) {
    if (bounds.length < length) {
      bounds = new int[length + length / 2];
    }
    int[] found = bounds;
    int count = 0;
    long carry = 0;
    for (int block = 0; block < length; block += BLOCK) {
      long inWord = 0;
      for (int i = 0; i < BLOCK; i += Long.BYTES) {
        inWord |= wordBits(Bytes.getLong(text, block + i)) << i;
      }
      for (long edges = inWord ^ (inWord << 1 | carry); edges != 0; edges &= edges - 1) {
        found[count++] = block + Long.numberOfTrailingZeros(edges);
      }
      carry = inWord >>> (BLOCK - 1);
    }
    return count;
  }

  /** A bit for each of eight bytes: set for a digit, a letter, or part of a wider character. */
  private static long wordBits(long eight) {
    long ascii = eight & ~HIGH_BITS;
    long inWord = eight | between(ascii, '0', '9') | between(ascii | LOWER_CASE, 'a', 'z');
    return ((inWord & HIGH_BITS) * GATHER) >>> 56;
  }

  /** Sets the high bit of each seven-bit byte that is in the range. */
  private static long between(long ascii, char low, char high) {
    return (ascii + (0x80 - low) * EACH) & ~(ascii + (0x7f - high) * EACH);
  }

  private void hashWords(byte[] text, int boundCount) {
    int[] found = bounds;
    long[] kept = hashes;
    int count = size;
    for (int i = 0; i < boundCount; i += 2) {
      long hash = hash(text, found[i], found[i + 1]);
      // Most words repeat. A table of the latest hash in each slot drops nearly all repeats.
      int slot = (int) (hash >>> (Long.SIZE - RECENT_BITS));
      int print = (int) (hash >>> 17) | 1;
      kept[count] = hash;
      int difference = recent[slot] ^ print;
      count += (difference | -difference) >>> 31;
      recent[slot] = print;
    }
    size = count;
  }

  private static long hash(byte[] text, int start, int end) {
    long hash = 0;
    int at = start;
    for (; end - at > Long.BYTES; at += Long.BYTES) {
      hash = mix(hash ^ (Bytes.getLong(text, at) | LOWER_CASE));
    }
    long last =
        (Bytes.getLong(text, at) | LOWER_CASE) & (-1L >>> (Long.SIZE - Byte.SIZE * (end - at)));
    return mix(hash ^ last) * MULTIPLIER;
  }

  private static long mix(long value) {
    long product = value * MULTIPLIER;
    return product ^ (product >>> 32);
  }
}
