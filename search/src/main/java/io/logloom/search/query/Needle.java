package io.logloom.search.query;

import static io.logloom.core.column.Bytes.EACH;
import static io.logloom.core.column.Bytes.HIGH_BITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.core.column.Bytes;
import io.logloom.core.word.WordHashes;

/**
 * Rules out, eight places at a time and without making a string, texts that lack a folded literal.
 */
final class Needle {
  /** Setting this bit folds ASCII letters. It also equates some punctuation, which is harmless. */
  private static final int LOWER_CASE = 0x20;

  private final byte[] literal;
  private final long firsts;
  private final long lasts;

  Needle(String folded) {
    literal = folded.getBytes(UTF_8);
    for (int i = 0; i < literal.length; i++) {
      literal[i] |= LOWER_CASE;
    }
    firsts = literal.length == 0 ? 0 : (literal[0] & 0xff) * EACH;
    lasts = literal.length == 0 ? 0 : (literal[literal.length - 1] & 0xff) * EACH;
  }

  /** False only if the text, once folded, does not contain the literal. */
  boolean mayBeIn(byte[] utf8, int offset, int length) {
    // Folding more than ASCII, or removing colour codes, may yet bring the literal about.
    return literal.length == 0
        || isIn(utf8, offset, length)
        || !WordHashes.isPlain(utf8, offset, length);
  }

  private boolean isIn(byte[] utf8, int offset, int length) {
    int lastStart = offset + length - literal.length;
    int lastWide = Math.min(lastStart, utf8.length - literal.length - Long.BYTES);
    int at = offset;
    for (; at <= lastWide; at += Long.BYTES) {
      long differences =
          ((Bytes.getLong(utf8, at) | LOWER_CASE * EACH) ^ firsts)
              | ((Bytes.getLong(utf8, at + literal.length - 1) | LOWER_CASE * EACH) ^ lasts);
      for (long zeros = (differences - EACH) & ~differences & HIGH_BITS;
          zeros != 0;
          zeros &= zeros - 1) {
        int start = at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
        if (start <= lastStart && isAt(utf8, start)) {
          return true;
        }
      }
    }
    for (; at <= lastStart; at++) {
      if (isAt(utf8, at)) {
        return true;
      }
    }
    return false;
  }

  private boolean isAt(byte[] utf8, int start) {
    for (int i = 0; i < literal.length; i++) {
      if ((utf8[start + i] | LOWER_CASE) != literal[i]) {
        return false;
      }
    }
    return true;
  }
}
