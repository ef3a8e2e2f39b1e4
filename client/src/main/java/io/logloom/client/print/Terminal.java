package io.logloom.client.print;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Escapes untrusted text, so that it is safe to print on a terminal. */
public final class Terminal {
  private static final Pattern COLOUR_CODE = Pattern.compile("\u001b\\[[0-9;]*m");

  /**
   * In UTF-8, each character that steers and that JSON leaves as it is starts with one of these.
   */
  private static final String FIRST_BYTES = "\u007f\u00c2\u00d8\u00e2";

  private Terminal() {}

  /**
   * Log text must not steer the terminal, nor hide or reorder what it shows. Colours are dropped,
   * and other such characters spelled out. A line of JSON stays JSON, with the same values.
   */
  public static String printable(String text) {
    if (nextSteering(text, 0) == text.length()) {
      return text;
    }
    String plain = COLOUR_CODE.matcher(text).replaceAll("").replace("\r\n", "\n");
    StringBuilder spelled = new StringBuilder();
    int from = 0;
    for (int at; (at = nextSteering(plain, from)) < plain.length(); from = at + 1) {
      char character = plain.charAt(at);
      spelled.append(plain, from, at);
      if (character < ' ') {
        spelled.append("\\x").append(HexFormat.of().toHexDigits((byte) character));
      } else {
        spelled.append("\\u").append(HexFormat.of().toHexDigits(character));
      }
    }
    return from == 0 ? plain : spelled.append(plain, from, plain.length()).toString();
  }

  /** The text's length if there is none. */
  private static int nextSteering(String text, int from) {
    for (int at = from; at < text.length(); at++) {
      if (steers(text.charAt(at))) {
        return at;
      }
    }
    return text.length();
  }

  /** True only if this JSON, with a character for each of its bytes, is printable as it is. */
  static boolean isPlainJson(String bytes) {
    return FIRST_BYTES.chars().allMatch(first -> bytes.indexOf(first) < 0);
  }

  /** Controls, Unicode's Bidi_Control, and the separators of lines and paragraphs. */
  private static boolean steers(char character) {
    if (character >= ' ' && character < 0x7f) {
      return false;
    } else if (character < 0x61c) {
      return Character.isISOControl(character) && character != '\n' && character != '\t';
    }
    return character == 0x61c
        || character == 0x200e
        || character == 0x200f
        || (character >= 0x2028 && character <= 0x202e)
        || (character >= 0x2066 && character <= 0x2069);
  }
}
