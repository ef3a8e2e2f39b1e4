package io.logloom.master.cdap.logs;

import static io.logloom.http.Router.explained;

import ch.qos.logback.classic.PatternLayout;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.core.settings.MasterSettings;
import io.logloom.core.settings.Settings;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Router;
import io.logloom.master.cdap.ProgramPath;
import io.logloom.master.cluster.programs.Programs;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.output.EventSink;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import io.logloom.search.query.TimeBounds;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** {@code logs}, {@code logs/next} and {@code logs/prev}, of programs, runs and services. */
public final class LogRoutes {
  private static final int DEFAULT_PAGE = 50;
  private static final Duration DEFAULT_REACH = Duration.ofHours(1);

  private final LogReader reader;
  private final Programs programs;
  private final PatternLayout layout;

  /** Whose log a request is about. */
  private interface Subject {
    Target of(Request request) throws IOException;
  }

  private record OneRun(StreamId stream, String run) implements Target {
    @Override
    public boolean contains(Origin origin) {
      return run.equals(origin.run()) && stream.equals(origin.stream());
    }

    @Override
    public MatchCount shareOf(StreamSummary summary) {
      return MatchCount.of(stream.equals(summary.stream()) && summary.runs().contains(run), false);
    }
  }

  public LogRoutes(Settings settings, LogReader reader, Programs programs) throws IOException {
    this.reader = reader;
    this.programs = programs;
    this.layout = EntryWriter.layoutOf(settings.get(MasterSettings.LOG_PATTERN));
  }

  public void addRoutes(Router router) {
    add(router, ProgramPath.PROGRAM, request -> only(ProgramPath.of(request).stream()));
    add(router, ProgramPath.RUN, this::run);
    add(
        router,
        ProgramPath.SERVICE,
        request -> only(StreamId.systemService(request.path("service"))));
  }

  private void add(Router router, String path, Subject subject) {
    router.get(path + "/logs", explained(request -> logs(request, subject.of(request))));
    router.get(path + "/logs/next", explained(request -> page(request, subject.of(request), true)));
    router.get(
        path + "/logs/prev", explained(request -> page(request, subject.of(request), false)));
  }

  private static Target only(StreamId stream) {
    return new Target.Streams(stream::equals);
  }

  /** A run that something else launched is known by its events. */
  private Target run(Request request) throws IOException {
    ProgramPath program = ProgramPath.of(request);
    OneRun run = new OneRun(program.stream(), request.path("run"));
    if (!programs.hasLaunched(run.stream(), run.run())) {
      Probe probe = new Probe();
      reader.read(Selection.of(run), Order.NEWEST_FIRST, probe);
      if (!probe.mayExist) {
        throw program.noRun(run.run());
      }
    }
    return run;
  }

  private Response logs(Request request, Target target) {
    long now = System.currentTimeMillis();
    boolean isRun = target instanceof OneRun;
    long start =
        millis(request, "start").orElse(isRun ? Long.MIN_VALUE : now - DEFAULT_REACH.toMillis());
    long stop = millis(request, "stop").orElse(isRun ? Long.MAX_VALUE : now + 1);
    if (stop <= start) {
      throw new IllegalArgumentException(
          "'stop' (%d) must be after 'start' (%d), which is an hour ago unless it is given"
              .formatted(stop / 1_000, start / 1_000));
    }
    Selection selection =
        new Selection(target, Level.TRACE, start, stop, filter(request)).asOf(now);
    EntryWriter entries = EntryWriter.of(request, layout);
    return Response.stream(
        entries.isJson() ? Response.JSON : Response.TEXT,
        out -> {
          WholeLog log = new WholeLog(entries, out);
          reader.read(selection, Order.OLDEST_FIRST, log);
          log.finish();
        });
  }

  private Response page(Request request, Target target, boolean forward) throws IOException {
    Page page =
        new Page(
            EntryWriter.of(request, layout),
            request.integer("max", DEFAULT_PAGE, 1, Integer.MAX_VALUE));
    Condition filter = filter(request);
    // Clients send an empty offset for their first page.
    Optional<Offset> from =
        request.optional("fromOffset").filter(text -> !text.isEmpty()).map(Offset::parse);
    Selection selection =
        from.map(
                offset ->
                    forward
                        ? after(offset.last(), target, filter)
                        : before(offset.first(), target, filter))
            .orElse(Selection.of(target).matching(filter));
    Order order = forward && from.isPresent() ? Order.OLDEST_FIRST : Order.NEWEST_FIRST;
    reader.read(selection, order, page);
    return page.response(order);
  }

  private static Selection after(EventId id, Target target, Condition filter) {
    Condition later =
        Condition.of(
            Part.ID,
            summary -> MatchCount.of(true, TimeBounds.of(summary).first() > id.time()),
            batch -> row -> batch.eventId(row).compareTo(id) > 0);
    return new Selection(
        target, Level.TRACE, id.time(), Long.MAX_VALUE, Condition.allOf(List.of(later, filter)));
  }

  private static Selection before(EventId id, Target target, Condition filter) {
    return new Selection(
        target,
        Level.TRACE,
        Long.MIN_VALUE,
        id.time() + 1,
        Condition.allOf(List.of(Condition.before(id), filter)));
  }

  private static Condition filter(Request request) {
    return request
        .optional("filter", text -> FilterParser.parse(text, LogRoutes::mdcEntry))
        .orElse(Condition.ALWAYS);
  }

  private static Condition mdcEntry(String key, String value) {
    return Condition.of(
        Part.ALL,
        summary -> MatchCount.SOME,
        batch ->
            row -> value.equals(EntryWriter.asLogback(batch, row).getMDCPropertyMap().get(key)));
  }

  /** As in CDAP, a negative time is none. */
  private static Optional<Long> millis(Request request, String name) {
    return request
        .optional(name, LogRoutes::seconds)
        .filter(seconds -> seconds >= 0)
        .map(seconds -> LongMath.saturatedMultiply(seconds, 1_000));
  }

  private static long seconds(String text) {
    Long seconds = Longs.tryParse(text);
    if (seconds == null) {
      throw new IllegalArgumentException("expected epoch seconds, got '" + text + "'");
    }
    return seconds;
  }

  /** Looks for one event. Where some are out of reach, it cannot be said that there is none. */
  private static final class Probe implements EventSink {
    boolean mayExist;

    @Override
    public boolean event(EventBatch batch, int row) {
      mayExist = true;
      return false;
    }

    @Override
    public void notice(String text) {
      mayExist = true;
    }
  }
}
