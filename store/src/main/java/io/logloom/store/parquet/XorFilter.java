package io.logloom.store.parquet;

import io.logloom.core.word.WordHashes;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Graf and Lemire's xor filter. A word has three slots, whose bytes xor to a byte of its hash. At
 * ten bits a word it has 1 false positive in 256, a third of a Bloom filter's; and each false
 * positive costs a search a whole page.
 */
record XorFilter(int seed, ByteBuffer bytes) {
  private static final int PLACES = 3;
  private static final double BYTES_A_WORD = 1.23;
  private static final int SPARE_BYTES = 32;

  /** Of these hashes, which may repeat. */
  static XorFilter of(long[] words) {
    int[] keys = distinctKeys(words);
    int third = (int) (keys.length * BYTES_A_WORD + SPARE_BYTES) / PLACES;
    for (int seed = 0; ; seed++) {
      long[] peeled = peel(keys, seed, third);
      if (peeled.length == keys.length) {
        return new XorFilter(seed, ByteBuffer.wrap(fill(peeled, seed, third)));
      }
    }
  }

  boolean mayContain(long word) {
    int key = keyOf(word);
    long hash = spread(key, seed);
    int third = bytes.capacity() / PLACES;
    return (byte) key
        == (bytes.get(place(hash, 0, third))
            ^ bytes.get(place(hash, 1, third))
            ^ bytes.get(place(hash, 2, third)));
  }

  /**
   * Takes away, one after another, the keys that are alone in some place. Returns each in the high
   * half of a long, with that place in the low half. Under an unlucky seed some are never alone.
   */
  private static long[] peel(int[] keys, int seed, int third) {
    // The high half sums a place's keys, and the low half counts them.
    long[] places = new long[PLACES * third];
    for (int key : keys) {
      long hash = spread(key, seed);
      for (int i = 0; i < PLACES; i++) {
        places[place(hash, i, third)] += (long) key << Integer.SIZE | 1;
      }
    }
    int[] lonely = new int[places.length + 1];
    int found = 0;
    for (int place = 0; place < places.length; place++) {
      lonely[found] = place;
      found += isOne((int) places[place]);
    }
    long[] peeled = new long[keys.length];
    int count = 0;
    for (int next = 0; next < found; next++) {
      long only = places[lonely[next]];
      if (only != 0) {
        peeled[count++] = only - 1 + lonely[next];
        long hash = spread((int) (only >>> Integer.SIZE), seed);
        for (int i = 0; i < PLACES; i++) {
          int place = place(hash, i, third);
          places[place] -= only;
          lonely[found] = place;
          found += isOne((int) places[place]);
        }
      }
    }
    return count == keys.length ? peeled : new long[0];
  }

  /**
   * In reverse order, each key finds its own place still free to make its three bytes come right.
   */
  private static byte[] fill(long[] peeled, int seed, int third) {
    byte[] bytes = new byte[PLACES * third];
    for (int i = peeled.length - 1; i >= 0; i--) {
      int key = (int) (peeled[i] >>> Integer.SIZE);
      long hash = spread(key, seed);
      bytes[(int) peeled[i]] =
          (byte)
              (key
                  ^ bytes[place(hash, 0, third)]
                  ^ bytes[place(hash, 1, third)]
                  ^ bytes[place(hash, 2, third)]);
    }
    return bytes;
  }

  private static int[] distinctKeys(long[] words) {
    int[] seen = new int[Integer.highestOneBit(words.length + 1) * 4];
    int[] keys = new int[words.length];
    int count = 0;
    for (long word : words) {
      int key = keyOf(word);
      int slot = key & (seen.length - 1);
      while (seen[slot] != 0 && seen[slot] != key) {
        slot = (slot + 1) & (seen.length - 1);
      }
      if (seen[slot] == 0) {
        seen[slot] = key;
        keys[count++] = key;
      }
    }
    return Arrays.copyOf(keys, count);
  }

  /** Never zero. */
  private static int keyOf(long word) {
    return (int) (word >>> Integer.SIZE) | Integer.MIN_VALUE;
  }

  private static long spread(int key, int seed) {
    long product = ((long) key + seed) * WordHashes.MULTIPLIER;
    return (product ^ product >>> Integer.SIZE) * WordHashes.MULTIPLIER;
  }

  private static int place(long hash, int which, int third) {
    return which * third
        + (int) (((Long.rotateLeft(hash, 21 * which) >>> Integer.SIZE) * third) >>> Integer.SIZE);
  }

  /** 1 or 0, without a branch that would be mispredicted half the time. */
  private static int isOne(int count) {
    return ((count ^ 1) - 1) >>> (Integer.SIZE - 1);
  }
}
