package io.logloom.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Cuts bytes into lines of valid UTF-8, with no byte order mark in front and no white space behind.
 * A line ends at LF, CR or both. Blank lines are left out.
 */
public final class LineSplitter {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  /** Takes each line; the bytes are valid only during the call. */
  public interface Listener {
    /** Of a huge line, {@code omitted} bytes are missing from the middle. */
    void line(byte[] bytes, int from, int to, long omitted);
  }

  private final Listener listener;
  private final BoundedText unfinished = new BoundedText();
  private boolean ascii = true;

  public LineSplitter(Listener listener) {
    this.listener = listener;
  }

  public void write(byte[] bytes, int from, int to) {
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int start = from;
    for (int at = skipPlain(words, from, to); at < to; at = skipPlain(words, at + 1, to)) {
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        if (unfinished.length == 0) {
          deliver(bytes, start, at, 0);
        } else {
          unfinished.append(bytes, start, at);
          flush();
        }
        start = at + 1;
      } else if (bytes[at] < 0) {
        ascii = false;
      }
    }
    unfinished.append(bytes, start, to);
  }

  /** Ends the line that has no line break yet. */
  public void flush() {
    int length = unfinished.length;
    long omitted = unfinished.omitted;
    unfinished.clear();
    deliver(unfinished.bytes, 0, length, omitted);
  }

  /** Skips, eight at a time, bytes that are neither line breaks nor outside ASCII. */
  private static int skipPlain(ByteBuffer words, int at, int to) {
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = words.getLong(at);
      // Subtracting sets the high bit of the first byte that is at most CR.
      long suspects = (word | (word - ONES * ('\r' + 1))) & HIGH_BITS;
      if (suspects != 0) {
        return at + Long.numberOfTrailingZeros(suspects) / Byte.SIZE;
      }
    }
    return at;
  }

  private void deliver(byte[] bytes, int from, int to, long omitted) {
    if (!ascii) {
      ascii = true;
      String text = new String(bytes, from, to - from, UTF_8);
      byte[] valid = (text.startsWith("\uFEFF") ? text.substring(1) : text).getBytes(UTF_8);
      deliver(valid, 0, valid.length, omitted);
      return;
    }
    while (to > from && (bytes[to - 1] == ' ' || bytes[to - 1] == '\t')) {
      to--;
    }
    if (to > from) {
      listener.line(bytes, from, to, omitted);
    }
  }
}
