package io.logloom.store.counts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The counts of many series, as they are stored. */
public record CountTable(List<Entry> entries) {
  public static final CountTable NONE = new CountTable(List.of());

  /** What an entry takes as JSON, beside the texts that {@link #bytes} measures. */
  private static final int ENTRY_BYTES = 80;

  /** A series, and its packed {@link Timeline}. */
  public record Entry(Series series, byte[] counts) {}

  /** Adds tables up, under the series that {@code as} gives for each. */
  public static CountTable sum(
      List<CountTable> parts, Resolution resolution, UnaryOperator<Series> as) {
    Map<Series, List<byte[]>> bySeries = new LinkedHashMap<>();
    for (CountTable part : parts) {
      for (Entry entry : part.entries) {
        bySeries
            .computeIfAbsent(as.apply(entry.series), series -> new ArrayList<>())
            .add(entry.counts);
      }
    }
    // Unpacked counts take twenty times the room, so only one series is unpacked at a time.
    List<Entry> entries = new ArrayList<>();
    bySeries.forEach((series, packed) -> entries.add(new Entry(series, sum(packed, resolution))));
    return new CountTable(entries);
  }

  private static byte[] sum(List<byte[]> timelines, Resolution resolution) {
    Timeline sum = new Timeline();
    for (byte[] packed : timelines) {
      Timeline.unpack(
          packed, (second, level, count) -> sum.add(resolution.floor(second), level, count));
    }
    return sum.pack();
  }

  public CountTable plus(CountTable other) {
    return entries.isEmpty()
        ? other
        : sum(List.of(this, other), Resolution.SECOND, UnaryOperator.identity());
  }

  /** Holds the first and the last time that anything is counted at. */
  public LongSummaryStatistics times() {
    LongSummaryStatistics times = new LongSummaryStatistics();
    entries.forEach(
        entry -> Timeline.unpack(entry.counts, (second, level, count) -> times.accept(second)));
    return times;
  }

  /** About how large this is as JSON. */
  public long bytes() {
    return entries.stream()
        .mapToLong(
            entry ->
                ENTRY_BYTES
                    + entry.series.stream().toString().length()
                    + entry.series.run().length()
                    + entry.series.instance().length()
                    + entry.series.tags().toString().length()
                    + entry.counts.length)
        .sum();
  }
}
