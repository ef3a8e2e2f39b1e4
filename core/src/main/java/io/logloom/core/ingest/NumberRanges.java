package io.logloom.core.ingest;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses which of a source's number ranges to keep when there are too many. It never joins two
 * ranges, since a new event between them would then be dropped as a resend.
 */
final class NumberRanges {
  private NumberRanges() {}

  /**
   * At most {@code count} of these ascending pairs of bounds. It takes in turn the highest and
   * those nearest to the {@code latest} number, which are the likeliest to be sent again, and the
   * longest, which would repeat the most.
   */
  static List<Long> keep(List<Long> bounds, int count, long latest) {
    int ranges = bounds.size() / 2;
    if (ranges <= count) {
      return bounds;
    }
    int found = Collections.binarySearch(bounds, latest);
    int latestRange = (found < 0 ? -found - 1 : found) / 2;
    List<Integer> highest = IntStream.range(0, ranges).mapToObj(i -> ranges - 1 - i).toList();
    List<List<Integer>> orders =
        List.of(
            sorted(highest, Comparator.comparingInt(i -> Math.abs(i - latestRange))),
            highest,
            sorted(
                highest, Comparator.comparingLong(i -> bounds.get(2 * i) - bounds.get(2 * i + 1))));
    BitSet chosen = new BitSet(ranges);
    for (int turn = 0, taken = 0; taken < count; turn++) {
      int range = orders.get(turn % orders.size()).get(turn / orders.size());
      taken += chosen.get(range) ? 0 : 1;
      chosen.set(range);
    }
    List<Long> kept = new ArrayList<>(2 * count);
    chosen.stream().forEach(i -> kept.addAll(bounds.subList(2 * i, 2 * i + 2)));
    return kept;
  }

  private static List<Integer> sorted(List<Integer> ranges, Comparator<Integer> order) {
    return ranges.stream().sorted(order).toList();
  }
}
