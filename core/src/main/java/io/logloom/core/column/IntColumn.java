package io.logloom.core.column;

import java.util.Arrays;

/** A growing list of ints. */
public final class IntColumn {
  private int[] values = new int[16];
  private int size;

  public void add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size * 2);
    }
    values[size++] = value;
  }

  public void repeat(int value, int count) {
    Arrays.fill(reserve(count), size, size + count, value);
    size += count;
  }

  public int get(int index) {
    return values[index];
  }

  /** Where this column holds the ends of consecutive ranges: the start of range {@code index}. */
  public int startOf(int index) {
    return index == 0 ? 0 : values[index - 1];
  }

  public void set(int index, int value) {
    values[index] = value;
  }

  public int size() {
    return size;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  /** The values are its first {@link #size} ints. Valid until the next is added. */
  public int[] array() {
    return values;
  }

  public int[] toArray() {
    return Arrays.copyOf(values, size);
  }

  public long allocatedBytes() {
    return (long) Integer.BYTES * values.length;
  }

  int[] reserve(int count) {
    if (size + count > values.length) {
      values = Arrays.copyOf(values, Math.max(size + count, size * 2));
    }
    return values;
  }
}
