package io.logloom.alerts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Event counts by time, in constant space. The counts are exact for up to {@link #CAPACITY}
 * different times. Beyond that, close neighbours are merged into the earlier time. So a window may
 * drop events about 3% early, but never keeps them too long. The latest time stays exact.
 */
final class WindowCounts {
  static final int CAPACITY = 64;

  private final long[] times = new long[CAPACITY + 1];
  private final long[] counts = new long[CAPACITY + 1];
  private int size;

  /** The inverse of {@link #pairs}. */
  WindowCounts(List<Long> pairs) {
    for (int i = 0; i < pairs.size(); i += 2) {
      add(pairs.get(i), pairs.get(i + 1));
    }
  }

  void add(long time, long count) {
    int index = Arrays.binarySearch(times, 0, size, time);
    if (index >= 0) {
      counts[index] += count;
      return;
    }
    index = -index - 1;
    move(index, index + 1);
    times[index] = time;
    counts[index] = count;
    shrinkTo(CAPACITY);
  }

  /** From {@code first} to {@code last}, both included. */
  long between(long first, long last) {
    long sum = 0;
    for (int i = 0; i < size; i++) {
      sum += first <= times[i] && times[i] <= last ? counts[i] : 0;
    }
    return sum;
  }

  void forgetBefore(long time) {
    int index = Arrays.binarySearch(times, 0, size, time);
    move(index >= 0 ? index : -index - 1, 0);
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Times and counts in turn, merged into at most {@code most} pairs, which must be 2 or more. */
  List<Long> pairs(int most) {
    WindowCounts copy = new WindowCounts(List.of());
    for (int i = 0; i < size; i++) {
      copy.add(times[i], counts[i]);
    }
    copy.shrinkTo(most);
    List<Long> pairs = new ArrayList<>();
    for (int i = 0; i < copy.size; i++) {
      pairs.add(copy.times[i]);
      pairs.add(copy.counts[i]);
    }
    return pairs;
  }

  private void shrinkTo(int most) {
    while (size > most) {
      int narrowest = 0;
      for (int i = 1; i + 2 < size; i++) {
        if (times[i + 2] - times[i] < times[narrowest + 2] - times[narrowest]) {
          narrowest = i;
        }
      }
      counts[narrowest] += counts[narrowest + 1];
      move(narrowest + 2, narrowest + 1);
    }
  }

  /** Shifts the entries from index {@code from} on, so that they start at {@code to}. */
  private void move(int from, int to) {
    System.arraycopy(times, from, times, to, size - from);
    System.arraycopy(counts, from, counts, to, size - from);
    size += to - from;
  }
}
