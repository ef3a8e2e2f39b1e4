package io.logloom.master.api.jobs;

import static io.logloom.http.Parameter.integer;
import static io.logloom.http.Parameter.text;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Ordering;
import io.logloom.client.api.JobsApi.Job;
import io.logloom.client.api.JobsApi.JobDetails;
import io.logloom.client.api.JobsApi.JobList;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.http.Caller;
import io.logloom.http.Request;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.api.Rights;
import io.logloom.master.jobs.JobDiagnostics;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.JobResolver;
import io.logloom.master.jobs.JobResolver.Resolved;
import io.logloom.master.jobs.Jobs;
import io.logloom.search.JobTotals;
import io.logloom.search.LogReader;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.store.parquet.Totals;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** The list of jobs, and one job with its attempts and containers. */
public final class JobRoutes {
  private static final int DEFAULT_JOBS = 100;
  private static final int MAX_JOBS = 25_000;
  private static final int MAX_FILES = 250_000;
  private static final Duration TIME_FOR_TOTALS = Duration.ofSeconds(20);
  private static final Duration TIME_FOR_CONTAINERS = Duration.ofMinutes(1);

  private final Jobs jobs;
  private final LogReader reader;
  private final InstantSource clock;

  public JobRoutes(Jobs jobs, LogReader reader, InstantSource clock) {
    this.jobs = jobs;
    this.reader = reader;
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.JOBS).explained();
    api.get("/v3/jobs", Rights.READER, JobList.class, this::list)
        .takesSlot()
        .about("listJobs", "The jobs that the caller may read, newest first")
        .with(JobFilter.PARAMETERS)
        .with(integer("limit").orElse(DEFAULT_JOBS).about("A page has at most 25,000, as with 0."))
        .with(text("after").about("The 'next' of the page before."));
    api.get("/v3/jobs/{job}", Rights.READER, JobDetails.class, this::show)
        .takesSlot()
        .about("getJob", "A job, with its attempts, containers and files")
        .with(Parameters.JOB, text("container").about("Lists only the container with this id."));
  }

  private JobList list(Request request) throws IOException {
    Caller caller = request.caller();
    Predicate<JobEntry> wanted = JobFilter.of(request, clock.instant());
    int limit = request.integer("limit", DEFAULT_JOBS, 0, Integer.MAX_VALUE);
    JobCursor after = request.optional("after", JobCursor::parse).orElse(null);
    List<JobEntry> all =
        jobs.resolver().jobs(caller, after == null ? wanted : wanted.and(after::precedes));
    List<JobEntry> page =
        Ordering.from(JobEntry.NEWEST_FIRST)
            .leastOf(all, limit == 0 ? MAX_JOBS : Math.min(limit, MAX_JOBS));
    boolean isLast = page.size() == all.size();
    Set<String> notices = new LinkedHashSet<>(jobs.catalog().notices());
    jobs.poller().notice().ifPresent(notices::add);
    jobs.catalog().overflow().filter(any -> isLast).ifPresent(notices::add);
    List<Job> described = describe(page, caller, notices);
    String next = isLast ? null : JobCursor.at(page.get(page.size() - 1)).toString();
    return new JobList(described, next, List.copyOf(notices));
  }

  private JobDetails show(Request request) throws IOException {
    Caller caller = request.caller();
    Resolved found = jobs.resolver().resolve(request.path("job"), caller);
    JobEntry job = found.job() != null ? found.job() : justSubmitted(found.application(), caller);
    Set<String> notices = new LinkedHashSet<>();
    JobDiagnostics diagnostics = JobDiagnostics.NONE;
    try {
      diagnostics = jobs.recorder().diagnostics(job);
    } catch (IOException e) {
      notices.add("The job's diagnostics and attempts are missing. " + e.getMessage());
    }
    ContainerCounts counts = new ContainerCounts(MAX_FILES);
    Target target =
        jobs.events()
            .of(new Target.Yarn(job.id(), request.optional("container").orElse(null)), caller);
    try {
      reader
          .within(TIME_FOR_CONTAINERS)
          .scan(
              Selection.of(target).within(stream -> caller.may(Right.READ, stream)),
              counts,
              notices::add);
    } catch (IOException e) {
      notices.add("The job's containers are missing. " + e.getMessage());
    }
    counts.notice().ifPresent(notices::add);
    Job described = describe(List.of(job), caller, notices).get(0);
    return new JobDetails(
        described,
        diagnostics.text(),
        diagnostics.attempts(),
        job.harvest() == null ? null : job.harvest().problem(),
        counts.containers(diagnostics.attempts()),
        List.copyOf(notices),
        found.notes());
  }

  /** The leader may not have polled since. */
  private JobEntry justSubmitted(String id, Caller caller) throws IOException {
    try {
      jobs.recorder().lookUp(id);
    } catch (IOException e) {
      // Any other answer would tell this job from one that the caller may not read.
      throw JobResolver.unknown(id);
    }
    return jobs.resolver().withId(id, caller).orElseThrow(() -> JobResolver.unknown(id));
  }

  private List<Job> describe(List<JobEntry> page, Caller caller, Set<String> notices) {
    JobTotals.Page totals = totalsOf(page, caller);
    notices.addAll(totals.notices());
    return page.stream().map(job -> describe(job, totals.of(job.id()))).toList();
  }

  private JobTotals.Page totalsOf(List<JobEntry> page, Caller caller) {
    ListMultimap<String, JobEntry> byId = Multimaps.index(page, JobEntry::id);
    BiPredicate<JobEntry, String> counts = jobs.events().namespaces();
    try {
      return JobTotals.of(
          reader.within(TIME_FOR_TOTALS),
          byId.keySet(),
          stream -> caller.may(Right.READ, stream),
          (id, stream) -> counts.test(byId.get(id).get(0), stream.namespace()));
    } catch (IOException e) {
      return new JobTotals.Page(Map.of(), List.of("The counts are missing. " + e.getMessage()));
    }
  }

  private Job describe(JobEntry job, Totals totals) {
    return new Job(
        job.id(),
        job.name(),
        job.user(),
        job.report().queue(),
        job.report().type(),
        job.state().name(),
        job.namespace(),
        job.report().tags(),
        IsoTimeWriter.format(job.started()),
        job.hasEnded() ? IsoTimeWriter.format(job.finished()) : null,
        totals.events(),
        totals.errors(),
        totals.bytes(),
        jobs.catalog().harvestState(job).name().toLowerCase(Locale.ROOT));
  }
}
