package io.logloom.master.logs;

import io.logloom.master.http.ApiException;
import io.logloom.master.http.ErrorCode;
import io.logloom.master.http.Request;
import io.logloom.master.http.Response;
import io.logloom.master.http.Router;
import io.logloom.record.Level;
import io.logloom.search.JsonLines;
import io.logloom.search.LogReader;
import io.logloom.search.Selection;
import io.logloom.search.Target;
import java.time.Instant;
import java.util.Arrays;
import java.util.OptionalLong;

/** {@code GET /v3/logs}: a target's events, oldest first, as JSON lines. */
final class ReadRoutes {
  private final LogReader reader;

  ReadRoutes(LogReader reader) {
    this.reader = reader;
  }

  void addRoutes(Router router) {
    router.get("/v3/logs", this::logs);
  }

  private Response logs(Request request) {
    Selection selection = selectionOf(request);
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

  private static Selection selectionOf(Request request) {
    Instant now = Instant.now();
    Selection selection =
        new Selection(
            request.required("target", Target::parse),
            request.optional("level", ReadRoutes::level).orElse(Level.TRACE),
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

  private static Level level(String text) {
    String name = text.equalsIgnoreCase("warning") ? "warn" : text;
    return Arrays.stream(Level.values())
        .filter(level -> level.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "expected one of %s, got '%s'"
                        .formatted(Arrays.toString(Level.values()), text)));
  }
}
