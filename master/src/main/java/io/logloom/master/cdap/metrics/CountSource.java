package io.logloom.master.cdap.metrics;

import io.logloom.store.counts.Resolution;
import io.logloom.store.counts.Series;
import io.logloom.store.counts.Timeline;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Where queries get their counts from; {@link io.logloom.search.LevelCounts#scan} says how. */
@FunctionalInterface
interface CountSource {
  List<String> scan(
      Resolution resolution,
      long from,
      long through,
      Function<Series, Optional<Timeline.Visitor>> visitors)
      throws IOException;
}
