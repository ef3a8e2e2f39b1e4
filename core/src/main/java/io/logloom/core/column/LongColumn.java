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
    if (size + to - from > values.length) {
      values = Arrays.copyOf(values, Math.max(size + to - from, size * 2));
    }
    System.arraycopy(more, from, values, size, to - from);
    size += to - from;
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
