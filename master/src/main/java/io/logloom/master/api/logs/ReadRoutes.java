package io.logloom.master.api.logs;

import static io.logloom.http.AccessRule.SIGNED_IN;
import static io.logloom.http.Parameter.flag;
import static io.logloom.http.Parameter.integer;
import static io.logloom.http.Parameter.text;

import io.logloom.client.api.Hint;
import io.logloom.client.api.ReadParameter;
import io.logloom.client.api.SearchApi.FieldList;
import io.logloom.client.api.SearchApi.Position;
import io.logloom.client.api.SearchApi.QueryExplanation;
import io.logloom.core.event.EventId;
import io.logloom.http.ApiException;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.api.Rights;
import io.logloom.search.EventContext;
import io.logloom.search.Follower;
import io.logloom.search.LogReader;
import io.logloom.search.output.EventWriter;
import io.logloom.search.output.JsonLines;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.QueryExplainer;
import io.logloom.search.tail.Round;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.commons.io.function.IOConsumer;

/** The routes that list events: of a target, of a query, and around one event. */
public final class ReadRoutes {
  private static final int DEFAULT_HITS = 100;
  private static final int DEFAULT_NEIGHBOURS = 20;
  private static final int MAX_NEIGHBOURS = 1_000;

  private final LogReader reader;
  private final ScopeLookup scopes;
  private final InstantSource clock;

  public ReadRoutes(LogReader reader, ScopeLookup scopes, InstantSource clock) {
    this.reader = reader;
    this.scopes = scopes;
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.READING);
    api.get("/v3/logs", Rights.READER, this::logs)
        .takesSlot()
        .about("readLogs", "A target's events, oldest first")
        .with(Parameters.EVENT_OUTPUT, Parameters.TARGET.required().example("system"))
        .with(Parameters.QUERY, Parameters.LEVEL, Parameters.SINCE, Parameters.UNTIL)
        .with(Parameters.CONTAINERS)
        .with(integer(ReadParameter.TAIL).about("Begins this many events before the end."))
        .with(integer(ReadParameter.LIMIT).orElse(0).about("0 is no limit."))
        .with(flag(ReadParameter.FOLLOW).about("Goes on with events as they arrive."))
        .with(flag(ReadParameter.TO_END).about("Follows a job only until its logs are complete."))
        .with(
            text(ReadParameter.POSITION)
                .about(
                    "With 'start', a follower is sent positions. With one of those, it goes on there."))
        .with(text(ReadParameter.AFTER).about("The last event that came after that position."))
        .with(Parameters.HINTS)
        .answers(Parameters.EVENTS);
    api.get("/v3/search", Rights.READER, this::search)
        .takesSlot()
        .about("search", "The events that match, newest first")
        .with(Parameters.SEARCH)
        .with(Parameters.EVENT_OUTPUT, Parameters.AFTER)
        .with(integer(ReadParameter.LIMIT).orElse(DEFAULT_HITS).about("0 is no limit."))
        .with(
            flag(ReadParameter.FOLLOW)
                .about("Gives only events that arrive from now on, without end."))
        .answers(Parameters.EVENTS);
    api.get("/v3/search/context", Rights.READER, this::context)
        .takesSlot()
        .about("readContext", "An event and its neighbours from the same source")
        .with(Parameters.EVENT_OUTPUT, text(ReadParameter.ID).required())
        .with(Parameters.TARGET, Parameters.QUERY, Parameters.TIMEOUT)
        .with(integer(ReadParameter.BEFORE).orElse(DEFAULT_NEIGHBOURS))
        .with(integer(ReadParameter.AFTER).orElse(DEFAULT_NEIGHBOURS))
        .answers(Parameters.EVENTS);
    api.get("/v3/search/explain", SIGNED_IN, QueryExplanation.class, this::explain)
        .about("explainQuery", "How a query is read")
        .with(Parameters.QUERY);
    api.get("/v3/search/fields", SIGNED_IN, FieldList.class, request -> StandardFields.list())
        .about("listFields", "The built-in fields");
  }

  private Response logs(Request request) {
    request.required(ReadParameter.TARGET);
    OptionalLong tail =
        request.optional(ReadParameter.TAIL).isEmpty()
            ? OptionalLong.empty()
            : OptionalLong.of(request.integer(ReadParameter.TAIL, 0, 0, Integer.MAX_VALUE));
    return log(request, tail);
  }

  private Response log(Request request, OptionalLong tail) {
    boolean follow = request.flag(ReadParameter.FOLLOW);
    Round reached =
        request
            .optional(
                ReadParameter.POSITION, text -> text.equals("start") ? null : Round.parse(text))
            .orElse(Round.none(clock.millis()));
    Instant began = Instant.ofEpochMilli(reached.began());
    CheckedRead read = new CheckedRead(new ReadParameters(request, scopes, began), reader, scopes);
    Selection selection = read.selection();
    if (follow && selection.until() != Long.MAX_VALUE) {
      throw ApiException.badRequest("Following has no end; leave out 'until'");
    } else if (!follow && request.optional(ReadParameter.POSITION).isPresent()) {
      throw ApiException.badRequest("Only a follower has a 'position'; add follow=true");
    }
    return answer(
        request,
        read,
        request.integer(ReadParameter.LIMIT, 0, 0, Integer.MAX_VALUE),
        lines -> {
          HintedLines sink = new HintedLines(read, lines, follow);
          Optional<JobProgress> job = progressOf(read.parameters(), sink, lines);
          if (follow) {
            EventId after = request.optional(ReadParameter.AFTER, EventId::parse).orElse(null);
            Follower follower =
                new FollowerLines(
                    sink,
                    positionsTo(lines, request, read.parameters()),
                    job.filter(any -> request.flag(ReadParameter.TO_END)).orElse(null));
            reader.follow(selection, tail, reached, after, follower);
          } else {
            reader.readLog(selection, tail, sink);
            if (job.isPresent()) {
              job.get().report(sink.events() > 0);
            }
          }
          sink.finish();
        });
  }

  private static IOConsumer<Round> positionsTo(
      EventWriter lines, Request request, ReadParameters parameters) {
    String target = parameters.targetText().orElse("");
    return request.optional(ReadParameter.POSITION).isPresent() && lines instanceof JsonLines json
        ? round -> json.position(new Position(round.toString(), target))
        : IOConsumer.noop();
  }

  /** Nothing unless the target is a job. */
  private Optional<JobProgress> progressOf(
      ReadParameters parameters, HintedLines sink, EventWriter lines) {
    IOConsumer<String> hints =
        parameters.wantsHints() ? text -> lines.hint(new Hint(text)) : IOConsumer.noop();
    return parameters
        .yarnId()
        .map(id -> new JobProgress(parameters::job, sink::notice, hints, clock));
  }

  private Response search(Request request) {
    if (request.flag(ReadParameter.FOLLOW)) {
      return log(request, OptionalLong.of(0));
    }
    ReadParameters parameters = new ReadParameters(request, scopes, clock.instant());
    CheckedRead read =
        new CheckedRead(parameters, reader, scopes.within(parameters.timeout(false)));
    int limit = request.integer(ReadParameter.LIMIT, DEFAULT_HITS, 0, Integer.MAX_VALUE);
    LogReader timed = reader.within(parameters.timeout(limit == 0));
    return answer(
        request,
        read,
        limit,
        lines -> {
          HintedLines sink = new HintedLines(read, lines, false);
          timed.read(read.selection(), Order.NEWEST_FIRST, sink);
          sink.finish();
          if (parameters.wantsHints()
              && request.optional(ReadParameter.LIMIT).isEmpty()
              && sink.events() == DEFAULT_HITS) {
            lines.hint(
                new Hint(
                    "These are the newest %d, and there may be more; a limit of 0 gives all"
                        .formatted(DEFAULT_HITS)));
          }
        });
  }

  /** Without hints in the body, a header has those that are known before the read. */
  private static Response answer(
      Request request, CheckedRead read, int limit, EventResponses.Reading reading) {
    Response events = EventResponses.of(request, read.selection().condition(), limit, reading);
    if (read.parameters().wantsHints()) {
      return events;
    }
    List<Hint> hints = new ArrayList<>(read.parameters().jobHints());
    hints.addAll(read.parameters().normalizer().hintsWithoutEvents());
    return events.withSentences("Logloom-Hint", hints.stream().map(Hint::hint).toList());
  }

  private Response context(Request request) {
    ReadParameters parameters = new ReadParameters(request, scopes, clock.instant());
    EventId id = request.required(ReadParameter.ID, EventId::parse);
    Target target = parameters.target();
    int before = request.integer(ReadParameter.BEFORE, DEFAULT_NEIGHBOURS, 0, MAX_NEIGHBOURS);
    int after = request.integer(ReadParameter.AFTER, DEFAULT_NEIGHBOURS, 0, MAX_NEIGHBOURS);
    LogReader timed = reader.within(parameters.timeout(false));
    return EventResponses.of(
        request,
        parameters.query(),
        0,
        sink -> {
          if (!new EventContext(timed, before, after, sink).read(target, id)) {
            throw ApiException.notFound("There is no event " + id + "; it may have expired");
          }
        });
  }

  private QueryExplanation explain(Request request) {
    ReadParameters parameters = new ReadParameters(request, scopes, clock.instant());
    parameters.query();
    return QueryExplainer.explain(parameters.queryText());
  }
}
