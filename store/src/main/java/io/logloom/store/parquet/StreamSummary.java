package io.logloom.store.parquet;

import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Sets;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a row group or a file holds of one stream: enough to tell whether a query needs it. Times
 * are epoch milliseconds, and both ends are included.
 *
 * @param bytes the stream's share of the stored bytes
 * @param levels how many events have each {@link Level}, by ordinal
 */
public record StreamSummary(
    StreamId stream,
    long events,
    long bytes,
    long firstTime,
    long lastTime,
    long firstReceived,
    long lastReceived,
    List<Long> levels,
    Set<String> runs,
    Set<String> yarnApplications) {

  /**
   * The copies are compact, which counts with a summary for each of 10,000 streams in each file.
   */
  public StreamSummary {
    levels = List.copyOf(levels);
    runs = Set.copyOf(runs);
    yarnApplications = Set.copyOf(yarnApplications);
  }

  /**
   * Summarises each stream among {@code rows}, which are grouped by stream and take {@code bytes}.
   */
  static List<StreamSummary> of(EventBatch batch, int[] rows, long bytes) {
    List<StreamSummary> summaries = new ArrayList<>();
    for (int from = 0; from < rows.length; ) {
      StreamSummary summary = ofNextStream(batch, rows, from, bytes);
      summaries.add(summary);
      from += (int) summary.events;
    }
    return summaries;
  }

  private static StreamSummary ofNextStream(EventBatch batch, int[] rows, int from, long bytes) {
    StreamId stream = batch.originOf(rows[from]).stream();
    var times = new LongSummaryStatistics();
    var receipts = new LongSummaryStatistics();
    long[] levels = new long[Level.values().length];
    Set<String> runs = new HashSet<>();
    Set<String> yarnApplications = new HashSet<>();
    for (int i = from; i < rows.length; i++) {
      int row = rows[i];
      if (i == from || batch.origin.get(row) != batch.origin.get(rows[i - 1])) {
        Origin origin = batch.originOf(row);
        if (!origin.stream().equals(stream)) {
          break;
        }
        runs.add(origin.run());
        yarnApplications.add(origin.yarnApplication());
      }
      times.accept(batch.time.get(row));
      receipts.accept(batch.received.get(row));
      levels[batch.level.get(row)]++;
    }
    runs.remove("");
    yarnApplications.remove("");
    return new StreamSummary(
        stream,
        times.getCount(),
        bytes * times.getCount() / rows.length,
        times.getMin(),
        times.getMax(),
        receipts.getMin(),
        receipts.getMax(),
        Arrays.stream(levels).boxed().toList(),
        runs,
        yarnApplications);
  }

  /** One summary for each stream among {@code parts}, in the order of streams. */
  public static List<StreamSummary> combine(Stream<StreamSummary> parts) {
    return List.copyOf(
        parts
            .collect(toMap(StreamSummary::stream, part -> part, StreamSummary::plus, TreeMap::new))
            .values());
  }

  /** Of the events at some levels. Its other members bound those events, and may be too wide. */
  public StreamSummary atLevels(IntPredicate kept) {
    List<Long> some =
        IntStream.range(0, levels.size())
            .mapToObj(level -> kept.test(level) ? levels.get(level) : 0)
            .toList();
    return new StreamSummary(
        stream,
        some.stream().mapToLong(Long::longValue).sum(),
        bytes,
        firstTime,
        lastTime,
        firstReceived,
        lastReceived,
        some,
        runs,
        yarnApplications);
  }

  private StreamSummary plus(StreamSummary other) {
    return new StreamSummary(
        stream,
        events + other.events,
        bytes + other.bytes,
        Math.min(firstTime, other.firstTime),
        Math.max(lastTime, other.lastTime),
        Math.min(firstReceived, other.firstReceived),
        Math.max(lastReceived, other.lastReceived),
        IntStream.range(0, levels.size())
            .mapToObj(i -> levels.get(i) + other.levels.get(i))
            .toList(),
        Sets.union(runs, other.runs),
        Sets.union(yarnApplications, other.yarnApplications));
  }
}
