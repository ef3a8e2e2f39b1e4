package io.logloom.master.why;

import io.logloom.core.event.EventBatch;
import io.logloom.master.Platform;
import io.logloom.master.programs.Programs;
import io.logloom.runnables.http.ApiException;
import io.logloom.runnables.http.ErrorCode;
import io.logloom.runnables.http.Response;
import io.logloom.runnables.http.Router;
import io.logloom.search.EventSink;
import io.logloom.search.LogReader;
import io.logloom.search.Order;
import io.logloom.search.Selection;
import io.logloom.search.Target;
import io.logloom.search.query.Queries;
import java.io.IOException;
import java.time.Instant;
import java.util.function.ObjIntConsumer;

/** Calls the witnesses for {@code GET /v3/why/ID}. */
public final class WhyRoutes {
  private final LogReader reader;
  private final Platform platform;
  private final Programs programs;

  public WhyRoutes(LogReader reader, Platform platform, Programs programs) {
    this.reader = reader;
    this.platform = platform;
    this.programs = programs;
  }

  public void addRoutes(Router router) {
    router.get(
        "/v3/why/{id}", Router.explained(request -> Response.json(explain(request.path("id")))));
  }

  private Explanation explain(String id) throws IOException {
    Target.Yarn subject = subjectOf(id);
    Inquiry inquiry = new Inquiry(subject);
    try {
      programs.runOf(subject.application()).ifPresent(inquiry::hear);
      platform.report(subject.application()).ifPresent(inquiry::hear);
    } catch (IOException e) {
      inquiry.notice("YARN's own report is missing. " + e.getMessage());
    }
    read(Selection.of(new Target.Yarn(subject.application(), null)), inquiry, inquiry::hearOwn);
    read(
        Selection.of(Target.ALL).matching(Queries.parse(inquiry.number(), Instant.now())),
        inquiry,
        inquiry::hearMention);
    if (!inquiry.isKnown()) {
      throw new ApiException(
          inquiry.notices().isEmpty() ? ErrorCode.NOT_FOUND : ErrorCode.UNAVAILABLE,
          "Neither YARN nor the stored logs know %s. %s"
              .formatted(subject.application(), String.join(". ", inquiry.notices()))
              .strip());
    }
    return inquiry.explain();
  }

  private static Target.Yarn subjectOf(String id) {
    String stripped = id.strip();
    if (stripped.matches("[a-z]+(_e\\d{1,9})?_\\d{1,18}(_\\d{1,9}){1,3}")
        && Target.parse(stripped) instanceof Target.Yarn yarn) {
      return yarn;
    }
    throw new IllegalArgumentException(
        "Expected the id of a YARN application, job or container, such as"
            + " application_1542189090588_0012; got '%s'".formatted(id));
  }

  private void read(Selection selection, Inquiry inquiry, ObjIntConsumer<EventBatch> events)
      throws IOException {
    reader.read(
        selection,
        Order.OLDEST_FIRST,
        new EventSink() {
          @Override
          public boolean event(EventBatch batch, int row) {
            events.accept(batch, row);
            return true;
          }

          @Override
          public void notice(String text) {
            inquiry.notice(text);
          }
        });
  }
}
