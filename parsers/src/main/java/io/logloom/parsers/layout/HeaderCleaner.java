package io.logloom.parsers.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Removes the colour codes and no-break spaces that terminals and editors put into headers. */
public final class HeaderCleaner {
  private static final int SEARCHED_BYTES = 400;
  private static final String COLOUR = "\u001b\\[[0-9;]*[mK]";
  private static final Pattern DECORATION = Pattern.compile(COLOUR + "|([\u00a0\u202f])");

  private HeaderCleaner() {}

  /**
   * Returns the line with a clean header and an unchanged message. Null if there is nothing to
   * remove, or if the clean line has no header.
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

  /** A quick test for the first UTF-8 byte of an escape or a no-break space. */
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
