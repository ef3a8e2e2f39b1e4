package io.logloom.core.word;

import static io.logloom.core.column.Bytes.EACH;
import static io.logloom.core.column.Bytes.HIGH_BITS;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.IntColumn;

/**
 * Makes the <em>template</em> of a text, in which each number is a {@link #MASK}. A number is a
 * word that has a digit and only {@link #NUMBER_CHARACTERS}, or else a run of digits in another
 * word. So {@code piece12 of 0x3f} becomes {@code piece0 of 0}. Stored indexes depend on this rule.
 *
 * <p>This is the saver's hottest code, so it looks for digits eight bytes at a time. For one
 * thread.
 */
public final class NumberMasker {
  /** A digit itself, so that a template has the same word boundaries as its text. */
  public static final char MASK = '0';

  public static final String NUMBER_CHARACTERS = "0123456789abcdefxABCDEFX";

  private static final int WORD = 1;
  private static final int NUMBER = 2;
  private static final int DIGIT = 4;
  private static final byte[] KINDS = new byte[256];

  static {
    for (int value = 0; value < KINDS.length; value++) {
      KINDS[value] = (byte) (value >= 0x80 || Character.isLetter(value) ? WORD : 0);
    }
    NUMBER_CHARACTERS
        .chars()
        .forEach(value -> KINDS[value] = (byte) (WORD | NUMBER | (value <= '9' ? DIGIT : 0)));
  }

  private final ByteSink template = new ByteSink();
  private final IntColumn bounds = new IntColumn();

  /** Whether the byte is an ASCII letter or digit, or a part of a wider character. */
  public static boolean isInWord(byte value) {
    return KINDS[value & 0xff] != 0;
  }

  public static boolean hasDigit(String text) {
    return text.chars().anyMatch(character -> character >= '0' && character <= '9');
  }

  /** Whether a mask may stand for this part of a word. */
  public static boolean mayBeInNumber(String letters) {
    return letters.chars().allMatch(character -> NUMBER_CHARACTERS.indexOf(character) >= 0);
  }

  /** Valid until the next call. The array has room for a long past the text's end. */
  public ByteSink mask(byte[] text, int offset, int length) {
    template.resize(0);
    bounds.truncate(0);
    byte[] out = template.reserve(length);
    int end = offset + length;
    int size = 0;
    for (int at = offset; at < end; ) {
      long eight = Bytes.getLong(text, at);
      Bytes.setLong(out, size, eight);
      int plain = Math.min(Long.numberOfTrailingZeros(digitsOf(eight)) >>> 3, end - at);
      at += plain;
      size += plain;
      if (plain == Long.BYTES || at == end) {
        continue;
      }
      int start = at;
      int stop = endOfDigits(text, at, end);
      if ((at > offset && isInWord(text[at - 1])) || (stop < end && isInWord(text[stop]))) {
        while (start > offset && isInWord(text[start - 1])) {
          start--;
        }
        while (stop < end && isInWord(text[stop])) {
          stop++;
        }
        size = maskWord(text, start, stop, out, size - (at - start));
      } else {
        out[size++] = MASK;
      }
      bounds.add(start);
      bounds.add(stop);
      at = stop;
    }
    template.resize(size);
    return template;
  }

  /** The start and the end, in its array, of each word of the latest text that has a digit. */
  public IntColumn wordsWithDigits() {
    return bounds;
  }

  /** Writes a word that has digits and letters, and returns where it ends in {@code out}. */
  private static int maskWord(byte[] text, int start, int end, byte[] out, int from) {
    int shared = NUMBER;
    for (int at = start; at < end; at++) {
      shared &= KINDS[text[at] & 0xff];
    }
    if (shared != 0) {
      out[from] = MASK;
      return from + 1;
    }
    int size = from;
    int before = 0;
    for (int at = start; at < end; at++) {
      int kind = KINDS[text[at] & 0xff];
      if ((kind & before & DIGIT) == 0) {
        out[size++] = (kind & DIGIT) == 0 ? text[at] : (byte) MASK;
      }
      before = kind;
    }
    return size;
  }

  private static int endOfDigits(byte[] text, int from, int end) {
    int at = from;
    for (int digits = Long.BYTES; digits == Long.BYTES && at < end; at += digits) {
      digits = Long.numberOfTrailingZeros(~digitsOf(Bytes.getLong(text, at)) & HIGH_BITS) >>> 3;
    }
    return Math.min(at, end);
  }

  /** Sets the high bit of each byte that is a digit. */
  private static long digitsOf(long eight) {
    long ascii = eight & ~HIGH_BITS;
    return (ascii + (0x80 - '0') * EACH) & ~(ascii + (0x7f - '9') * EACH) & ~eight & HIGH_BITS;
  }
}
