package io.logloom.master.logs;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.record.Level;
import io.logloom.runnables.http.ApiException;
import io.logloom.runnables.http.ErrorCode;
import io.logloom.runnables.http.Request;
import io.logloom.runnables.http.Response;
import io.logloom.runnables.http.Router;
import io.logloom.search.EventSink;
import io.logloom.search.JsonLines;
import io.logloom.search.LogReader;
import io.logloom.search.Order;
import io.logloom.search.Selection;
import io.logloom.search.Target;
import io.logloom.search.query.Condition;
import io.logloom.search.query.Queries;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** A target's events oldest first, and a query's newest first, as JSON lines. */
final class ReadRoutes {
  private static final int DEFAULT_HITS = 100;

  private final LogReader reader;

  ReadRoutes(LogReader reader) {
    this.reader = reader;
  }

  void addRoutes(Router router) {
    router.get("/v3/logs", this::logs);
    router.get("/v3/search", this::search);
    router.get("/v3/search/count", this::count);
  }

  private Response logs(Request request) {
    Selection selection = selectionOf(request, request.required("target", Target::parse));
    int limit = request.integer("limit", 0, 0, Integer.MAX_VALUE);
    OptionalLong tail =
        request.optional("tail").isEmpty()
            ? OptionalLong.empty()
            : OptionalLong.of(request.integer("tail", 0, 0, Integer.MAX_VALUE));
    boolean follow = request.flag("follow");
    if (follow && selection.until() != Long.MAX_VALUE) {
      throw new ApiException(ErrorCode.BAD_REQUEST, "Following has no end; leave out 'until'");
    }
    return Response.stream(
        Response.JSON_LINES,
        out -> {
          JsonLines lines = new JsonLines(out, limit);
          reader.readLog(selection, tail, follow, lines);
          lines.flush();
        });
  }

  private Response search(Request request) {
    Selection selection = searchOf(request);
    int limit = request.integer("limit", DEFAULT_HITS, 0, Integer.MAX_VALUE);
    return Response.stream(
        Response.JSON_LINES,
        out -> {
          JsonLines lines = new JsonLines(out, limit);
          reader.read(selection, Order.NEWEST_FIRST, lines);
          lines.flush();
        });
  }

  private Response count(Request request) throws IOException {
    Counter counter = new Counter();
    reader.read(searchOf(request), Order.NEWEST_FIRST, counter);
    return Response.json(Map.of("count", counter.count, "notices", counter.notices));
  }

  private static Selection searchOf(Request request) {
    Condition query = request.required("q", text -> Queries.parse(text, Instant.now()));
    Condition rest =
        request.optional("after", EventId::parse).map(Condition::before).orElse(Condition.ALWAYS);
    return selectionOf(request, request.optional("target", Target::parse).orElse(Target.ALL))
        .matching(Condition.allOf(List.of(rest, query)));
  }

  private static Selection selectionOf(Request request, Target target) {
    Instant now = Instant.now();
    Selection selection =
        new Selection(
            target,
            request.optional("level", Queries::level).orElse(Level.TRACE),
            request
                .optional("since", text -> Times.parse(text, now, Long.MIN_VALUE))
                .orElse(Long.MIN_VALUE),
            request
                .optional("until", text -> Times.parse(text, now, Long.MAX_VALUE))
                .orElse(Long.MAX_VALUE));
    if (selection.since() >= selection.until()) {
      throw new ApiException(
          ErrorCode.BAD_REQUEST,
          "'since' (%s) must be before 'until' (%s)"
              .formatted(
                  Instant.ofEpochMilli(selection.since()),
                  Instant.ofEpochMilli(selection.until())));
    }
    return selection;
  }

  private static final class Counter implements EventSink {
    final List<String> notices = new ArrayList<>();
    long count;

    @Override
    public boolean event(EventBatch batch, int row) {
      count++;
      return true;
    }

    @Override
    public void notice(String text) {
      notices.add(text);
    }
  }
}
