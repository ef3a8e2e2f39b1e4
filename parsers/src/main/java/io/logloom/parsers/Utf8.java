package io.logloom.parsers;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A slice of valid UTF-8, which may share the array that it was read from. Only the reader that
 * made a slice may {@link #set} it again.
 */
public final class Utf8 {
  public static final Utf8 EMPTY = new Utf8(new byte[0], 0, 0);

  /** The lowest bit of each byte of a long. Times a byte, it repeats that byte. */
  static final long EACH = 0x0101010101010101L;

  static final long HIGH_BITS = EACH << 7;

  private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private byte[] bytes;
  private int offset;
  private int length;

  Utf8(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    this.offset = offset;
    this.length = length;
  }

  /** The bytes themselves if they are ASCII, or else a copy in which invalid ones are replaced. */
  public static Utf8 of(byte[] bytes, int offset, int length) {
    return isAscii(bytes, offset, length)
        ? new Utf8(bytes, offset, length)
        : of(new String(bytes, offset, length, UTF_8));
  }

  public static Utf8 of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new Utf8(bytes, 0, bytes.length);
  }

  private static boolean isAscii(byte[] bytes, int offset, int length) {
    long seen = lastEight(bytes, offset, length);
    for (int at = offset; at < offset + length - Long.BYTES; at += Long.BYTES) {
      seen |= getLong(bytes, at);
    }
    return (seen & HIGH_BITS) == 0;
  }

  static long getLong(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  /** Reuses this slice. A new one for each value would take a sixth of the time to read JSON. */
  Utf8 set(byte[] otherBytes, int otherOffset, int otherLength) {
    bytes = otherBytes;
    offset = otherOffset;
    length = otherLength;
    return this;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }

  public boolean isEmpty() {
    return length == 0;
  }

  int end() {
    return offset + length;
  }

  /** The same text in an array of its own, where {@link #lastEight} needs no loop. */
  Utf8 copy() {
    if (isEmpty()) {
      return EMPTY;
    }
    byte[] own = new byte[Math.max(length, Long.BYTES)];
    System.arraycopy(bytes, offset, own, own.length - length, length);
    return new Utf8(own, own.length - length, length);
  }

  /** As {@link String#stripTrailing}. */
  Utf8 stripTrailing() {
    if (isEmpty()) {
      return this;
    }
    int end = end();
    while (end > offset && bytes[end - 1] >= 0 && Character.isWhitespace(bytes[end - 1])) {
      end--;
    }
    Utf8 rest = new Utf8(bytes, offset, end - offset);
    return end > offset && bytes[end - 1] < 0 ? of(rest.toString().stripTrailing()) : rest;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Utf8 that
        && length == that.length
        && (length == 0 || that.isAt(bytes, offset));
  }

  /** Whether the array, which must be long enough, has this text at {@code from}. */
  boolean isAt(byte[] other, int from) {
    // Arrays.equals reads the end of a short text byte by byte, which takes several times as long.
    long difference = lastEight(bytes, offset, length) ^ lastEight(other, from, length);
    for (int i = 0; i < length - Long.BYTES; i += Long.BYTES) {
      difference |= getLong(bytes, offset + i) ^ getLong(other, from + i);
    }
    return difference == 0;
  }

  /** The last eight bytes of a slice, or all that it has. */
  private static long lastEight(byte[] bytes, int offset, int length) {
    int end = offset + length;
    if (end >= Long.BYTES && length > 0) {
      return getLong(bytes, end - Long.BYTES) >>> (Byte.SIZE * Math.max(0, Long.BYTES - length));
    }
    long last = 0;
    for (int at = end - 1; at >= offset; at--) {
      last = last << Byte.SIZE | (bytes[at] & 0xFF);
    }
    return last;
  }

  @Override
  public int hashCode() {
    long hash = lastEight(bytes, offset, length);
    for (int at = offset; at < end() - Long.BYTES; at += Long.BYTES) {
      hash = hash * MULTIPLIER + getLong(bytes, at);
    }
    return Long.hashCode(hash * MULTIPLIER);
  }

  @Override
  public String toString() {
    return new String(bytes, offset, length, UTF_8);
  }
}
