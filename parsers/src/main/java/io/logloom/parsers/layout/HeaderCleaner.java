package io.logloom.parsers.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Colour codes and no-break spaces, which terminals and word processors put into headers. */
public final class HeaderCleaner {
  private static final int SEARCHED_BYTES = 400;
  private static final String COLOUR = "\u001b\\[[0-9;]*[mK]";
  private static final Pattern DECORATION = Pattern.compile(COLOUR + "|([\u00a0\u202f])");

  private HeaderCleaner() {}

  /**
   * The line with a plain header and its message as it was. Null if it has no decoration, or no
   * header even without.
   *
   * @param headerLength measures a line's header, and gives 0 if it has none
   */
  public static byte @Nullable [] removeFromHeader(
      byte[] line, int from, int to, ToIntFunction<byte[]> headerLength) {
    int end = Math.min(to, from + SEARCHED_BYTES);
    if (!mayBeDecorated(line, from, end)
        || !DECORATION.matcher(new String(line, from, end - from, UTF_8)).find()) {
      return null;
    }
    String text = new String(line, from, to - from, UTF_8);
    Matcher decoration = DECORATION.matcher(text);
    byte[] plain =
        decoration.replaceAll(found -> found.group(1) == null ? "" : " ").getBytes(UTF_8);
    int length = headerLength.applyAsInt(plain);
    if (length == 0) {
      return null;
    }
    int messageFrom = new String(plain, 0, length, UTF_8).length();
    for (decoration.reset(); decoration.find() && decoration.start() < messageFrom; ) {
      messageFrom += decoration.group(1) == null ? decoration.group().length() : 0;
    }
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    joined.write(plain, 0, length);
    joined.writeBytes(text.substring(messageFrom).getBytes(UTF_8));
    return joined.toByteArray();
  }

  /** Looks for a decoration's first byte in UTF-8, which most scripts never have. */
  private static boolean mayBeDecorated(byte[] line, int from, int to) {
    for (int at = from; at < to; at++) {
      byte b = line[at];
      if (b == 0x1b || b == (byte) 0xc2 || b == (byte) 0xe2) {
        return true;
      }
    }
    return false;
  }
}
