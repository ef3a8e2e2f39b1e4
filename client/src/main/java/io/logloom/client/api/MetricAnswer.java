package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;

/** The answer to a query of metrics, in CDAP's form. Its times are epoch seconds. */
public record MetricAnswer(
    long startTime,
    long endTime,
    String resolution,
    List<Line> series,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable List<String> notices) {

  /** A metric, for one value of each tag that the query groups by. */
  public record Line(String metricName, Map<String, String> grouping, List<Point> data) {}

  /** The events received in the interval that starts at {@code time}. */
  public record Point(long time, long value) {}
}
