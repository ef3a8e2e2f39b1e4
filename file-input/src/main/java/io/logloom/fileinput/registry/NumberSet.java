package io.logloom.fileinput.registry;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** A set of event numbers, held as ranges. */
public final class NumberSet {
  /** Maps each range's start to its exclusive end. {@link #ranges()} adds the latest range. */
  private final NavigableMap<Long, Long> ranges = new TreeMap<>();

  private long first;
  private long end;

  /** From pairs of a start and an exclusive end. */
  public static NumberSet ofRanges(List<Long> bounds) {
    NumberSet numbers = new NumberSet();
    for (int i = 0; i + 1 < bounds.size(); i += 2) {
      numbers.ranges.put(bounds.get(i), bounds.get(i + 1));
    }
    return numbers;
  }

  /** The number must not be in the set yet. */
  public void add(long number) {
    if (number != end) {
      ranges();
      first = number;
    }
    end = number + 1;
  }

  public boolean isEmpty() {
    return ranges().isEmpty();
  }

  public boolean contains(long number) {
    Map.Entry<Long, Long> range = ranges().floorEntry(number);
    return range != null && number < range.getValue();
  }

  public long size() {
    return ranges().entrySet().stream().mapToLong(range -> range.getValue() - range.getKey()).sum();
  }

  public LongStream stream() {
    return ranges().entrySet().stream()
        .flatMapToLong(range -> LongStream.range(range.getKey(), range.getValue()));
  }

  /** The last number of each range, ascending. */
  public LongStream lastOfRanges() {
    return ranges().values().stream().mapToLong(past -> past - 1);
  }

  public NumberSet without(NumberSet other) {
    NumberSet rest = new NumberSet();
    for (Map.Entry<Long, Long> range : ranges().entrySet()) {
      long from = range.getKey();
      Long before = other.ranges().floorKey(from);
      for (Map.Entry<Long, Long> taken :
          other.ranges().subMap(before == null ? from : before, range.getValue()).entrySet()) {
        if (from < taken.getKey()) {
          rest.ranges.put(from, taken.getKey());
        }
        from = Math.max(from, taken.getValue());
      }
      if (from < range.getValue()) {
        rest.ranges.put(from, range.getValue());
      }
    }
    return rest;
  }

  private NavigableMap<Long, Long> ranges() {
    if (first < end) {
      ranges.put(first, end);
    }
    return ranges;
  }
}
