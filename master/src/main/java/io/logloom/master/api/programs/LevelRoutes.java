package io.logloom.master.api.programs;

import static io.logloom.http.Parameter.flag;
import static io.logloom.http.Parameter.repeated;
import static io.logloom.http.Parameter.text;

import io.logloom.client.api.ProgramsApi.Level;
import io.logloom.client.api.ProgramsApi.LevelList;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.levels.DesiredLevels;
import io.logloom.coordination.levels.LevelChanges;
import io.logloom.coordination.levels.LoggerLevel;
import io.logloom.coordination.levels.Threshold;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Scope;
import io.logloom.http.AccessRule;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Parameter;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.master.cluster.programs.RunHistory;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.master.cluster.programs.RunTarget;
import io.logloom.master.jobs.JobResolver;
import io.logloom.master.jobs.JobResolver.Resolved;
import io.logloom.master.jobs.Jobs;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.service.SystemService;
import io.logloom.search.query.TimeArguments;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code /v3/levels}. Each route answers with the levels that its target has from then on. */
public final class LevelRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(LevelRoutes.class);
  private static final Parameter TARGET =
      text("target")
          .required()
          .about(
              "A service's name, namespace/application/program, a run, a YARN application, a job's name, or last.")
          .example("log.saver");
  private static final AccessRule JVM =
      AccessRule.on(Right.WRITE, "the stream", request -> request.required("stream", Scope::parse));

  /** A run or a YARN application; or a service or a stream, which have no run. */
  private record Subject(
      StreamId stream,
      @Nullable String run,
      DesiredLevels desired,
      Map<String, Threshold> atLaunch,
      Scope reach) {
    static Subject of(SystemService service) {
      return new Subject(
          service.stream(), null, service.levels(), Map.of(), Scope.of(service.stream()));
    }

    static Subject of(Run run) {
      DesiredLevels desired = DesiredLevels.ofRun(run.id());
      return new Subject(run.stream(), run.id(), desired, run.levels(), Scope.of(run.stream()));
    }

    static Subject of(AttachedJvms.Group group) {
      return new Subject(
          group.stream(), group.application(), group.levels(), Map.of(), group.reach());
    }
  }

  private final Coordination coordination;
  private final RunHistory history;
  private final AttachedJvms attached;
  private final UnreachableJobs unreachable;
  private final Jobs jobs;
  private final InstantSource clock;

  public LevelRoutes(
      Coordination coordination,
      RunHistory history,
      UnreachableJobs unreachable,
      Jobs jobs,
      InstantSource clock) {
    this.unreachable = unreachable;
    this.coordination = coordination;
    this.history = history;
    this.attached = new AttachedJvms(coordination, clock);
    this.jobs = jobs;
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.PROGRAMS).explained();
    api.get("/v3/levels", Rights.PROGRAM_VIEWER, LevelList.class, this::get)
        .about("listLevels", "The levels that are set")
        .with(TARGET);
    router
        .tagged(ApiTags.PROGRAMS)
        .get("/v3/levels/current", JVM, this::poll)
        .about("pollLevels", "For appenders: the levels that a JVM is to have, by logger")
        .with(text("stream").required(), text("application").about("Its YARN application."))
        .with(
            flag("quota")
                .about("Adds `daily quota`, while the namespace does not take all levels."))
        .answers(Payload.json(Payload.mapOf(String.class)));
    api.post("/v3/levels", Rights.PROGRAM_CONTROLLER, LevelList.class, this::set)
        .about("setLevels", "Sets levels")
        .with(TARGET, repeated("level").required().about("[LOGGER=]LEVEL."))
        .with(text("for").about("Undoes it after this long, such as 10m."));
    api.post("/v3/levels/reset", Rights.PROGRAM_CONTROLLER, LevelList.class, this::reset)
        .about("resetLevels", "Undoes what was set for these loggers, or for all")
        .with(TARGET, repeated("logger"));
  }

  private Response poll(Request request) throws IOException {
    Response levels = attached.currentLevels(request);
    StreamId stream = request.required("stream", StreamId::parse);
    request
        .optional("application")
        .ifPresent(id -> jobs.placer().noteJvm(id, stream, request.caller()));
    return levels;
  }

  private LevelList get(Request request) throws IOException {
    Optional<Resolved> job = namedJob(request);
    return list(subjects(request, job, request.caller()::sees), job);
  }

  private LevelList set(Request request) throws IOException {
    Map<String, Threshold> levels =
        LoggerLevel.byLogger(request.atLeastOne("level").stream().map(LoggerLevel::parse).toList());
    long now = clock.millis();
    Long until =
        request
            .optional("for", TimeArguments::duration)
            .map(span -> now + span.toMillis())
            .orElse(null);
    return change(request, changes -> changes.with(levels, until, now));
  }

  private LevelList reset(Request request) throws IOException {
    List<String> loggers = request.all("logger").stream().map(LoggerLevel::loggerName).toList();
    return change(request, changes -> changes.without(loggers));
  }

  private LevelList change(Request request, UnaryOperator<LevelChanges> change) throws IOException {
    Optional<Resolved> job = namedJob(request);
    List<Subject> subjects = subjects(request, job, request.caller()::controls);
    for (Subject subject : subjects) {
      if (!request.caller().may(Right.RUN, subject.reach())) {
        request.caller().require(Right.OPERATE, subject.reach());
      }
    }
    for (Subject subject : subjects) {
      subject.desired().update(coordination, change);
      LOG.info("Changed the log levels of {}", subject.stream());
    }
    attached.forgetEndedApplications();
    return list(subjects, job);
  }

  private Optional<Resolved> namedJob(Request request) throws IOException {
    String target = request.required("target");
    if (target.equals(JobResolver.LAST)) {
      return Optional.of(jobs.resolver().resolve(target, request.caller()));
    }
    return SystemService.named(target).isPresent() || RunTarget.namesOneProgram(target)
        ? Optional.empty()
        : jobs.resolver().named(target, request.caller());
  }

  private List<Subject> subjects(
      Request request, Optional<Resolved> job, Predicate<StreamId> allowed) throws IOException {
    String target = job.map(Resolved::application).orElse(request.required("target"));
    Optional<SystemService> service = SystemService.named(target);
    if (service.isPresent()) {
      if (!allowed.test(service.get().stream())) {
        throw request.caller().lacks("operate:system");
      }
      return List.of(Subject.of(service.get()));
    }
    if (!RunTarget.namesOneProgram(target)) {
      throw new IllegalArgumentException(
          "The target is master, log.saver, collector, harvester, %s, or a job's name; got '%s'"
              .formatted(RunTarget.ONE_PROGRAM, target));
    }
    RunTarget runs = new RunTarget(target, allowed);
    List<AttachedJvms.Group> groups =
        attached.named(target).stream().filter(group -> allowed.test(group.stream())).toList();
    if (!groups.isEmpty() && history.list(runs::matches, 0).isEmpty()) {
      if (YarnId.isApplication(target)) {
        unreachable.requireNotEnded(target);
      }
      return groups.stream().map(Subject::of).toList();
    }
    if (history.list(runs::matches, 1).isEmpty()) {
      throw whyUnreachable(runs, request.caller());
    }
    return history.active(runs).stream().map(Subject::of).toList();
  }

  private ApiException whyUnreachable(RunTarget runs, Caller caller) throws IOException {
    String target = runs.text();
    if (target.contains("/")) {
      Scope.parseMatchable(target);
    }
    Optional<StreamId> seenOnly =
        Stream.concat(
                attached.named(target).stream().map(AttachedJvms.Group::stream),
                history.list(new RunTarget(target, caller::sees)::matches, 1).stream()
                    .map(RunStatus::stream))
            .filter(stream -> caller.sees(stream) && !runs.allowed().test(stream))
            .findFirst();
    return seenOnly.isPresent()
        ? caller.lacks("operate:" + seenOnly.get())
        : unreachable.explain(target, caller);
  }

  private LevelList list(List<Subject> subjects, Optional<Resolved> job) throws IOException {
    coordination.catchUp();
    List<Level> all = new ArrayList<>();
    for (Subject subject : subjects) {
      Map<String, Level> rows = new TreeMap<>();
      subject
          .atLaunch()
          .forEach(
              (logger, level) -> rows.put(logger, row(subject, logger, level, "launch", null)));
      subject
          .desired()
          .read(coordination)
          .at(clock.millis())
          .forEach(
              (logger, set) ->
                  rows.put(logger, row(subject, logger, set.level(), "set", set.until())));
      all.addAll(rows.values());
    }
    return new LevelList(all, job.map(Resolved::notes).orElse(List.of()));
  }

  private static Level row(
      Subject subject, String logger, Threshold level, String origin, @Nullable Long until) {
    String end = until == null ? null : IsoTimeWriter.format(until);
    return new Level(subject.stream().toString(), subject.run(), logger, level.name(), origin, end);
  }
}
