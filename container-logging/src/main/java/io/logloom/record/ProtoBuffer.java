package io.logloom.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;

/**
 * Writes protocol buffers in one pass and without garbage. A nested message's length is not known
 * when it starts, so room is left for it and filled with a padded varint, which every parser reads.
 */
public final class ProtoBuffer {
  private static final int MAX_VARINT_BYTES = 10;

  /** Up to this length, a plain loop is faster than the charset's encoder. */
  private static final int SHORT_TEXT = 24;

  private final CharsetEncoder utf8 =
      UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);

  // Small, since a collector makes one for every source in a batch.
  private final CharBuffer chars = CharBuffer.allocate(512);
  private byte[] bytes = new byte[1024];
  private ByteBuffer view = viewOf(bytes);
  private int size;

  int size() {
    return size;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  void copyTo(ByteBuffer other) {
    other.put(bytes, 0, size);
  }

  void truncate(int newSize) {
    size = newSize;
  }

  /** Starts a length-delimited field, and returns where its content begins. */
  public int open(int tag, int lengthBytes) {
    reserve(1 + lengthBytes);
    bytes[size] = (byte) tag;
    size += 1 + lengthBytes;
    return size;
  }

  /** Ends the field that {@link #open} began. Moves the content if its length needs more bytes. */
  public void close(int start, int lengthBytes) {
    int length = size - start;
    int width = lengthBytes;
    if (length >>> (7 * width) != 0) {
      width = (Integer.SIZE - Integer.numberOfLeadingZeros(length) + 6) / 7;
      reserve(width - lengthBytes);
      System.arraycopy(bytes, start, bytes, start + width - lengthBytes, length);
      size += width - lengthBytes;
    }
    int at = start - lengthBytes;
    for (int i = 1; i < width; i++, length >>>= 7) {
      bytes[at++] = (byte) (length | 0x80);
    }
    bytes[at] = (byte) length;
  }

  public void varint(int tag, long value) {
    reserve(1 + MAX_VARINT_BYTES);
    bytes[size++] = (byte) tag;
    for (; (value & ~0x7FL) != 0; value >>>= 7) {
      bytes[size++] = (byte) (value | 0x80);
    }
    bytes[size++] = (byte) value;
  }

  public void fixed64(int tag, long value) {
    reserve(1 + Long.BYTES);
    bytes[size] = (byte) tag;
    view.putLong(size + 1, value);
    size += 1 + Long.BYTES;
  }

  public void fixed32(int tag, int value) {
    // Little-endian, so the extra bytes can simply be dropped.
    fixed64(tag, value);
    size -= Integer.BYTES;
  }

  public void append(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  /** Appends characters as UTF-8. Half a surrogate pair becomes a question mark. */
  public void append(String text, int from, int to) {
    reserve(3 * (to - from));
    if (to - from <= SHORT_TEXT) {
      from = appendAscii(text, from, to);
      if (from == to) {
        return;
      }
    }
    view.position(size);
    while (from < to) {
      int count = Math.min(to - from, chars.capacity());
      text.getChars(from, from + count, chars.array(), 0);
      chars.position(0).limit(count);
      utf8.reset().encode(chars, view, from + count == to);
      from += chars.position();
    }
    size = view.position();
  }

  /** Whether what was written at {@code start} begins with the given bytes. */
  boolean holds(int start, byte[] other, int offset, int length) {
    // Backwards, because logger names often share a prefix.
    for (int i = length - 1; i >= 0; i--) {
      if (bytes[start + i] != other[offset + i]) {
        return false;
      }
    }
    return true;
  }

  /** Returns the index of the first character that is not ASCII, or the end. */
  private int appendAscii(String text, int from, int to) {
    int shift = size - from;
    for (char c; from < to && (c = text.charAt(from)) < 0x80; from++) {
      bytes[shift + from] = (byte) c;
    }
    size = shift + from;
    return from;
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
      view = viewOf(bytes);
    }
  }

  private static ByteBuffer viewOf(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
