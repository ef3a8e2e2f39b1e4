package io.logloom.core.word;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.core.column.Bytes;
import java.util.Arrays;

/** Hashes words. Stored indexes depend on the hash, so a change to it needs a new file version. */
public final class WordHashes {
  /** Odd, and with well-mixed bits: 2⁶⁴ over the golden ratio. */
  public static final long MULTIPLIER = 0x9e3779b97f4a7c15L;

  private static final long LOWER_CASE = 0x20 * Bytes.EACH;

  private WordHashes() {}

  /** Of one of the words that {@link Words#of} gives. */
  public static long of(String word) {
    byte[] utf8 = word.getBytes(UTF_8);
    return of(Arrays.copyOf(utf8, utf8.length + Long.BYTES), 0, utf8.length);
  }

  /** Of a folded word, or an ASCII word in any case. The array has room for a long past its end. */
  public static long of(byte[] text, int start, int end) {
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
