package io.logloom.search.query;

import static io.logloom.core.column.Bytes.EACH;
import static io.logloom.core.column.Bytes.HIGH_BITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableListMultimap;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.TextColumn;
import io.logloom.core.word.Words;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * A fast test that rules out texts without a literal, eight positions at a time. It ignores case by
 * masking bits. That also equates some other characters, which only causes false positives.
 */
final class LiteralPrefilter {
  /** For a folded character, the others that fold to it. None lies beyond the second plane. */
  private static final ImmutableListMultimap<Integer, String> CASES =
      IntStream.range(0, 0x20000)
          .filter(character -> Words.fold(character) != character)
          .boxed()
          .collect(ImmutableListMultimap.toImmutableListMultimap(Words::fold, Character::toString));

  static final LiteralPrefilter ANYTHING = new LiteralPrefilter("");

  private static final byte ESCAPE = 0x1b;

  private final byte[] literal;
  private final byte[] ignored;

  /**
   * The first bytes of cases that have another length, such as the Kelvin sign for k. Like a colour
   * code, one of these may bring the literal about where its bytes are not.
   */
  private final BitSet oddStarts = new BitSet();

  /** The end of the first character, which says more about it than its start. */
  private final int head;

  private final int tail;
  private final Probe heads;
  private final Probe tails;
  private final Probe odds;

  LiteralPrefilter(String folded) {
    literal = folded.getBytes(UTF_8);
    ignored = new byte[literal.length];

    int at = 0;
    for (int character : folded.codePoints().toArray()) {
      int length = lengthOf(character);
      for (String text : CASES.get(character)) {
        byte[] other = text.getBytes(UTF_8);
        if (other.length != length) {
          oddStarts.set(other[0] & 0xff);
        }
        for (int i = 0; i < length && other.length == length; i++) {
          ignored[at + i] |= (byte) (literal[at + i] ^ other[i]);
        }
      }
      at += length;
    }

    head = folded.isEmpty() ? 0 : lengthOf(folded.codePointAt(0)) - 1;
    tail = literal.length - 1;
    odds =
        oddStarts.stream()
            .mapToObj(start -> Probe.of(start, 0))
            .reduce(Probe::or)
            .orElse(Probe.of(ESCAPE, 0));
    heads = folded.isEmpty() ? odds : Probe.of(literal[head], ignored[head]);
    tails = folded.isEmpty() ? odds : Probe.of(literal[tail], ignored[tail]);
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
    int wideEnd = Math.min(to, utf8.length - tail - Long.BYTES);
    int at = from;
    while ((at = passClear(utf8, passAscii(utf8, at, wideEnd), wideEnd)) < wideEnd) {
      for (long left = suspectsAt(utf8, at); left != 0; left &= left - 1) {
        int start = at + Long.numberOfTrailingZeros(left) / Byte.SIZE;
        if (start < to && isAt(utf8, start, to)) {
          return start;
        }
      }
      at += Long.BYTES;
    }
    for (; at < to; at++) {
      if (isAt(utf8, at, to)) {
        return at;
      }
    }
    return -1;
  }

  /**
   * A scan spends most of its time here, so it stops at any other text rather than look into it.
   */
  private int passAscii(byte[] utf8, int from, int to) {
    int at = from;
    for (; at < to; at += Long.BYTES) {
      long eight = Bytes.getLong(utf8, at);
      long ends = heads.differences(eight) | tails.differences(Bytes.getLong(utf8, at + tail));
      if (((zeros(ends) | ((eight ^ ESCAPE * EACH) - EACH) | eight) & HIGH_BITS) != 0) {
        break;
      }
    }
    return at;
  }

  private int passClear(byte[] utf8, int from, int to) {
    int at = from;
    while (at < to && suspectsAt(utf8, at) == 0) {
      at += Long.BYTES;
    }
    return at;
  }

  private long suspectsAt(byte[] utf8, int at) {
    long eight = Bytes.getLong(utf8, at);
    long ends =
        heads.differences(Bytes.getLong(utf8, at + head))
            | tails.differences(Bytes.getLong(utf8, at + tail));
    return (zeros(ends) | zeros(odds.differences(eight)) | zeros(eight ^ ESCAPE * EACH))
        & HIGH_BITS;
  }

  private boolean isAt(byte[] utf8, int start, int to) {
    int same = 0;
    while (same < literal.length
        && start + same < to
        && ((utf8[start + same] ^ literal[same]) & ~ignored[same]) == 0) {
      same++;
    }
    return same == literal.length || utf8[start] == ESCAPE || oddStarts.get(utf8[start] & 0xff);
  }

  private static int lengthOf(int character) {
    return Character.toString(character).getBytes(UTF_8).length;
  }

  /** A byte to look for in eight places, whatever its ignored bits. */
  private record Probe(long wanted, long ignored) {
    static Probe of(int value, int ignored) {
      return new Probe(((value | ignored) & 0xff) * EACH, (ignored & 0xff) * EACH);
    }

    /** Finds what either does, and perhaps more. */
    Probe or(Probe other) {
      return new Probe(wanted | other.wanted, ignored | other.ignored | (wanted ^ other.wanted));
    }

    long differences(long eight) {
      return (eight | ignored) ^ wanted;
    }
  }

  /** Sets the high bit of each zero byte, and perhaps of some bytes after one. */
  private static long zeros(long eight) {
    return (eight - EACH) & ~eight;
  }
}
