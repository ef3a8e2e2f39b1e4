package io.logloom.master.cdap.metrics;

import static java.util.Comparator.comparing;

import io.logloom.http.Response;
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
record MetricSearch(CountSource counts, Tags tags) {
  private static final List<Level> LEVELS = List.of(Level.values());

  /** The tags that narrow these by one step. */
  Response nextTags() throws IOException {
    Set<Tags.Tag> found = new TreeSet<>(comparing(Tags.Tag::name).thenComparing(Tags.Tag::value));
    return scanInto(
        found,
        series -> {
          tags.next(series).ifPresent(found::add);
          return Optional.empty();
        });
  }

  Response metrics() throws IOException {
    Set<String> found = new TreeSet<>();
    return scanInto(
        found,
        series -> {
          List<String> names =
              LEVELS.stream().map(level -> Tags.metricName(series, level)).toList();
          return Optional.of((second, level, count) -> found.add(names.get(level)));
        });
  }

  /** Answers with {@code found}, once the visitors have filled it. */
  private Response scanInto(Set<?> found, Function<Series, Optional<Timeline.Visitor>> visitors)
      throws IOException {
    List<String> notices =
        counts.scan(
            Resolution.TOTAL,
            0,
            0,
            series -> tags.select(series) ? visitors.apply(series) : Optional.empty());
    return Response.json(found).withNotices(notices);
  }
}
