package io.logloom.store.parquet;

import io.logloom.core.column.Bytes;
import io.logloom.core.column.TextColumn;
import java.util.Objects;

/** A page's contents, read from front to back. Its array has room for a long past its end. */
final class Page {
  /** How many values it has, nulls included. */
  final int count;

  final byte[] bytes;
  private final int end;
  private int next;

  Page(int count, byte[] bytes, int end) {
    this.count = count;
    this.bytes = bytes;
    this.end = end;
  }

  int remaining() {
    return end - next;
  }

  /** Passes this many bytes, and returns where they start. */
  int take(int length) {
    Objects.checkFromIndexSize(next, length, end);
    next += length;
    return next - length;
  }

  int takeByte() {
    return bytes[take(1)] & 0xff;
  }

  int takeInt() {
    return Bytes.getInt(bytes, take(Integer.BYTES));
  }

  long takeVarLong() {
    long value = 0;
    for (int shift = 0, part = 0x80; part >= 0x80; shift += 7) {
      part = takeByte();
      value |= (part & 0x7fL) << shift;
    }
    return value;
  }

  /** Adds a value in Parquet's plain encoding. */
  void takePlain(Column column, TextColumn into) {
    int length = column.isText() ? takeInt() : Long.BYTES;
    into.add(bytes, take(length), length);
  }

  /** The definition or repetition levels that come next. */
  HybridReader takeLevels() {
    int length = takeInt();
    Page levels = new Page(count, bytes, next + length);
    levels.take(take(length));
    return new HybridReader(levels, 1);
  }

  /** Of the numbers that are packed from {@code start} on, each in {@code width} bits. */
  long unpack(int start, int index, int width) {
    long bit = (long) index * width;
    int at = start + (int) (bit >>> 3);
    int shift = (int) bit & 7;
    long value = Bytes.getLong(bytes, at) >>> shift;
    if (width + shift > Long.SIZE) {
      value |= (long) bytes[at + Long.BYTES] << -shift;
    }
    return width == Long.SIZE ? value : value & ((1L << width) - 1);
  }
}
