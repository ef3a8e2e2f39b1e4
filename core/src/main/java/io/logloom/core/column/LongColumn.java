package io.logloom.core.column;

import java.nio.LongBuffer;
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

  public void add(LongBuffer more) {
    int count = more.remaining();
    reserve(count);
    more.get(values, size, count);
    size += count;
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

  /** The values are its first {@link #size} longs. Valid until the next is added. */
  public long[] array() {
    return values;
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
