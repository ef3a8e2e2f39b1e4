package io.logloom.master.why;

import static io.logloom.http.Parameter.text;

import io.logloom.client.api.Explanation;
import io.logloom.core.event.EventBatch;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.ErrorCode;
import io.logloom.http.Request;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.http.access.Roles;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.master.cluster.Platform;
import io.logloom.master.cluster.programs.RunHistory;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import io.logloom.search.LogReader;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.QueryCompiler;
import io.logloom.search.scan.EventSink;
import io.logloom.store.vault.ChainStore;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/** {@code GET /v3/why/ID}: gives a {@link FailureAnalyzer} the reports and events that it needs. */
public final class WhyRoutes {
  private final LogReader reader;
  private final ChainStore chains;
  private final Platform platform;
  private final RunHistory runs;
  private final Roles roles;
  private final InstantSource clock;

  public WhyRoutes(
      LogReader reader,
      ChainStore chains,
      Platform platform,
      RunHistory runs,
      Roles roles,
      InstantSource clock) {
    this.reader = reader;
    this.chains = chains;
    this.platform = platform;
    this.runs = runs;
    this.roles = roles;
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    router
        .tagged(ApiTags.WHY)
        .explained()
        .get("/v3/why/{id}", Rights.READER, Explanation.class, this::explain)
        .takesSlot()
        .about("why", "The state of an application, its first failure and the likely causes")
        .with(text("id").about("A YARN application, attempt, job or container id."));
  }

  private Explanation explain(Request request) throws IOException {
    Caller caller = request.caller();
    Target.Yarn subject = subjectOf(request.path("id"));
    FailureAnalyzer analyzer = new FailureAnalyzer(subject, chains.current().latest());
    Predicate<StreamId> readable = stream -> caller.may(Right.READ, stream);
    try {
      Optional<RunStatus> run = runs.runOf(subject.application());
      run.filter(ours -> readable.test(ours.stream())).ifPresent(analyzer::add);
      // A job that Logloom did not launch is in its user's namespace.
      Optional<ApplicationReport> report = platform.report(subject.application());
      if (report.isPresent()
          && (run.isPresent()
              ? readable.test(run.get().stream())
              : roles.mayOnJobsOf(caller, Right.READ, report.get().getUser()))) {
        analyzer.add(report.get());
      }
    } catch (IOException e) {
      analyzer.notice("YARN's own report is missing. " + e.getMessage());
    }
    read(
        Selection.of(new Target.Yarn(subject.application(), null)).within(readable),
        analyzer,
        analyzer::addOwnEvent);
    read(
        Selection.of(Target.ALL)
            .within(readable)
            .matching(QueryCompiler.parse(analyzer.number(), clock.instant())),
        analyzer,
        analyzer::addMention);
    if (!analyzer.isKnown()) {
      throw new ApiException(
          analyzer.notices().isEmpty() ? ErrorCode.NOT_FOUND : ErrorCode.UNAVAILABLE,
          "Neither YARN nor the stored logs know %s. %s"
              .formatted(subject.application(), String.join(". ", analyzer.notices()))
              .strip());
    }
    if (!readable.test(StreamId.systemService("nodemanager"))) {
      analyzer.note("The NodeManagers' lines are left out, since they need the right read:system");
    }
    return analyzer.explain();
  }

  private static Target.Yarn subjectOf(String id) {
    Optional<YarnId> parsed = YarnId.parse(id.strip()).filter(YarnId::isInRange);
    if (parsed.isPresent()) {
      return Target.Yarn.of(parsed.get());
    }
    throw new IllegalArgumentException(
        "Expected the id of a YARN application, job or container, such as"
            + " application_1542189090588_0012; got '%s'".formatted(id));
  }

  private void read(
      Selection selection, FailureAnalyzer analyzer, ObjIntConsumer<EventBatch> events)
      throws IOException {
    reader.read(selection, Order.OLDEST_FIRST, EventSink.of(events, analyzer::notice));
  }
}
