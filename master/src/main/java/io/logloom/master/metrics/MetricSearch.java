package io.logloom.master.metrics;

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

/** What there is to ask about, within some tags. */
record MetricSearch(Tags tags) {
  private static final List<Level> LEVELS = List.of(Level.values());

  /** The tags that narrow these by one step. */
  Set<Tags.Tag> nextTags(CountSource counts) throws IOException {
    Set<Tags.Tag> found = new TreeSet<>(comparing(Tags.Tag::name).thenComparing(Tags.Tag::value));
    scan(
        counts,
        series -> {
          tags.next(series).ifPresent(found::add);
          return Optional.empty();
        });
    return found;
  }

  Set<String> metrics(CountSource counts) throws IOException {
    Set<String> found = new TreeSet<>();
    scan(
        counts,
        series -> {
          List<String> names =
              LEVELS.stream().map(level -> Tags.metricName(series, level)).toList();
          return Optional.of((second, level, count) -> found.add(names.get(level)));
        });
    return found;
  }

  private void scan(CountSource counts, Function<Series, Optional<Timeline.Visitor>> visitors)
      throws IOException {
    counts.scan(
        Resolution.TOTAL,
        0,
        0,
        series -> tags.select(series) ? visitors.apply(series) : Optional.empty());
  }
}
