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
import io.logloom.http.access.JobPlacement;
import io.logloom.http.access.Roles;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.master.cluster.YarnApplications;
import io.logloom.master.cluster.programs.RunHistory;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.master.jobs.Harvest;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.JobReport;
import io.logloom.master.jobs.JobResolver.Resolved;
import io.logloom.master.jobs.Jobs;
import io.logloom.master.jobs.LastGoodRun;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.QueryCompiler;
import io.logloom.search.scan.EventSink;
import io.logloom.store.vault.ChainStore;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.jspecify.annotations.Nullable;

/** {@code GET /v3/why/ID}: gives a {@link FailureAnalyzer} the reports and events that it needs. */
public final class WhyRoutes {
  /** Allows for the clean-up after the end, and for a daemon's log read in the wrong zone. */
  private static final long MENTION_MARGIN_MILLIS = Duration.ofHours(15).toMillis();

  private final LogReader reader;
  private final ChainStore chains;
  private final YarnApplications yarn;
  private final Jobs jobs;
  private final RunHistory runs;
  private final Roles roles;
  private final InstantSource clock;

  public WhyRoutes(
      LogReader reader,
      ChainStore chains,
      YarnApplications yarn,
      Jobs jobs,
      RunHistory runs,
      Roles roles,
      InstantSource clock) {
    this.reader = reader;
    this.chains = chains;
    this.yarn = yarn;
    this.jobs = jobs;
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
        .with(
            text("id")
                .about("A YARN application, attempt, job or container id, a job's name, or last."));
  }

  private Explanation explain(Request request) throws IOException {
    Caller caller = request.caller();
    Resolved found = jobs.resolver().resolveId(request.path("id"), caller);
    Target.Yarn subject = Target.Yarn.of(found.id());
    FailureAnalyzer analyzer = new FailureAnalyzer(subject, chains.current().latest());
    Predicate<StreamId> readable = stream -> caller.may(Right.READ, stream);
    found.notes().forEach(analyzer::note);
    JobEntry job = addEntry(subject.application(), caller, analyzer);
    addReports(subject.application(), job, caller, analyzer);
    Predicate<StreamId> trusted = jobs.events().streamsOf(subject.application(), caller);
    read(
        Selection.of(new Target.Yarn(subject.application(), null)).within(readable),
        trusted,
        analyzer,
        analyzer::addOwnEvent);
    read(
        around(job)
            .within(readable)
            .matching(QueryCompiler.parse(analyzer.number(), clock.instant())),
        trusted,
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

  /** Where others may have mentioned a job: everywhere, unless YARN has told its times. */
  private static Selection around(@Nullable JobEntry job) {
    if (job == null) {
      return Selection.of(Target.ALL);
    }
    long until = isSettled(job) ? job.finished() + MENTION_MARGIN_MILLIS : Long.MAX_VALUE;
    return new Selection(Target.ALL, Level.TRACE, job.started() - MENTION_MARGIN_MILLIS, until);
  }

  private static boolean isSettled(@Nullable JobEntry job) {
    return job != null && job.report().source() == JobReport.Source.FINAL;
  }

  /** The runs and YARN are asked only for what the catalog does not know. */
  private void addReports(
      String id, @Nullable JobEntry job, Caller caller, FailureAnalyzer analyzer) {
    try {
      boolean mayBeRun = job == null || job.placement().basis() == JobPlacement.Basis.RUN;
      Optional<RunStatus> run = mayBeRun ? runs.runOf(id) : Optional.empty();
      Optional<RunStatus> readable = run.filter(ours -> caller.may(Right.READ, ours.stream()));
      readable.ifPresent(analyzer::add);
      Optional<ApplicationReport> report = isSettled(job) ? Optional.empty() : yarn.find(id);
      // A job that Logloom did not launch is in its user's namespace, unless it chose another.
      if (report.isPresent()
          && (analyzer.hasReportOf(report.get().getUser())
              || readable.isPresent()
              || (run.isEmpty()
                  && roles.mayOnJobsOf(caller, Right.READ, report.get().getUser())))) {
        analyzer.add(YarnReport.of(report.get()));
      }
    } catch (IOException e) {
      analyzer.notice("YARN's own report is missing. " + e.getMessage());
    }
  }

  /** Returns the catalog's entry, if YARN reported it and all of it could be read. */
  private @Nullable JobEntry addEntry(String id, Caller caller, FailureAnalyzer analyzer) {
    try {
      JobEntry job = jobs.resolver().withId(id, caller).orElse(null);
      if (job != null) {
        analyzer.addNamespace(job.namespace());
        LastGoodRun.before(job, jobs.resolver(), caller)
            .map(JobEntry::id)
            .ifPresent(analyzer::setLastGoodRun);
        if (job.hasEnded() && jobs.catalog().harvestState(job) == Harvest.State.AWAITED) {
          analyzer.note("Its aggregated logs are still to be harvested; ask again in a moment");
        }
        analyzer.add(YarnReport.of(job, jobs.recorder().diagnostics(job).text()));
      }
      return job != null && job.fromYarn() ? job : null;
    } catch (IOException e) {
      analyzer.notice("What the job catalog has is missing. " + e.getMessage());
      return null;
    }
  }

  private void read(
      Selection selection,
      Predicate<StreamId> trusted,
      FailureAnalyzer analyzer,
      ObjIntConsumer<EventBatch> events)
      throws IOException {
    // Not a part of the selection, which would ask about every stream in the store.
    ObjIntConsumer<EventBatch> ofTrusted =
        (batch, row) -> {
          if (trusted.test(batch.originOf(row).stream())) {
            events.accept(batch, row);
          }
        };
    reader.read(selection, Order.OLDEST_FIRST, EventSink.of(ofTrusted, analyzer::notice));
  }
}
