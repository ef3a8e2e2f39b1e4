package io.logloom.record;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Writes texts as UTF-8, cutting the middle out of one that is over its limit. */
final class TextWriter {
  private static final byte[] ELLIPSIS = " [...] ".getBytes(UTF_8);

  private final ProtoBuffer out;
  private long offeredBytes;
  private boolean cut;

  TextWriter(ProtoBuffer out) {
    this.out = out;
  }

  /** Writes a text that is likely to repeat, using a cache. */
  void writeName(int tag, String name, int maxBytes) {
    if (name.length() > NameCache.MAX_LENGTH) {
      write(tag, name, maxBytes);
    } else {
      byte[] utf8 = NameCache.utf8(name);
      write(tag, utf8, 0, utf8.length, maxBytes);
    }
  }

  void write(int tag, String text, int maxBytes) {
    if (text.length() > maxBytes / 3) {
      writeLong(tag, text, maxBytes);
      return;
    }
    int lengthBytes = lengthBytes(text.length());
    int start = out.open(tag, lengthBytes);
    out.append(text, 0, text.length());
    offeredBytes += out.size() - start;
    out.close(start, lengthBytes);
  }

  void write(int tag, byte[] text, int offset, int length, int maxBytes) {
    offeredBytes += length;
    if (length <= maxBytes) {
      out.varint(tag, length);
      out.append(text, offset, length);
      return;
    }
    cut = true;
    int end = offset + length;
    int headEnd = offset + (maxBytes - ELLIPSIS.length) / 2;
    int tailStart = end - (headEnd - offset);
    while (headEnd > offset && isInsideCharacter(text[headEnd])) {
      headEnd--;
    }
    while (tailStart < end && isInsideCharacter(text[tailStart])) {
      tailStart++;
    }
    out.varint(tag, headEnd - offset + ELLIPSIS.length + end - tailStart);
    out.append(text, offset, headEnd - offset);
    out.append(ELLIPSIS, 0, ELLIPSIS.length);
    out.append(text, tailStart, end - tailStart);
  }

  /** Encodes only the two ends, to avoid copying a huge text. */
  private void writeLong(int tag, String text, int maxBytes) {
    String ends =
        text.length() <= 2 * maxBytes
            ? text
            : text.substring(0, maxBytes) + text.substring(text.length() - maxBytes);
    byte[] bytes = ends.getBytes(UTF_8);
    write(tag, bytes, 0, bytes.length, maxBytes);
    if (ends.length() < text.length()) {
      omit(utf8Length(text) - bytes.length);
    }
  }

  /** Counts text that is not written at all. */
  void omit(long bytes) {
    offeredBytes += bytes;
    cut |= bytes > 0;
  }

  void reset() {
    offeredBytes = 0;
    cut = false;
  }

  long offeredBytes() {
    return offeredBytes;
  }

  boolean hasCut() {
    return cut;
  }

  /** The room to leave for the length of a message that wraps a text of about this length. */
  static int lengthBytes(int length) {
    return length < 100 ? 1 : 2;
  }

  static long utf8Length(String text) {
    return text.codePoints()
        .mapToLong(c -> c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4)
        .sum();
  }

  private static boolean isInsideCharacter(byte b) {
    return (b & 0xC0) == 0x80;
  }
}
