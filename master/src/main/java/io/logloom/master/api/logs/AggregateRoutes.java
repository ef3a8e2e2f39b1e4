package io.logloom.master.api.logs;

import static io.logloom.http.Parameter.flag;
import static io.logloom.http.Parameter.integer;
import static io.logloom.http.Parameter.repeated;
import static io.logloom.http.Parameter.text;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.math.LongMath;
import io.logloom.client.api.Hint;
import io.logloom.client.api.ReadParameter;
import io.logloom.client.api.SearchApi.Buckets;
import io.logloom.client.api.SearchApi.EventCount;
import io.logloom.client.api.SearchApi.LeakList;
import io.logloom.client.api.SearchApi.PatternList;
import io.logloom.client.api.SearchApi.TopFields;
import io.logloom.client.api.StoreApi.UsageShares;
import io.logloom.core.Json;
import io.logloom.http.ApiException;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.api.Rights;
import io.logloom.master.jobs.Jobs;
import io.logloom.search.LogReader;
import io.logloom.search.aggregate.Count;
import io.logloom.search.aggregate.Histogram;
import io.logloom.search.aggregate.Leaks;
import io.logloom.search.aggregate.Patterns;
import io.logloom.search.aggregate.TopValues;
import io.logloom.search.output.KeepAlive;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.Selection;
import io.logloom.search.query.TimeArguments;
import io.logloom.search.scan.BatchSink;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.function.IOSupplier;

/**
 * The routes that aggregate a query's events: a count, a histogram, top values, patterns, leaks, or
 * usage.
 */
public final class AggregateRoutes {
  private static final int DEFAULT_BUCKETS = 60;
  private static final int MAX_BUCKETS = 2_000;
  private static final int DEFAULT_VALUES = 10;
  private static final int DEFAULT_PATTERNS = 50;
  private static final int MAX_LISTED = 1_000;
  private static final int DEFAULT_SHARES = 50;
  private static final int MAX_SHARES = 100_000;
  private static final Duration DEFAULT_BASELINE = Duration.ofDays(1);

  private final LogReader reader;
  private final ScopeLookup scopes;
  private final Jobs jobs;
  private final InstantSource clock;

  public AggregateRoutes(LogReader reader, ScopeLookup scopes, Jobs jobs, InstantSource clock) {
    this.reader = reader;
    this.scopes = scopes;
    this.jobs = jobs;
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.READING);
    api.get("/v3/search/count", Rights.READER, this::count)
        .takesSlot()
        .about("countEvents", "How many events match")
        .with(Parameters.SEARCH, Parameters.AFTER)
        .answers(EventCount.class);
    api.get("/v3/search/histogram", Rights.READER, this::histogram)
        .takesSlot()
        .about("histogram", "Counts over time")
        .with(Parameters.SEARCH)
        .with(integer(ReadParameter.BUCKETS).orElse(DEFAULT_BUCKETS).about("About this many."))
        .with(text(ReadParameter.FIELD).about("Adds statistics of this field's numbers."))
        .answers(Buckets.class);
    api.get("/v3/search/top", Rights.READER, this::top)
        .takesSlot()
        .about("topValues", "The commonest values of fields")
        .with(Parameters.SEARCH, repeated(ReadParameter.FIELD).about("Without one, every field."))
        .with(integer(ReadParameter.LIMIT).orElse(DEFAULT_VALUES))
        .answers(TopFields.class);
    api.get("/v3/search/patterns", Rights.READER, this::patterns)
        .takesSlot()
        .about("patterns", "Messages grouped into patterns, the commonest first")
        .with(Parameters.SEARCH, integer(ReadParameter.LIMIT).orElse(DEFAULT_PATTERNS))
        .with(
            text(ReadParameter.BASELINE)
                .orElse("1d")
                .about("How long before since a pattern must be absent to be new."))
        .with(flag(ReadParameter.NEW).about("Lists only new patterns."))
        .answers(PatternList.class);
    router
        .tagged(ApiTags.REDACTION)
        .get("/v3/search/leaks", Rights.READER, this::leaks)
        .takesSlot()
        .about("listLeaks", "Which programs and loggers log which kinds of secret")
        .with(Parameters.TARGET, Parameters.SINCE, Parameters.UNTIL, Parameters.TIMEOUT)
        .answers(LeakList.class);
    for (UsageRanking.By by : UsageRanking.By.values()) {
      String name = by.name().toLowerCase(Locale.ROOT);
      router
          .tagged(ApiTags.OPERATIONS)
          .get("/v3/usage/" + name, Rights.READER, request -> usage(request, by))
          .takesSlot()
          .about(name + "Usage", "How much each " + name + " has logged, the largest first")
          .with(Parameters.SEARCH, integer(ReadParameter.LIMIT).orElse(DEFAULT_SHARES))
          .answers(UsageShares.class);
    }
  }

  private Response count(Request request) {
    Count count = new Count();
    return answer(readOf(request), count, () -> new EventCount(count.count(), List.of(), null));
  }

  private Response histogram(Request request) {
    CheckedRead read = readOf(request);
    Selection selection = read.selection();
    Histogram histogram =
        new Histogram(
            request.integer(ReadParameter.BUCKETS, DEFAULT_BUCKETS, 1, MAX_BUCKETS),
            request.optional(ReadParameter.FIELD).orElse(null));
    if (selection.since() != Long.MIN_VALUE) {
      boolean open = selection.until() == Long.MAX_VALUE;
      histogram.cover(selection.since());
      histogram.cover(
          open
              ? Math.max(selection.since(), read.parameters().now().toEpochMilli())
              : selection.until() - 1);
    }
    return answer(read, histogram, histogram::result);
  }

  private Response top(Request request) {
    List<String> fields = request.all(ReadParameter.FIELD);
    if (fields.size() > TopValues.MAX_FIELDS) {
      throw ApiException.badRequest("Ask for at most " + TopValues.MAX_FIELDS + " fields");
    }
    int limit = request.integer(ReadParameter.LIMIT, DEFAULT_VALUES, 1, MAX_LISTED);
    TopValues top = new TopValues(fields);
    return answer(readOf(request), top, () -> top.result(limit));
  }

  private Response patterns(Request request) {
    CheckedRead read = readOf(request);
    Selection window = read.selection();
    int limit = request.integer(ReadParameter.LIMIT, DEFAULT_PATTERNS, 1, MAX_LISTED);
    boolean onlyNew = request.flag(ReadParameter.NEW);
    Duration baseline =
        request.optional(ReadParameter.BASELINE, TimeArguments::duration).orElse(DEFAULT_BASELINE);
    if (onlyNew && window.since() == Long.MIN_VALUE) {
      throw ApiException.badRequest("Give 'since', to say from when a pattern is new");
    }
    Patterns patterns = new Patterns(window.since());
    Selection withBaseline =
        new Selection(
            window.target(),
            window.level(),
            LongMath.saturatedSubtract(window.since(), baseline.toMillis()),
            window.until(),
            window.condition());
    // With a time limit of its own, since the first scan may use up the request's.
    Patterns.Rescan examples =
        (times, sink) ->
            reader
                .within(read.parameters().timeout(false))
                .scan(window.and(times), sink, notice -> {});
    return answer(read, withBaseline, patterns, () -> patterns.result(limit, onlyNew, examples));
  }

  private Response leaks(Request request) {
    Leaks leaks = new Leaks();
    ReadParameters parameters =
        new ReadParameters(request, Leaks.QUERY, Right.READ, scopes, clock.instant());
    return answer(new CheckedRead(parameters, reader, scopes), leaks, leaks::result);
  }

  private Response usage(Request request, UsageRanking.By by) {
    int limit = request.integer(ReadParameter.LIMIT, DEFAULT_SHARES, 1, MAX_SHARES);
    UsageRanking ranking = new UsageRanking(by, jobs.events().namespaces());
    return answer(
        readOf(request),
        ranking.totals(),
        () -> ranking.result(() -> jobs.resolver().jobs(request.caller(), job -> true), limit));
  }

  private CheckedRead readOf(Request request) {
    ReadParameters parameters = new ReadParameters(request, scopes, clock.instant());
    return new CheckedRead(parameters, reader, scopes.within(parameters.timeout(false)));
  }

  private Response answer(CheckedRead read, BatchSink aggregator, IOSupplier<Record> result) {
    return answer(read, read.selection(), aggregator, result);
  }

  /** Line breaks precede a slow answer, so that the work ends when its client has gone. */
  private Response answer(
      CheckedRead read, Selection selection, BatchSink aggregator, IOSupplier<Record> result) {
    LogReader timed = reader.within(read.parameters().timeout(false));
    return Response.stream(
        Response.JSON,
        out -> {
          ScanListener listener = new ScanListener(read, out, new KeepAlive(), new ArrayList<>());
          timed.scan(selection, aggregator, listener);
          // The aggregator's record lacks the notices and hints of the read.
          ObjectNode answer = Json.MAPPER.valueToTree(result.get());
          listener.notices().forEach(answer.withArrayProperty("notices")::add);
          List<Hint> hints =
              read.hints(answer.path("total").asLong() + answer.path("count").asLong() > 0);
          if (!hints.isEmpty()) {
            answer.set("hints", Json.MAPPER.valueToTree(hints));
          }
          out.write(Json.MAPPER.writeValueAsBytes(answer));
        });
  }

  private record ScanListener(
      CheckedRead read, OutputStream out, KeepAlive keepAlive, List<String> notices)
      implements ReadListener {
    @Override
    public void notice(String text) {
      read.neverRefuse();
      notices.add(text);
    }

    @Override
    public void idle() throws IOException {
      if (read.mayBegin() && keepAlive.isDue()) {
        out.write('\n');
        out.flush();
      }
    }
  }
}
