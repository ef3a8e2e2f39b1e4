package io.logloom.master.cdap.logs;

import static io.logloom.http.Parameter.choice;
import static io.logloom.http.Parameter.flag;
import static io.logloom.http.Parameter.int64;
import static io.logloom.http.Parameter.integer;
import static io.logloom.http.Parameter.repeated;
import static io.logloom.http.Parameter.text;

import ch.qos.logback.classic.PatternLayout;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.core.settings.MasterSettings;
import io.logloom.core.settings.Settings;
import io.logloom.http.AccessRule;
import io.logloom.http.Parameter;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.cdap.ProgramPath;
import io.logloom.master.cluster.programs.RunHistory;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import io.logloom.search.query.TimeBounds;
import io.logloom.search.scan.EventSink;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** {@code logs}, {@code logs/next} and {@code logs/prev}, of programs, runs and services. */
public final class LogRoutes {
  private static final int DEFAULT_PAGE = 50;
  private static final Duration DEFAULT_REACH = Duration.ofHours(1);
  private static final List<Parameter> RANGE =
      List.of(
          int64("start").about("Epoch seconds. The default is an hour ago, or a run's beginning."),
          int64("stop").about("Epoch seconds, excluded. The default is now, or a run's end."));
  private static final List<Parameter> PAGING =
      List.of(
          integer("max").orElse(50),
          text("fromOffset")
              .about("An offset of an earlier answer, excluded. Without one, the newest page."));
  private static final List<Parameter> OUTPUT =
      List.of(
          choice("format", "text", "json").orElse("text").example("json"),
          flag("escape").orElse(true).about("Escapes the text format for HTML."),
          text("filter").about("key=value terms joined by AND or OR, such as loglevel=WARN."),
          repeated("suppress").about("Members to leave out of the JSON format."));
  private static final Payload PAGE =
      Payload.json(EntryWriter.TextEntry[].class, EntryWriter.JsonEntry[].class)
          .about("Oldest first. The header Logloom-Notice says what is missing, if anything is.");
  private static final Payload LOG =
      PAGE.or("text/plain", String.class)
          .about("Oldest first. A last WARN event says what is missing, if anything is.");

  private final LogReader reader;
  private final RunHistory runs;
  private final PatternLayout layout;
  private final InstantSource clock;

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
    public MatchCount matchCount(StreamSummary summary) {
      return MatchCount.of(stream.equals(summary.stream()) && summary.mayHaveRun(run), false);
    }
  }

  public LogRoutes(Settings settings, LogReader reader, RunHistory runs, InstantSource clock)
      throws IOException {
    this.reader = reader;
    this.runs = runs;
    this.layout = EntryWriter.layoutOf(settings.get(MasterSettings.LOG_PATTERN));
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.CDAP_LOGS).explained();
    AccessRule reader = ProgramPath.onProgram(Right.READ);
    Subject program = request -> only(ProgramPath.of(request).stream());
    Subject service = request -> only(StreamId.systemService(request.path("service")));
    add(api, "Program", ProgramPath.PROGRAM, ProgramPath.PARAMETERS, reader, program);
    add(api, "Run", ProgramPath.RUN, ProgramPath.PARAMETERS, reader, this::run);
    AccessRule serviceReader = ProgramPath.onService(Right.READ);
    add(api, "Service", ProgramPath.SERVICE, List.of(Parameters.SERVICE), serviceReader, service);
  }

  private void add(
      Router api,
      String kind,
      String path,
      List<Parameter> inPath,
      AccessRule rule,
      Subject subject) {
    String events = "A " + kind.toLowerCase(Locale.ROOT) + "'s events ";
    List.of(
            api.get(path + "/logs", rule, request -> logs(request, subject))
                .about("get" + kind + "Logs", events + "in a range of time")
                .with(RANGE)
                .answers(LOG),
            api.get(path + "/logs/next", rule, request -> page(request, subject, true))
                .about("getNext" + kind + "Logs", events + "after an offset")
                .with(PAGING)
                .answers(PAGE),
            api.get(path + "/logs/prev", rule, request -> page(request, subject, false))
                .about("getPrevious" + kind + "Logs", events + "before an offset")
                .with(PAGING)
                .answers(PAGE))
        .forEach(route -> route.takesSlot().with(inPath).with(OUTPUT));
  }

  private static Target only(StreamId stream) {
    return new Target.Streams(stream::equals);
  }

  /** A run that something else launched is known by its events. */
  private Target run(Request request) throws IOException {
    ProgramPath program = ProgramPath.of(request);
    OneRun run = new OneRun(program.stream(), request.path("run"));
    if (runs.status(run.stream(), run.run()).isEmpty()) {
      Probe probe = new Probe();
      reader.read(Selection.of(run), Order.NEWEST_FIRST, probe);
      if (!probe.mayExist) {
        throw program.noRun(run.run());
      }
    }
    return run;
  }

  private Response logs(Request request, Subject subject) throws IOException {
    Target target = subject.of(request);
    long now = clock.millis();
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

  private Response page(Request request, Subject subject, boolean forward) throws IOException {
    Target target = subject.of(request);
    Page page =
        new Page(
            EntryWriter.of(request, layout),
            request.integer("max", DEFAULT_PAGE, 1, Integer.MAX_VALUE));
    Condition filter = filter(request);
    // Clients send an empty offset for their first page.
    Optional<Offset> from =
        request.optional("fromOffset").filter(text -> !text.isEmpty()).map(Offset::parse);
    Selection selection = Selection.of(target).matching(filter);
    if (from.isPresent()) {
      selection =
          forward
              ? after(from.get().last(), target, filter)
              : before(from.get().first(), target, filter);
    }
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
    return request.optional("filter", FilterParser::parse).orElse(Condition.ALWAYS);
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

  /** Looks for one event. If the read is incomplete, one may exist. */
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
