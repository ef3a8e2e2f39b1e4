package io.logloom.store.index;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;

/** Appends Rice and Elias gamma codes to bytes, lowest bit first, within room that is reserved. */
final class BitWriter {
  /** A longer run of zeros is written, and read, in pieces of this many. */
  static final int ZEROS = 24;

  private final ByteSink out;
  private final byte[] bytes;
  private int size;
  private long pending;
  private int pendingBits;

  BitWriter(ByteSink out, int maxBytes) {
    this.out = out;
    this.bytes = out.reserve(maxBytes);
    this.size = out.size();
  }

  /** The value's high part as that many zeros and a one, and then its {@code lowBits}. */
  void rice(int value, int lowBits) {
    int zeros = value >>> lowBits;
    for (; zeros >= ZEROS; zeros -= ZEROS) {
      write(0, ZEROS);
    }
    write(((value & ((1L << lowBits) - 1)) << 1 | 1) << zeros, zeros + 1 + lowBits);
  }

  /**
   * Of a value from 1 to 2²⁵: as many zeros as it has bits below its highest, a one, and those
   * bits.
   */
  void gamma(int value) {
    int lowBits = log2(value);
    write(((value - (1L << lowBits)) << 1 | 1) << lowBits, 2 * lowBits + 1);
  }

  /** Fills the last byte with zeros. */
  void flush() {
    write(0, -pendingBits & 7);
    out.resize(size);
  }

  /** Rounded down; 0 for 0. */
  static int log2(int value) {
    return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(value | 1);
  }

  private void write(long bits, int count) {
    pending |= bits << pendingBits;
    pendingBits += count;
    Bytes.setLong(bytes, size, pending);
    size += pendingBits >>> 3;
    pending >>>= pendingBits & ~7;
    pendingBits &= 7;
  }
}
