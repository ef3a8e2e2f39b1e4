package io.logloom.parsers.cdap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** A slice of valid UTF-8, which may share the array that it was read from. */
record Utf8(byte[] bytes, int offset, int length) {
  static final Utf8 EMPTY = new Utf8(new byte[0], 0, 0);

  private static final long HIGH_BITS = 0x8080808080808080L;

  static Utf8 of(ByteBuffer in, int start, int length) {
    Utf8 text = new Utf8(in.array(), in.arrayOffset() + start, length);
    long seen = 0;
    int at = start;
    for (; at + Long.BYTES <= start + length; at += Long.BYTES) {
      seen |= in.getLong(at);
    }
    for (; at < start + length; at++) {
      seen |= in.get(at);
    }
    if ((seen & HIGH_BITS) == 0) {
      return text;
    }
    byte[] valid = text.toString().getBytes(UTF_8);
    return new Utf8(valid, 0, valid.length);
  }

  boolean isSameAs(Utf8 other) {
    return length == other.length
        && ByteBuffer.wrap(bytes, offset, length)
            .equals(ByteBuffer.wrap(other.bytes, other.offset, length));
  }

  @Override
  public String toString() {
    return new String(bytes, offset, length, UTF_8);
  }
}
