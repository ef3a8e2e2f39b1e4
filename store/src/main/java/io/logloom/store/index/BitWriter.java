package io.logloom.store.index;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;

/** Appends Rice and Elias gamma codes to bytes, lowest bit first. */
final class BitWriter {
  /** A longer run of zeros is written, and read, in pieces of this many. */
  static final int ZEROS = 24;

  private final ByteSink out;
  private long pending;
  private int pendingBits;

  BitWriter(ByteSink out) {
    this.out = out;
  }

  /** The value's high part as that many zeros and a one, and then its {@code lowBits}. */
  void rice(int value, int lowBits) {
    int zeros = value >>> lowBits;
    for (; zeros >= ZEROS; zeros -= ZEROS) {
      write(0, ZEROS);
    }
    write(((value & ((1L << lowBits) - 1)) << 1 | 1) << zeros, zeros + 1 + lowBits);
  }

  /** Of a value above 0: as many zeros as it has bits below its highest, a one, and those bits. */
  void gamma(int value) {
    int lowBits = log2(value);
    rice(lowBits, 0);
    write(value - (1 << lowBits), lowBits);
  }

  /** Fills the last byte with zeros. */
  void flush() {
    write(0, -pendingBits & 7);
  }

  /** Rounded down; 0 for 0. */
  static int log2(int value) {
    return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(value | 1);
  }

  private void write(long bits, int count) {
    pending |= bits << pendingBits;
    pendingBits += count;
    Bytes.setLong(out.reserve(Long.BYTES), out.size(), pending);
    out.resize(out.size() + (pendingBits >>> 3));
    pending >>>= pendingBits & ~7;
    pendingBits &= 7;
  }
}
