package io.logloom.search.query;

import static io.logloom.core.column.Bytes.EACH;
import static io.logloom.core.column.Bytes.HIGH_BITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableListMultimap;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.TextColumn;
import io.logloom.core.word.Words;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Rules out, eight places at a time and without making a string, texts that lack a folded literal.
 * It ignores the bits in which a character's cases differ. That also equates some other characters,
 * which is harmless.
 */
final class Needle {
  /** For a folded character, the others that fold to it. None lies beyond the second plane. */
  private static final ImmutableListMultimap<Integer, String> CASES =
      IntStream.range(0, 0x20000)
          .filter(character -> Words.fold(character) != character)
          .boxed()
          .collect(ImmutableListMultimap.toImmutableListMultimap(Words::fold, Character::toString));

  static final Needle ANYTHING = new Needle("");

  private static final byte ESCAPE = 0x1b;

  private final byte[] literal;
  private final byte[] ignored;

  /**
   * The first bytes of cases that have another length, such as the Kelvin sign for k. Like a colour
   * code, one of these may bring the literal about where its bytes are not.
   */
  private final byte[] oddStarts;

  /** The end of the first character, which says more about it than its start. */
  private final int head;

  private final int tail;

  Needle(String folded) {
    literal = folded.getBytes(UTF_8);
    ignored = new byte[literal.length];
    Set<Byte> odd = new HashSet<>();
    int at = 0;
    for (int character : folded.codePoints().toArray()) {
      int length = lengthOf(character);
      for (String text : CASES.get(character)) {
        byte[] other = text.getBytes(UTF_8);
        if (other.length != length) {
          odd.add(other[0]);
        }
        for (int i = 0; i < length && other.length == length; i++) {
          ignored[at + i] |= (byte) (literal[at + i] ^ other[i]);
        }
      }
      at += length;
    }
    oddStarts = com.google.common.primitives.Bytes.toArray(odd);
    head = folded.isEmpty() ? 0 : lengthOf(folded.codePointAt(0)) - 1;
    tail = literal.length - 1;
  }

  /** False only if the text, once folded, does not contain the literal. */
  boolean mayBeIn(byte[] utf8, int offset, int length) {
    return literal.length == 0 || next(utf8, offset, offset + length) >= 0;
  }

  /**
   * The indexes of the texts that it may be in. They are searched as one, which is much quicker.
   */
  BitSet among(TextColumn texts) {
    BitSet likely = new BitSet();
    int end = texts.textBytes();
    if (literal.length == 0) {
      likely.set(0, end == 0 ? 0 : texts.size());
      return likely;
    }
    int index = 0;
    for (int at = next(texts.array(), 0, end);
        at >= 0;
        at = next(texts.array(), texts.start(index), end)) {
      while (texts.start(index) <= at) {
        index++;
      }
      likely.set(index - 1);
    }
    return likely;
  }

  /** The first place that has the literal, a colour code or an odd start; or -1. */
  private int next(byte[] utf8, int from, int to) {
    int lastWide = Math.min(to - 1, utf8.length - literal.length - Long.BYTES);
    long headIgnored = repeated(ignored[head]);
    long heads = repeated(literal[head]) | headIgnored;
    long tailIgnored = repeated(ignored[tail]);
    long tails = repeated(literal[tail]) | tailIgnored;
    int at = from;
    for (; at <= lastWide; at += Long.BYTES) {
      long eight = Bytes.getLong(utf8, at);
      long differences =
          ((Bytes.getLong(utf8, at + head) | headIgnored) ^ heads)
              | ((Bytes.getLong(utf8, at + tail) | tailIgnored) ^ tails);
      long suspects = zeros(differences) | zeros(eight ^ repeated(ESCAPE));
      if (((suspects | eight) & HIGH_BITS) != 0) {
        int found = confirm(utf8, at, suspects, to);
        if (found >= 0) {
          return found;
        }
      }
    }
    for (; at < to; at++) {
      if (isAt(utf8, at, to)) {
        return at;
      }
    }
    return -1;
  }

  private int confirm(byte[] utf8, int at, long suspects, int to) {
    long all = suspects;
    for (byte start : oddStarts) {
      all |= zeros(Bytes.getLong(utf8, at) ^ repeated(start));
    }
    for (all &= HIGH_BITS; all != 0; all &= all - 1) {
      int start = at + Long.numberOfTrailingZeros(all) / Byte.SIZE;
      if (start < to && isAt(utf8, start, to)) {
        return start;
      }
    }
    return -1;
  }

  private boolean isAt(byte[] utf8, int start, int to) {
    int same = 0;
    while (same < literal.length
        && start + same < to
        && ((utf8[start + same] ^ literal[same]) & ~ignored[same]) == 0) {
      same++;
    }
    return same == literal.length
        || utf8[start] == ESCAPE
        || com.google.common.primitives.Bytes.contains(oddStarts, utf8[start]);
  }

  private static int lengthOf(int character) {
    return Character.toString(character).getBytes(UTF_8).length;
  }

  private static long repeated(byte value) {
    return (value & 0xff) * EACH;
  }

  /** Sets the high bit of each zero byte, and perhaps of some bytes after one. */
  private static long zeros(long eight) {
    return (eight - EACH) & ~eight;
  }
}
