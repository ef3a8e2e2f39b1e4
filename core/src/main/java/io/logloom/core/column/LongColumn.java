package io.logloom.core.column;

import java.util.Arrays;

/** A growing list of longs. */
public final class LongColumn {
  private long[] values = new long[16];
  private int size;

  public void add(long value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size * 2);
    }
    values[size++] = value;
  }

  /** Adds {@code more} from index {@code from} up to {@code to}. */
  public void add(long[] more, int from, int to) {
    reserve(to - from);
    System.arraycopy(more, from, values, size, to - from);
    size += to - from;
  }

  /** Makes room at once for values that are known to come. */
  public void reserve(int count) {
    if (size + count > values.length) {
      values = Arrays.copyOf(values, Math.max(size + count, size * 2));
    }
  }

  public long get(int index) {
    return values[index];
  }

  public int size() {
    return size;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  public long allocatedBytes() {
    return (long) Long.BYTES * values.length;
  }
}
