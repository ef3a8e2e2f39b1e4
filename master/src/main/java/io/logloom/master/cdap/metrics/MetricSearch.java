package io.logloom.master.cdap.metrics;

import static java.util.Comparator.comparing;

import io.logloom.record.Level;
import io.logloom.store.counts.Resolution;
import io.logloom.store.counts.Series;
import io.logloom.store.counts.Timeline;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Finds the metrics and the narrower tags that exist within some tags. */
record MetricSearch(Tags tags) {
  private static final List<Level> LEVELS = List.of(Level.values());

  /** What was found, and sentences that say what may be missing from it. */
  record Found(Set<?> items, List<String> notices) {}

  /** The tags that narrow these by one step. */
  Found nextTags(CountSource counts) throws IOException {
    Set<Tags.Tag> found = new TreeSet<>(comparing(Tags.Tag::name).thenComparing(Tags.Tag::value));
    List<String> notices =
        scan(
            counts,
            series -> {
              tags.next(series).ifPresent(found::add);
              return Optional.empty();
            });
    return new Found(found, notices);
  }

  Found metrics(CountSource counts) throws IOException {
    Set<String> found = new TreeSet<>();
    List<String> notices =
        scan(
            counts,
            series -> {
              List<String> names =
                  LEVELS.stream().map(level -> Tags.metricName(series, level)).toList();
              return Optional.of((second, level, count) -> found.add(names.get(level)));
            });
    return new Found(found, notices);
  }

  private List<String> scan(
      CountSource counts, Function<Series, Optional<Timeline.Visitor>> visitors)
      throws IOException {
    return counts.scan(
        Resolution.TOTAL,
        0,
        0,
        series -> tags.select(series) ? visitors.apply(series) : Optional.empty());
  }
}
