package io.logloom.master.api.programs;

import static io.logloom.http.Parameter.integer;
import static io.logloom.http.Parameter.repeated;
import static io.logloom.http.Parameter.text;

import io.logloom.client.api.ProgramsApi.Exit;
import io.logloom.client.api.ProgramsApi.Run;
import io.logloom.client.api.ProgramsApi.RunList;
import io.logloom.coordination.levels.LoggerLevel;
import io.logloom.core.ScratchDirectory;
import io.logloom.core.event.Scope;
import io.logloom.http.AccessRule;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.ErrorCode;
import io.logloom.http.Grant;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.master.cluster.ContainerSpec;
import io.logloom.master.cluster.programs.Programs;
import io.logloom.master.cluster.programs.RunHistory;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.master.cluster.programs.RunTarget;
import io.logloom.record.StreamId;
import io.logloom.runnables.program.Runs;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code /v3/runs}: launching a program, asking how it went, and stopping it. */
public final class RunRoutes {
  private static final int MAX_INSTANCES = 1_000;
  private static final int MIN_MEMORY_MB = 512;
  private static final int DEFAULT_MEMORY_MB = 1_024;
  private static final int MAX_MEMORY_MB = 1 << 20;
  private static final int MAX_CORES = 1_024;
  private static final int DEFAULT_ENDED_LISTED = 20;
  private static final AccessRule LAUNCHER =
      AccessRule.on(
          Right.RUN,
          "the program",
          request ->
              new Scope(
                  request.optional("namespace").orElse(StreamId.DEFAULT_NAMESPACE),
                  request.required("application"),
                  request.required("program")));

  private final Programs programs;
  private final RunHistory history;

  public RunRoutes(Programs programs, RunHistory history) {
    this.programs = programs;
    this.history = history;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.PROGRAMS).explained();
    api.post("/v3/runs", LAUNCHER, Run.class, this::launch)
        .about("launch", "Launches a program")
        .details("The body is a zip of the program's jars, its own first.")
        .with(text("namespace").orElse("default"), text("application").required())
        .with(text("program").required())
        .with(text("main").required().about("The main class, or a TwillRunnable."))
        .with(repeated("arg"), repeated("level").about("[LOGGER=]LEVEL."))
        .with(integer("instances").orElse(1))
        .with(integer("memory").orElse(DEFAULT_MEMORY_MB).about("Megabytes for each instance."))
        .with(integer("cores").orElse(1), text("queue"))
        .with(text("user").about("Runs it as this user, for whom the master must be a proxy user."))
        .accepts(Payload.ZIP);
    api.get("/v3/runs", Rights.PROGRAM_VIEWER, RunList.class, this::list)
        .about("listRuns", "Runs, newest first")
        .with(text("target").about("A scope, a run or a YARN application."))
        .with(integer("ended").orElse(DEFAULT_ENDED_LISTED).about("How many that have ended."));
    api.get("/v3/runs/{run}", Rights.PROGRAM_VIEWER, Run.class, this::status)
        .about("getRun", "How a run is going, or went");
    api.post("/v3/runs/stop", Rights.PROGRAM_CONTROLLER, RunList.class, this::stop)
        .about("stopRuns", "Stops runs, and returns when they have ended")
        .with(
            text("target")
                .required()
                .about("namespace/application/program, a run or a YARN application."));
  }

  private Run launch(Request request) throws InterruptedException {
    try (ScratchDirectory scratch = programs.scratch()) {
      // The body comes first: a client that is still sending would not hear a refusal.
      var jars = UploadedJars.unpack(request.body(UploadedJars.MAX_BYTES), scratch.path());
      return describe(programs.launch(order(request), jars));
    } catch (IOException e) {
      throw new ApiException(ErrorCode.UNAVAILABLE, "Cannot launch: " + e.getMessage(), e);
    }
  }

  private static Programs.Order order(Request request) {
    return new Programs.Order(
        new StreamId(
            request.optional("namespace").orElse(StreamId.DEFAULT_NAMESPACE),
            request.required("application"),
            request.required("program")),
        request.required("main"),
        request.all("arg"),
        request.all("level").stream().map(LoggerLevel::parse).toList(),
        new ContainerSpec(
            request.integer("instances", 1, 1, MAX_INSTANCES),
            request.integer("memory", DEFAULT_MEMORY_MB, MIN_MEMORY_MB, MAX_MEMORY_MB),
            request.integer("cores", 1, 1, MAX_CORES),
            request.optional("queue").orElse("")),
        userOf(request));
  }

  /** Only an admin may name somebody else. */
  private static @Nullable String userOf(Request request) {
    Caller caller = request.caller();
    Optional<String> named = request.optional("user");
    if (named.isPresent() && !named.get().equals(caller.name())) {
      caller.require(Right.ADMIN, null);
    }
    boolean isNoUser = caller.kind() == Caller.Kind.SERVICE && caller.has(Grant.ADMIN);
    return named.orElse(isNoUser ? null : caller.name());
  }

  private RunList list(Request request) throws IOException {
    Predicate<StreamId> visible = request.caller()::sees;
    Optional<RunTarget> target = request.optional("target", text -> RunTarget.parse(text, visible));
    int ended = request.integer("ended", DEFAULT_ENDED_LISTED, 0, Programs.RUNS_KEPT);
    return listOf(
        history.list(
            target.isPresent() ? target.get()::matches : run -> visible.test(run.stream()), ended));
  }

  private Run status(Request request) throws IOException {
    String run = request.path("run");
    Optional<RunStatus> status = Scope.isRunId(run) ? history.status(run) : Optional.empty();
    return status
        .filter(found -> request.caller().sees(found.stream()))
        .map(RunRoutes::describe)
        .orElseThrow(() -> ApiException.notFound("There is no run " + run));
  }

  private RunList stop(Request request) throws IOException, InterruptedException {
    RunTarget target =
        request.required("target", text -> RunTarget.parse(text, request.caller()::controls));
    if (!RunTarget.namesOneProgram(target.text())) {
      throw new IllegalArgumentException(
          "The target is %s; got '%s'".formatted(RunTarget.ONE_PROGRAM, target.text()));
    }
    List<RunStatus> stopped = history.stop(target);
    if (stopped.isEmpty()) {
      throw ApiException.notFound(
          "There is no run of %s; see 'logloom programs list'".formatted(target.text()));
    }
    return listOf(stopped);
  }

  private static RunList listOf(List<RunStatus> runs) {
    return new RunList(runs.stream().map(RunRoutes::describe).toList());
  }

  private static Run describe(RunStatus run) {
    return new Run(
        run.run(),
        run.stream().toString(),
        run.application(),
        run.instances(),
        run.startedAt(),
        run.status().name(),
        run.exits().stream().map(RunRoutes::describe).toList(),
        run.reason());
  }

  private static Exit describe(Runs.Exit exit) {
    return new Exit(exit.instance(), exit.container(), exit.status(), exit.at(), exit.reason());
  }
}
