package io.logloom.client;

import io.logloom.client.api.MetricAnswer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The counts of events by level: {@code system.app.log.error}, and so on. */
public final class Metrics {
  private final MasterClient master;

  /** A query's series, and sentences that say what they are missing. */
  public record Answer(List<Series> series, List<String> notices) {
    /** All points of all series, added up. */
    public long sum() {
      return series.stream().flatMap(each -> each.data().stream()).mapToLong(Point::value).sum();
    }
  }

  /** A metric, for one value of each tag that the query groups by. */
  public record Series(String metric, Map<String, String> grouping, List<Point> data) {}

  /** The events received in the interval that starts at {@code time}. */
  public record Point(Instant time, long value) {}

  /** A tag and one of its values. */
  public record Tag(String name, String value) {}

  Metrics(MasterClient master) {
    this.master = master;
  }

  /** One point for each series, of all time. */
  public Answer totals(List<String> metrics, Map<String, String> tags, List<String> groupBy) {
    return query(metrics, tags, groupBy, Map.of());
  }

  /** At the finest resolution that suits the length of the range. */
  public Answer between(
      List<String> metrics,
      Map<String, String> tags,
      List<String> groupBy,
      Instant start,
      Instant end) {
    Map<String, Long> range = Map.of("start", start.getEpochSecond(), "end", end.getEpochSecond());
    return query(metrics, tags, groupBy, range);
  }

  /** With the API's own parameters for the range: {@code start}, {@code resolution}, and so on. */
  public Answer query(
      List<String> metrics, Map<String, String> tags, List<String> groupBy, Map<String, ?> range) {
    Query query = within(tags).addAll("metric", metrics).addAll("groupBy", groupBy);
    range.forEach(query::add);
    MetricAnswer answer = master.post("/v3/metrics/query", query, MetricAnswer.class);
    return new Answer(
        answer.series().stream().map(Metrics::series).toList(),
        Objects.requireNonNullElse(answer.notices(), List.of()));
  }

  /** The tags that narrow these by one step: namespaces for none, then applications, and so on. */
  public List<Tag> searchTags(Map<String, String> tags) {
    return search("tag", tags).asListOf(Tag.class);
  }

  public List<String> searchMetrics(Map<String, String> tags) {
    return search("metric", tags).texts(MasterClient.ITEMS);
  }

  private JsonObject search(String target, Map<String, String> tags) {
    return master.post("/v3/metrics/search", within(tags).add("target", target));
  }

  private static Query within(Map<String, String> tags) {
    Query query = new Query();
    tags.forEach((name, value) -> query.add("tag", name + ":" + value));
    return query;
  }

  private static Series series(MetricAnswer.Line line) {
    return new Series(
        line.metricName(),
        line.grouping(),
        line.data().stream()
            .map(point -> new Point(Instant.ofEpochSecond(point.time()), point.value()))
            .toList());
  }
}
