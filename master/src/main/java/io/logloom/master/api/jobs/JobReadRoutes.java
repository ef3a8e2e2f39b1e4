package io.logloom.master.api.jobs;

import static io.logloom.http.Parameter.text;

import io.logloom.client.api.JobDiff;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.api.Rights;
import io.logloom.master.api.logs.ContainerSelection;
import io.logloom.master.jobs.ApplicationMasters;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.JobResolver;
import io.logloom.master.jobs.JobResolver.Resolved;
import io.logloom.master.jobs.Jobs;
import io.logloom.master.jobs.LastGoodRun;
import io.logloom.master.jobs.LogCompleteness;
import io.logloom.record.YarnId;
import io.logloom.search.LogReader;
import io.logloom.search.jobs.JobComparison;
import io.logloom.search.jobs.JobComparison.Report;
import io.logloom.search.jobs.JobExport;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.scan.ReadMemory;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The routes that read all of a job's logs: its export, and its diff against another run. */
public final class JobReadRoutes {
  private static final String ZIP = "application/zip";

  private final Jobs jobs;
  private final LogReader reader;
  private final ReadMemory memory;
  private final InstantSource clock;

  public JobReadRoutes(Jobs jobs, LogReader reader, ReadMemory memory, InstantSource clock) {
    this.jobs = jobs;
    this.reader = reader;
    this.memory = memory;
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.JOBS).explained();
    api.get("/v3/jobs/{job}/export", Rights.READER, this::export)
        .takesSlot()
        .about("exportJob", "A job's logs, as a zip of HOST/CONTAINER/FILE")
        .with(Parameters.CONTAINERS, Parameters.JOB)
        .answers(
            Payload.of(ZIP, String.class)
                .about("If something is missing, its last file is INCOMPLETE.txt, and says what."));
    api.get("/v3/jobs/{job}/diff", Rights.READER, JobDiff.class, this::diff)
        .takesSlot()
        .about("diffJob", "How a run of a job differs from another")
        .with(
            Parameters.JOB,
            text("other").about("By default, the last earlier run that succeeded."));
  }

  private Response export(Request request) throws IOException {
    Resolved found = jobs.resolver().resolve(request.path("job"), request.caller());
    Selection events =
        Selection.of(readable(Target.Yarn.of(found.id()), request.caller()))
            .matching(
                ContainerSelection.of(
                    request, () -> ApplicationMasters.of(found.job(), jobs.recorder())));
    JobExport export = new JobExport(reader, memory, events);
    List<String> missing = Stream.concat(missing(found), export.notices().stream()).toList();
    if (export.isEmpty()) {
      String text = "No logs of %s are stored, or none that match".formatted(found.id());
      throw missing.isEmpty()
          ? ApiException.notFound(text)
          : ApiException.unavailable(text + ". " + String.join(". ", missing));
    }
    List<String> hints = new ArrayList<>(found.notes());
    if (found.job() != null && !found.job().hasEnded()) {
      hints.add(found.application() + " is still running; these are its logs so far");
    }
    return Response.stream(ZIP, out -> export.writeZip(out, missing))
        .withHeader("Content-Disposition", "attachment; filename=\"" + found.id() + ".zip\"")
        .withSentences("Logloom-Hint", hints);
  }

  private JobDiff diff(Request request) throws IOException {
    Caller caller = request.caller();
    Resolved job = jobs.resolver().resolve(request.path("job"), caller);
    Optional<String> named = request.optional("other");
    Resolved other =
        named.isPresent() ? jobs.resolver().resolve(named.get(), caller) : lastGoodRun(job, caller);
    if (other.application().equals(job.application())) {
      throw ApiException.badRequest("Both runs are " + job.application() + "; name another");
    }
    JobDiff diff =
        JobComparison.of(
            reader,
            runOf(job, caller),
            runOf(other, caller),
            Stream.concat(missing(job), missing(other)).toList(),
            Stream.of(job, other).flatMap(each -> each.notes().stream()).toList());
    for (JobDiff.ComparedRun run : List.of(diff.job(), diff.other())) {
      if (run.user() == null && run.events() == 0 && diff.notices().isEmpty()) {
        throw JobResolver.unknown(run.id());
      }
    }
    return diff;
  }

  private Resolved lastGoodRun(Resolved found, Caller caller) throws IOException {
    JobEntry job = found.job();
    if (job == null || !job.fromYarn()) {
      throw ApiException.badRequest(
          "The name of %s is not known, so neither are its earlier runs; name the run to compare with"
              .formatted(found.application()));
    }
    JobEntry good =
        LastGoodRun.before(job, jobs.resolver(), caller)
            .orElseThrow(
                () ->
                    ApiException.badRequest(
                        "No earlier run of '%s' by %s has succeeded; name the run to compare with"
                            .formatted(job.name(), job.user())));
    return new Resolved(YarnId.parse(good.id()).orElseThrow(), good, null);
  }

  private JobComparison.Run runOf(Resolved found, Caller caller) throws IOException {
    JobEntry job = found.job();
    // The times of a job that only files name are those of its import.
    Report report =
        job == null || !job.fromYarn()
            ? null
            : new Report(
                job.name(),
                job.user(),
                job.report().queue(),
                job.state().name(),
                job.started(),
                job.hasEnded() ? job.finished() : clock.millis());
    return new JobComparison.Run(
        found.application(),
        readable(new Target.Yarn(found.application(), null), caller),
        ApplicationMasters.of(job, jobs.recorder()),
        report);
  }

  private Stream<String> missing(Resolved found) {
    return Stream.ofNullable(found.job())
        .flatMap(job -> LogCompleteness.of(job, jobs.catalog()).notice().stream());
  }

  private Target readable(Target.Yarn job, Caller caller) {
    return new Target.Within(
        jobs.events().of(job, caller), stream -> caller.may(Right.READ, stream));
  }
}
