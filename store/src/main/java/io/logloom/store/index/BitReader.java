package io.logloom.store.index;

import io.logloom.core.column.Bytes;

/** Reads what {@link BitWriter} writes, from an array that has room for a long past its end. */
final class BitReader {
  private final byte[] bytes;
  private long bit;

  BitReader(byte[] bytes, int from) {
    this.bytes = bytes;
    this.bit = (long) from * Byte.SIZE;
  }

  int rice(int lowBits) {
    int high = 0;
    long next = peek();
    for (; Long.numberOfTrailingZeros(next) >= BitWriter.ZEROS; next = peek()) {
      high += BitWriter.ZEROS;
      bit += BitWriter.ZEROS;
    }
    int zeros = Long.numberOfTrailingZeros(next);
    bit += zeros + 1 + lowBits;
    return (high + zeros) << lowBits | ((int) (next >>> (zeros + 1)) & ((1 << lowBits) - 1));
  }

  int gamma() {
    long next = peek();
    int lowBits = Long.numberOfTrailingZeros(next);
    bit += 2 * lowBits + 1;
    return 1 << lowBits | ((int) (next >>> (lowBits + 1)) & ((1 << lowBits) - 1));
  }

  private long peek() {
    return Bytes.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
  }
}
