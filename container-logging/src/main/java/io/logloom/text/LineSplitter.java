package io.logloom.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;

/**
 * Splits bytes into lines of valid UTF-8, without a byte order mark or trailing white space. A line
 * ends at LF, CR or both. It drops blank lines, and the zeros that a crash or a truncation can
 * leave before a line.
 */
public final class LineSplitter {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final byte ESCAPE = 0x1b;
  private static final int CHUNK_BYTES = 64 * 1024;

  /** Takes each line; the bytes are valid only during the call. */
  public interface Listener {
    /** Of a huge line, {@code omitted} bytes are missing from the middle. */
    void line(byte[] bytes, int from, int to, long omitted);
  }

  private final Listener listener;
  private final BoundedText unfinished = new BoundedText();
  private final Charset encoding;
  private boolean ascii = true;
  private boolean printable = true;
  private long written;
  private long lineStart;
  private long position;
  private long invalidLines;

  public LineSplitter(Listener listener) {
    this(listener, UTF_8);
  }

  /** The encoding must write ASCII as ASCII, which UTF-16 does not. */
  public LineSplitter(Listener listener, Charset encoding) {
    this.listener = listener;
    this.encoding = encoding;
  }

  /** For the listener: how many bytes had been written when its line ended. */
  public long position() {
    return position;
  }

  /** For the listener: how many bytes had been written when its line began. */
  public long lineStart() {
    return lineStart;
  }

  /** For the listener: whether its line is ASCII without escape sequences. */
  public boolean isPrintableAscii() {
    return printable;
  }

  /** How many lines had bytes that are not valid in the encoding, and were replaced. */
  public long invalidLines() {
    return invalidLines;
  }

  public void write(byte[] bytes, int from, int to) {
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int start = from;
    for (int at = skipPlain(words, from, to); at < to; at = skipPlain(words, at + 1, to)) {
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        lineStart = position;
        position = written + at + 1 - from;
        if (unfinished.length == 0) {
          deliver(bytes, start, at, 0);
        } else {
          unfinished.append(bytes, start, at);
          deliverUnfinished();
        }
        start = at + 1;
      } else if (bytes[at] < 0) {
        ascii = false;
        printable = false;
      } else if (bytes[at] == ESCAPE) {
        printable = false;
      } else if (bytes[at] == 0 && at == start && unfinished.length == 0) {
        start++;
      }
    }
    unfinished.append(bytes, start, to);
    written += to - from;
  }

  public void readAll(InputStream in) throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    for (int count; (count = in.read(chunk)) >= 0; ) {
      write(chunk, 0, count);
    }
    flush();
  }

  /** Ends the line that has no line break yet. */
  public void flush() {
    lineStart = position;
    position = written;
    deliverUnfinished();
  }

  private void deliverUnfinished() {
    int length = unfinished.length;
    long omitted = unfinished.omitted;
    unfinished.clear();
    deliver(unfinished.bytes, 0, length, omitted);
  }

  /** Skips eight bytes at a time, up to a control character or a line's first non-ASCII byte. */
  private int skipPlain(ByteBuffer words, int at, int to) {
    long beyondAscii = ascii ? HIGH_BITS : 0;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = words.getLong(at);
      // Subtracting sets the high bit of the first byte that is below a space.
      long suspects = ((word - ONES * ' ') & ~word & HIGH_BITS) | (word & beyondAscii);
      if (suspects != 0) {
        return at + Long.numberOfTrailingZeros(suspects) / Byte.SIZE;
      }
    }
    return at;
  }

  private void deliver(byte[] bytes, int from, int to, long omitted) {
    if (!ascii) {
      ascii = true;
      String text = new String(bytes, from, to - from, encoding);
      boolean marked = text.startsWith("\uFEFF");
      // U+FFFD proves nothing by itself: the text may contain it, or a cut may have caused it.
      boolean replaced =
          text.indexOf('\uFFFD') >= 0
              && !ByteBuffer.wrap(bytes, from, to - from).equals(encoding.encode(text));
      invalidLines += replaced && omitted == 0 ? 1 : 0;
      if (marked || !encoding.equals(UTF_8) || replaced) {
        byte[] valid = (marked ? text.substring(1) : text).getBytes(UTF_8);
        deliver(valid, 0, valid.length, omitted);
        return;
      }
    }
    while (to > from && (bytes[to - 1] == ' ' || bytes[to - 1] == '\t')) {
      to--;
    }
    if (to > from) {
      listener.line(bytes, from, to, omitted);
    }
    printable = true;
  }
}
