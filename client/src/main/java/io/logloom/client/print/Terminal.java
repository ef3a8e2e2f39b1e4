package io.logloom.client.print;

import java.util.regex.Pattern;

/** Makes other people's text safe to show. */
public final class Terminal {
  private static final Pattern COLOUR_CODE = Pattern.compile("\u001b\\[[0-9;]*m");

  private Terminal() {}

  /** Log text must not steer the terminal: colours are dropped, and other controls spelled out. */
  public static String printable(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (steers(text.charAt(i))) {
        StringBuilder spelled = new StringBuilder();
        for (char character :
            COLOUR_CODE.matcher(text).replaceAll("").replace("\r\n", "\n").toCharArray()) {
          spelled.append(steers(character) ? "\\x%02x".formatted((int) character) : character);
        }
        return spelled.toString();
      }
    }
    return text;
  }

  private static boolean steers(char character) {
    return Character.isISOControl(character) && character != '\n' && character != '\t';
  }
}
