package io.logloom.core.word;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Range;
import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Word boundaries. Indexes and searches both use this class, so they cannot disagree. */
public final class Words {
  private static final Pattern COLOUR_CODE = Pattern.compile("\u001b\\[[0-9;]*[A-Za-z]");
  private static final Set<UnicodeScript> WITHOUT_SPACES =
      EnumSet.of(
          UnicodeScript.HAN,
          UnicodeScript.HIRAGANA,
          UnicodeScript.KATAKANA,
          UnicodeScript.THAI,
          UnicodeScript.LAO,
          UnicodeScript.KHMER,
          UnicodeScript.MYANMAR,
          UnicodeScript.TIBETAN);

  /** All of those scripts lie above this code point, and looking up a script is slow. */
  private static final int THAI_START = 0x0e00;

  private static final byte ESCAPE = 0x1b;

  private Words() {}

  /** The text's words, folded. */
  public static List<String> of(String text) {
    ByteSink spaced = new ByteSink();
    SpacedWords.write(text, spaced);
    return Splitter.on(' ')
        .omitEmptyStrings()
        .splitToList(new String(spaced.array(), 0, spaced.size(), UTF_8));
  }

  public static boolean hasEscape(byte[] utf8, int offset, int length) {
    for (int at = offset; at < offset + length; at++) {
      if (utf8[at] == ESCAPE) {
        return true;
      }
    }
    return false;
  }

  /** Whether the text is ASCII without an escape character. */
  public static boolean isPlain(byte[] utf8, int offset, int length) {
    int end = offset + length;
    if (length < Long.BYTES) {
      for (int i = offset; i < end; i++) {
        if (utf8[i] < 0 || utf8[i] == ESCAPE) {
          return false;
        }
      }
      return true;
    }
    long special = specialBits(Bytes.getLong(utf8, end - Long.BYTES));
    for (int i = offset; i < end - Long.BYTES; i += Long.BYTES) {
      special |= specialBits(Bytes.getLong(utf8, i));
    }
    return (special & Bytes.HIGH_BITS) == 0;
  }

  private static long specialBits(long eight) {
    return eight | ((eight ^ ESCAPE * Bytes.EACH) - Bytes.EACH);
  }

  public static String withoutColours(String text) {
    return text.indexOf('\u001b') < 0 ? text : COLOUR_CODE.matcher(text).replaceAll("");
  }

  /**
   * Where the characters lie in a text that have these indexes once its colour codes are removed.
   */
  public static Range<Integer> rangeAmongColours(String text, int start, int end) {
    return Range.closedOpen(indexAmongColours(text, start), indexAmongColours(text, end - 1) + 1);
  }

  private static int indexAmongColours(String text, int plainIndex) {
    int index = plainIndex;
    if (text.indexOf('\u001b') >= 0) {
      for (Matcher code = COLOUR_CODE.matcher(text); code.find() && code.start() <= index; ) {
        index += code.end() - code.start();
      }
    }
    return index;
  }

  /** The text without its colour codes, and case-folded. */
  public static String fold(String text) {
    String plain = withoutColours(text);
    StringBuilder folded = new StringBuilder(plain.length());
    plain.codePoints().forEach(character -> folded.appendCodePoint(fold(character)));
    return folded.toString();
  }

  public static int fold(int character) {
    return Character.toLowerCase(Character.toUpperCase(character));
  }

  /** Like {@link #fold(String)}, and much quicker for ASCII. */
  public static String fold(byte[] utf8, int offset, int length) {
    String text = new String(utf8, offset, length, UTF_8);
    return isPlain(utf8, offset, length) ? text.toLowerCase(Locale.ROOT) : fold(text);
  }

  public static boolean isWordCharacter(int character) {
    int type = Character.getType(character);
    return Character.isLetterOrDigit(character)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  /**
   * Whether the character is part of a word with its like, rather than one by itself or of none.
   */
  public static boolean joins(int character) {
    return isWordCharacter(character)
        && (character < THAI_START || !WITHOUT_SPACES.contains(UnicodeScript.of(character)));
  }
}
