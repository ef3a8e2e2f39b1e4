package io.logloom.core.word;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Range;
import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Word boundaries. Word filters and searches both use this class, so they cannot disagree. */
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

  private Words() {}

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
    return WordHashes.isPlain(utf8, offset, length) ? text.toLowerCase(Locale.ROOT) : fold(text);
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
