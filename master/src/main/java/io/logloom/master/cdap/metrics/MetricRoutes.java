package io.logloom.master.cdap.metrics;

import static io.logloom.http.Parameter.choice;
import static io.logloom.http.Parameter.flag;
import static io.logloom.http.Parameter.int64;
import static io.logloom.http.Parameter.integer;
import static io.logloom.http.Parameter.repeated;
import static io.logloom.http.Parameter.text;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import io.logloom.client.api.MetricAnswer;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Scope;
import io.logloom.http.Grant;
import io.logloom.http.Parameter;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.search.LevelCounts;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.tail.SharedTail;
import io.logloom.store.Store;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code /v3/metrics}. */
public final class MetricRoutes {
  private static final int MAX_BATCH = 100;
  private static final String BATCH_EXAMPLE =
      "{\"errors\":{\"metrics\":[\"system.app.log.error\"],\"tags\":{},\"groupBy\":[],\"timeRange\":{}}}";
  private static final Parameter TAG = repeated("tag").about("name:value, where * is any value.");

  private final ClusterState cluster;
  private final Store store;
  private final SharedTail tail;
  private final InstantSource clock;

  /** One query of a batch. */
  record BatchQuery(
      @Nullable List<String> metrics,
      @Nullable Map<String, String> tags,
      @Nullable List<String> groupBy,
      @Nullable Map<String, String> timeRange) {

    MetricQuery toQuery(Instant now) {
      return new MetricQuery(
          requireNonNullElse(metrics, List.of()),
          new Tags(requireNonNullElse(tags, Map.of())),
          requireNonNullElse(groupBy, List.of()),
          TimeRange.parse(requireNonNullElse(timeRange, Map.of()), now));
    }
  }

  public MetricRoutes(ClusterState cluster, Store store, SharedTail tail, InstantSource clock) {
    this.cluster = cluster;
    this.store = store;
    this.tail = tail;
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.METRICS).explained();
    api.post("/v3/metrics/query", Rights.READER, this::query)
        .takesSlot()
        .about("queryMetrics", "Counts over time, or totals")
        .details(
            "With no parameters, the body is a batch of queries, and the answer has the same ids.")
        .with(
            repeated("metric")
                .about(
                    "system.app.log.LEVEL or system.services.log.LEVEL. Required unless the body is a batch.")
                .example(List.of("system.services.log.info")))
        .with(TAG, repeated("groupBy"), text("start").about("Epoch seconds, or like now-2h+30s."))
        .with(text("end").about("Epoch seconds, or like now-2h+30s."))
        .with(integer("count").about("A number of intervals."))
        .with(choice("resolution", "1s", "1m", "1h", "auto").orElse("auto"))
        .with(flag("aggregate").about("Gives totals, as does a query with no time."))
        .with(choice("interpolate", "step", "linear"))
        .with(int64("maxInterpolateGap").about("Seconds."))
        .accepts(Payload.json(Payload.mapOf(BatchQuery.class)))
        .answers(Payload.json(MetricAnswer.class, Payload.mapOf(MetricAnswer.class)));
    api.post("/v3/metrics/search", Rights.READER, this::search)
        .takesSlot()
        .about("searchMetrics", "The tags one step below these, or the metrics within them")
        .with(choice("target", "tag", "metric").required().example("tag"), TAG)
        .answers(Payload.json(Tags.Tag[].class, String[].class));
  }

  private Response query(Request request) throws IOException {
    Map<String, String> range = new HashMap<>();
    for (String name : TimeRange.PARAMETERS) {
      request.optional(name).ifPresent(value -> range.put(name, value));
    }
    if (range.isEmpty()
        && Stream.of("metric", "tag", "groupBy").allMatch(name -> request.all(name).isEmpty())) {
      return batch(request);
    }
    MetricQuery query =
        new MetricQuery(
            request.atLeastOne("metric"),
            Tags.parse(request.all("tag")),
            request.all("groupBy"),
            TimeRange.parse(range, clock.instant()));
    try (LevelCounts counts = LevelCounts.open(cluster, store, tail, query.tags()::maySelect)) {
      return Response.json(query.answer(readable(counts, request, query.tags())));
    }
  }

  /** All of a batch is answered as of one moment. */
  private Response batch(Request request) throws IOException {
    Map<String, BatchQuery> asked =
        request
            .json(new TypeReference<Map<String, BatchQuery>>() {}, BATCH_EXAMPLE)
            .orElseThrow(
                () -> new IllegalArgumentException("'metric' is required, or a batch as the body"));
    if (asked.size() > MAX_BATCH) {
      throw new IllegalArgumentException("A batch has at most " + MAX_BATCH + " queries");
    }
    Instant now = clock.instant();
    Map<String, MetricQuery> queries = new LinkedHashMap<>();
    asked.forEach((id, query) -> queries.put(id, query.toQuery(now)));
    Map<String, MetricAnswer> answers = new LinkedHashMap<>();
    Predicate<Origin> wanted =
        origin -> queries.values().stream().anyMatch(query -> query.tags().maySelect(origin));
    try (LevelCounts counts = LevelCounts.open(cluster, store, tail, wanted)) {
      for (Map.Entry<String, MetricQuery> entry : queries.entrySet()) {
        MetricQuery query = entry.getValue();
        answers.put(entry.getKey(), query.answer(readable(counts, request, query.tags())));
      }
    }
    return Response.json(answers);
  }

  private Response search(Request request) throws IOException {
    String target = request.required("target");
    if (!target.matches("tag|metric")) {
      throw new IllegalArgumentException("'target' must be tag or metric, got '" + target + "'");
    }
    Tags tags = Tags.parse(request.all("tag"));
    try (LevelCounts counts = LevelCounts.open(cluster, store, tail, tags::maySelect)) {
      MetricSearch search = new MetricSearch(readable(counts, request, tags), tags);
      return target.equals("tag") ? search.nextTags() : search.metrics();
    }
  }

  private static CountSource readable(LevelCounts counts, Request request, Tags tags) {
    // A count of 0 would wrongly suggest that there were no errors.
    Scope scope = tags.scope().orElse(null);
    if (!request.caller().maySome(Right.READ, scope)) {
      throw request.caller().lacks(new Grant(Right.READ, scope).toString());
    }
    return (resolution, from, through, visitors) ->
        counts.scan(
            resolution,
            from,
            through,
            series ->
                request.caller().may(Right.READ, series.stream())
                    ? visitors.apply(series)
                    : Optional.empty());
  }
}
