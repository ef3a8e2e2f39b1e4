package io.logloom.core.word;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;

/** Rewrites a text of any script as its folded words, with nothing but spaces between them. */
public final class SpacedWords {
  private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

  /** By character, the result of {@link #spell}; 0 until it is first met. */
  private static final AtomicLongArray SPELLINGS = new AtomicLongArray(Character.MAX_VALUE + 1);

  private SpacedWords() {}

  public static void write(String text, ByteSink out) {
    String plain = Words.withoutColours(text);
    // No character becomes more than five bytes, and each is written as eight.
    byte[] bytes = out.reserve(5 * plain.length() + Long.BYTES);
    int size = out.size();
    for (int at = 0; at < plain.length(); ) {
      int character = plain.codePointAt(at);
      long spelling = spellingOf(character);
      Bytes.setLong(bytes, size, spelling);
      size += (int) (spelling >>> LENGTH_SHIFT);
      at += Character.charCount(character);
    }
    out.resize(size);
  }

  private static long spellingOf(int character) {
    if (character >= SPELLINGS.length()) {
      return spell(character);
    }
    long spelling = SPELLINGS.getOpaque(character);
    if (spelling == 0) {
      spelling = spell(character);
      SPELLINGS.setOpaque(character, spelling);
    }
    return spelling;
  }

  /** The bytes that a character becomes, with their number in the top byte. */
  private static long spell(int character) {
    int folded = Words.fold(character);
    String text = Character.toString(folded);
    if (!Words.joins(folded)) {
      text = Words.isWordCharacter(folded) ? " " + text + " " : " ";
    }
    byte[] utf8 = text.getBytes(UTF_8);
    return Bytes.getLong(Arrays.copyOf(utf8, Long.BYTES), 0) | (long) utf8.length << LENGTH_SHIFT;
  }
}
