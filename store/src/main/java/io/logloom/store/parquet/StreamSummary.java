package io.logloom.store.parquet;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Sets;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a row group or a file holds of one stream: enough to tell whether a query needs it. Times
 * are epoch milliseconds, and both ends are included.
 *
 * @param bytes the stream's share of the rows and of the indexes
 * @param levels how many events have each {@link Level}, by ordinal
 * @param otherRuns see {@link #possibleRuns}
 * @param uncountedApplications the YARN applications that have events outside {@code jobs}: in a
 *     file of 0.1.0, or under an id that YARN would not write
 * @param textBytes as in {@link Totals}; 0 if 0.1.0 wrote some of the events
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
    @JsonProperty("runs") Set<String> otherRuns,
    @JsonProperty("yarnApplications") Set<String> uncountedApplications,
    JobCounts jobs,
    long textBytes) {
  /** About what the text of an id takes in the heap. */
  private static final int ID_BYTES = 90;

  /**
   * The copies are compact, which counts with a summary for each of 10,000 streams in each file.
   */
  public StreamSummary {
    levels = List.copyOf(levels);
    otherRuns = Set.copyOf(otherRuns);
    uncountedApplications = Set.copyOf(uncountedApplications);
    jobs = Objects.requireNonNullElse(jobs, JobCounts.NONE);
  }

  public boolean hasApplication(String id) {
    return uncountedApplications.contains(id) || jobs.contains(id);
  }

  /** The events' YARN applications. One may come twice. */
  public Stream<String> applications() {
    return Stream.concat(
        uncountedApplications.stream(),
        jobs.entries().stream().map(entry -> entry.job().toString()));
  }

  public boolean mayHaveRun(String run) {
    return otherRuns.contains(run) || hasApplication(run);
  }

  /** A job's run is mostly its YARN application, and is then not listed a second time. */
  public Stream<String> possibleRuns() {
    return Stream.concat(otherRuns.stream(), applications());
  }

  public Totals totals() {
    long errors = levels.get(Level.ERROR.ordinal()) + levels.get(Level.FATAL.ordinal());
    return new Totals(events, errors, textBytes);
  }

  /** About how much heap its runs and jobs take. */
  public int listedBytes() {
    return jobs.packed().length + ID_BYTES * (otherRuns.size() + uncountedApplications.size());
  }

  /** Summarises each stream among {@code rows}, which are grouped by stream. Bytes are left 0. */
  static List<StreamSummary> of(EventBatch batch, int[] rows) {
    List<StreamSummary> summaries = new ArrayList<>();
    for (int from = 0; from < rows.length; ) {
      StreamSummary summary = ofNextStream(batch, rows, from);
      summaries.add(summary);
      from += (int) summary.events;
    }
    return summaries;
  }

  private static StreamSummary ofNextStream(EventBatch batch, int[] rows, int from) {
    StreamId stream = batch.originOf(rows[from]).stream();
    var times = new LongSummaryStatistics();
    var receipts = new LongSummaryStatistics();
    long[] levels = new long[Level.values().length];
    int to = from;
    for (; to < rows.length; to++) {
      int row = rows[to];
      if (to > from
          && batch.origin.get(row) != batch.origin.get(rows[to - 1])
          && !batch.originOf(row).stream().equals(stream)) {
        break;
      }
      times.accept(batch.time.get(row));
      receipts.accept(batch.received.get(row));
      levels[batch.level.get(row)]++;
    }
    Set<String> runs = new HashSet<>();
    Map<String, Totals> byApplication = new HashMap<>();
    Totals.ofRuns(
        batch,
        Arrays.copyOfRange(rows, from, to),
        batch.origin,
        (totals, id) -> {
          Origin origin = batch.origins().get(id);
          byApplication.merge(origin.yarnApplication(), totals, Totals::plus);
          if (!origin.run().isEmpty() && !origin.run().equals(origin.yarnApplication())) {
            runs.add(origin.run());
          }
        });
    long textBytes = byApplication.values().stream().mapToLong(Totals::bytes).sum();
    byApplication.remove("");
    Set<String> uncounted = new HashSet<>();
    SortedMap<JobKey, Totals> jobs = new TreeMap<>();
    byApplication.forEach(
        (id, totals) ->
            JobKey.parse(id)
                .ifPresentOrElse(job -> jobs.put(job, totals), () -> uncounted.add(id)));
    return new StreamSummary(
        stream,
        times.getCount(),
        0,
        times.getMin(),
        times.getMax(),
        receipts.getMin(),
        receipts.getMax(),
        Arrays.stream(levels).boxed().toList(),
        runs,
        uncounted,
        JobCounts.of(jobs),
        textBytes);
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
    List<Long> some = new ArrayList<>();
    long total = 0;
    for (int level = 0; level < levels.size(); level++) {
      some.add(kept.test(level) ? levels.get(level) : 0);
      total += some.get(level);
    }
    return new StreamSummary(
        stream,
        total,
        bytes,
        firstTime,
        lastTime,
        firstReceived,
        lastReceived,
        some,
        otherRuns,
        uncountedApplications,
        jobs,
        textBytes);
  }

  StreamSummary withBytes(long stored) {
    return new StreamSummary(
        stream,
        events,
        stored,
        firstTime,
        lastTime,
        firstReceived,
        lastReceived,
        levels,
        otherRuns,
        uncountedApplications,
        jobs,
        textBytes);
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
        Sets.union(otherRuns, other.otherRuns),
        Sets.union(uncountedApplications, other.uncountedApplications),
        jobs.plus(other.jobs),
        textBytes == 0 || other.textBytes == 0 ? 0 : textBytes + other.textBytes);
  }
}
