package io.logloom.master.cdap.metrics;

import com.google.common.collect.Comparators;
import io.logloom.client.api.MetricAnswer;
import io.logloom.client.api.MetricAnswer.Line;
import io.logloom.client.api.MetricAnswer.Point;
import io.logloom.record.Level;
import io.logloom.store.counts.Series;
import io.logloom.store.counts.Timeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One query: metrics, added up over the selected series that agree in the {@code groupBy} tags. */
record MetricQuery(List<String> metrics, Tags tags, List<String> groupBy, TimeRange range) {
  static final int MAX_POINTS = 500_000;

  private record Key(int metric, List<String> group) {
    static final Comparator<Key> ORDER =
        Comparator.comparingInt(Key::metric)
            .thenComparing(
                Key::group, Comparators.lexicographical(Comparator.<String>naturalOrder()));
  }

  MetricQuery {
    if (metrics.isEmpty()) {
      throw new IllegalArgumentException("Name a metric, such as system.app.log.error");
    }
    groupBy.forEach(Tags::checkName);
  }

  MetricAnswer answer(CountSource counts) throws IOException {
    Sums sums = new Sums();
    List<String> notices =
        counts.scan(range.resolution(), range.start(), range.end(), sums::visitorOf);
    return new MetricAnswer(
        range.start(), range.end(), range.resolution().seconds() + "s", sums.lines(), notices);
  }

  private final class Sums {
    private final SortedMap<Key, SortedMap<Long, Long>> lines = new TreeMap<>(Key.ORDER);
    private int points;

    Optional<Timeline.Visitor> visitorOf(Series series) {
      if (!tags.select(series)) {
        return Optional.empty();
      }
      List<String> group = groupBy.stream().map(name -> Tags.valueOf(series, name)).toList();
      if (group.contains("")) {
        return Optional.empty();
      }
      List<@Nullable SortedMap<Long, Long>> byLevel = new ArrayList<>();
      for (Level level : Level.values()) {
        int metric = metrics.indexOf(Tags.metricName(series, level));
        byLevel.add(
            metric < 0
                ? null
                : lines.computeIfAbsent(new Key(metric, group), key -> new TreeMap<>()));
      }
      return Optional.of((second, level, count) -> add(byLevel.get(level), second, count));
    }

    private void add(@Nullable SortedMap<Long, Long> line, long second, long count) {
      if (line != null && line.merge(second, count, Long::sum) == count) {
        notePoint();
      }
    }

    List<Line> lines() {
      List<Line> found = new ArrayList<>();
      lines.forEach(
          (key, line) -> {
            if (!line.isEmpty()) {
              found.add(new Line(metrics.get(key.metric()), grouping(key), pointsOf(line)));
            }
          });
      return found;
    }

    private Map<String, String> grouping(Key key) {
      Map<String, String> grouping = new LinkedHashMap<>();
      for (int i = 0; i < groupBy.size(); i++) {
        grouping.put(groupBy.get(i), key.group().get(i));
      }
      return grouping;
    }

    private List<Point> pointsOf(SortedMap<Long, Long> line) {
      List<Point> data = new ArrayList<>();
      line.forEach(
          (time, value) -> {
            Point next = new Point(time, value);
            if (!data.isEmpty() && range.interpolation() != TimeRange.Interpolation.NONE) {
              interpolate(data.get(data.size() - 1), next, data);
            }
            data.add(next);
          });
      return data.subList(0, (int) Math.min(data.size(), range.count()));
    }

    private void interpolate(Point from, Point to, List<Point> data) {
      long gap = to.time() - from.time();
      long rise =
          range.interpolation() == TimeRange.Interpolation.LINEAR ? to.value() - from.value() : 0;
      int step = range.resolution().seconds();
      for (long passed = step; passed < gap; passed += step) {
        notePoint();
        long value = gap > range.maxGap() ? 0 : from.value() + rise * passed / gap;
        data.add(new Point(from.time() + passed, value));
      }
    }

    private void notePoint() {
      if (++points > MAX_POINTS) {
        throw new IllegalArgumentException(
            "The answer has more than %d points; ask for a coarser resolution or fewer groups"
                .formatted(MAX_POINTS));
      }
    }
  }
}
