package io.logloom.search.aggregate;

import io.logloom.client.api.SearchApi.Bucket;
import io.logloom.client.api.SearchApi.Buckets;
import io.logloom.client.api.SearchApi.Statistics;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Part;
import io.logloom.record.Level;
import io.logloom.search.query.Field;
import io.logloom.search.query.Numbers;
import io.logloom.search.query.TimeBounds;
import io.logloom.search.scan.Aggregator;
import io.logloom.store.parquet.StreamSummary;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Counts by time and level, with the statistics of a numeric field. Its interval widens as events
 * arrive, so one pass is enough even if their time range is unknown.
 */
public final class Histogram implements Aggregator<Histogram> {
  private static final long SECOND = 1_000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;

  /** Each divides the next, so buckets can be joined. Beyond the last, they double. */
  private static final long[] INTERVALS = {
    1,
    5,
    10,
    50,
    100,
    500,
    SECOND,
    5 * SECOND,
    10 * SECOND,
    30 * SECOND,
    MINUTE,
    5 * MINUTE,
    10 * MINUTE,
    30 * MINUTE,
    HOUR,
    3 * HOUR,
    6 * HOUR,
    12 * HOUR,
    24 * HOUR
  };

  private static final class Counts {
    final long[] levels = new long[Level.values().length];
    final DoubleSummaryStatistics values = new DoubleSummaryStatistics();

    Counts plus(Counts other) {
      Arrays.setAll(levels, level -> levels[level] + other.levels[level]);
      values.combine(other.values);
      return this;
    }
  }

  private final int maxBuckets;
  private final @Nullable String key;
  private Map<Long, Counts> buckets = new HashMap<>();
  private long interval = 1;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;

  /** With about this many buckets, and perhaps the numbers of one of the events' own fields. */
  public Histogram(int buckets, @Nullable String field) {
    this.maxBuckets = 2 * buckets;
    this.key = field == null ? null : Field.customKey(field);
  }

  /** Makes the buckets reach to this time, whether or not there are events. */
  public void cover(long time) {
    first = Math.min(first, time);
    last = Math.max(last, time);
    long wider = interval;
    // Halved, so that the difference cannot overflow.
    while ((last / 2 - first / 2) / wider >= maxBuckets / 2) {
      long narrower = wider;
      wider =
          Arrays.stream(INTERVALS).filter(each -> each > narrower).findFirst().orElse(2 * wider);
    }
    if (wider != interval) {
      interval = wider;
      Map<Long, Counts> narrow = buckets;
      buckets = new HashMap<>();
      narrow.forEach((start, counts) -> buckets.merge(startOf(start), counts, Counts::plus));
    }
  }

  @Override
  public Histogram empty() {
    return new Histogram(maxBuckets / 2, key == null ? null : Field.CUSTOM_PREFIX + key);
  }

  /** Once it covers the partial's times, its interval is at least as wide. */
  @Override
  public void merge(Histogram partial) {
    if (partial.first <= partial.last) {
      cover(partial.first);
      cover(partial.last);
      partial.buckets.forEach(
          (start, counts) -> buckets.merge(startOf(start), counts, Counts::plus));
    }
  }

  @Override
  public Set<Part> needs() {
    return key == null ? Set.of(Part.TIME, Part.LEVEL) : Set.of(Part.TIME, Part.LEVEL, Part.FIELDS);
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int row : rows) {
      min = Math.min(min, batch.timeOf(row));
      max = Math.max(max, batch.timeOf(row));
    }
    if (rows.length == 0) {
      return;
    }
    cover(min);
    cover(max);
    int keyId = key == null ? -1 : batch.names.find(key);
    long start = startOf(min);
    Counts counts = countsAt(start);
    for (int row : rows) {
      long time = batch.timeOf(row);
      if (time < start || time - start >= interval) {
        start = startOf(time);
        counts = countsAt(start);
      }
      counts.levels[batch.level.get(row)]++;
      if (key != null) {
        addValue(batch, row, keyId, counts);
      }
    }
  }

  @Override
  public boolean addAll(StreamSummary summary) {
    TimeBounds times = TimeBounds.of(summary);
    if (times.exact()) {
      cover(times.first());
      cover(times.last());
    }
    return addWithin(summary);
  }

  @Override
  public boolean addWithin(StreamSummary summary) {
    TimeBounds times = TimeBounds.of(summary);
    if (key != null
        || times.first() < first
        || times.last() > last
        || startOf(times.first()) != startOf(times.last())) {
      return false;
    }
    long[] levels = countsAt(startOf(times.first())).levels;
    Arrays.setAll(levels, level -> levels[level] + summary.levels().get(level));
    return true;
  }

  public Buckets result() {
    if (first > last) {
      return new Buckets(null, null, interval, 0, List.of(), List.of(), null);
    }
    List<Bucket> all =
        LongStream.rangeClosed(Math.floorDiv(first, interval), Math.floorDiv(last, interval))
            .mapToObj(index -> bucketAt(index * interval))
            .toList();
    return new Buckets(
        IsoTimeWriter.format(first),
        IsoTimeWriter.format(last + 1),
        interval,
        all.stream().mapToLong(Bucket::count).sum(),
        all,
        List.of(),
        null);
  }

  private static void addValue(EventBatch batch, int row, int keyId, Counts counts) {
    for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
      if (batch.fieldKey.get(field) == keyId) {
        Numbers.parse(batch.fieldValue.get(field)).ifPresent(counts.values);
      }
    }
  }

  private Bucket bucketAt(long start) {
    Counts counts = countsAt(start);
    Map<String, Long> levels = new LinkedHashMap<>();
    Arrays.stream(Level.values())
        .filter(level -> counts.levels[level.ordinal()] > 0)
        .forEach(level -> levels.put(level.name(), counts.levels[level.ordinal()]));
    DoubleSummaryStatistics values = counts.values;
    return new Bucket(
        IsoTimeWriter.format(start),
        Arrays.stream(counts.levels).sum(),
        levels,
        values.getCount() == 0
            ? null
            : new Statistics(
                values.getCount(),
                values.getMin(),
                values.getMax(),
                values.getAverage(),
                values.getSum()));
  }

  private Counts countsAt(long start) {
    return buckets.computeIfAbsent(start, absent -> new Counts());
  }

  private long startOf(long time) {
    return time - Math.floorMod(time, interval);
  }
}
