package io.logloom.text;

import io.logloom.record.RecordEncoder;
import java.util.Arrays;

/**
 * A growing text that drops its middle once it is far longer than an event may be. The encoder
 * would cut that part out anyway, so the result is the same as if everything had been kept.
 */
final class BoundedText {
  private static final int KEPT_AT_EACH_END = RecordEncoder.MAX_TEXT_BYTES;
  private static final int CAPACITY = 3 * KEPT_AT_EACH_END;
  private static final byte[] LINE_BREAK = {'\n'};

  byte[] bytes = new byte[256];
  int length;
  long omitted;

  void append(byte[] source, int from, int to) {
    while (from < to) {
      if (length == CAPACITY) {
        System.arraycopy(
            bytes, CAPACITY - KEPT_AT_EACH_END, bytes, KEPT_AT_EACH_END, KEPT_AT_EACH_END);
        length -= KEPT_AT_EACH_END;
        omitted += KEPT_AT_EACH_END;
      }
      int count = Math.min(to - from, CAPACITY - length);
      if (length + count > bytes.length) {
        bytes = Arrays.copyOf(bytes, Math.min(CAPACITY, 2 * (length + count)));
      }
      System.arraycopy(source, from, bytes, length, count);
      length += count;
      from += count;
    }
  }

  /** Appends a line, of which {@code omittedOfLine} bytes are missing already. */
  void appendLine(byte[] source, int from, int to, long omittedOfLine) {
    if (length > 0) {
      append(LINE_BREAK, 0, 1);
    }
    append(source, from, to);
    omitted += omittedOfLine;
  }

  void clear() {
    length = 0;
    omitted = 0;
  }
}
