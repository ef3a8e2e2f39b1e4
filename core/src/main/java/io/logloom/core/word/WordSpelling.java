package io.logloom.core.word;

import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Rewrites any text so that a scan of its bytes finds its words. */
final class WordSpelling {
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

  private WordSpelling() {}

  /** The text's words, case-folded, with nothing but spaces between them. */
  static String wordsOf(String text) {
    String plain = text.indexOf('\u001b') < 0 ? text : COLOUR_CODE.matcher(text).replaceAll("");
    StringBuilder words = new StringBuilder(plain.length());
    for (int i = 0; i < plain.length(); ) {
      int character = plain.codePointAt(i);
      i += Character.charCount(character);
      if (!isWordCharacter(character)) {
        words.append(' ');
      } else if (character >= THAI_START && WITHOUT_SPACES.contains(UnicodeScript.of(character))) {
        words.append(' ').appendCodePoint(character).append(' ');
      } else {
        words.appendCodePoint(Character.toLowerCase(Character.toUpperCase(character)));
      }
    }
    return words.toString();
  }

  private static boolean isWordCharacter(int character) {
    int type = Character.getType(character);
    return Character.isLetterOrDigit(character)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }
}
