package io.logloom.master.api.programs;

import static io.logloom.http.Router.explained;

import io.logloom.coordination.levels.LoggerLevel;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.ErrorCode;
import io.logloom.http.Grant;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.cluster.ContainerSpec;
import io.logloom.master.cluster.ScratchDirectory;
import io.logloom.master.cluster.programs.Programs;
import io.logloom.master.cluster.programs.RunHistory;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.master.cluster.programs.RunTarget;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code /v3/runs}: launching a program, asking how it went, and stopping it. */
public final class RunRoutes {
  private static final int MAX_INSTANCES = 1_000;
  private static final int MIN_MEMORY_MB = 512;
  private static final int DEFAULT_MEMORY_MB = 1_024;
  private static final int MAX_MEMORY_MB = 1 << 20;
  private static final int MAX_CORES = 1_024;
  private static final int DEFAULT_ENDED_LISTED = 20;

  private final Programs programs;
  private final RunHistory history;

  public RunRoutes(Programs programs, RunHistory history) {
    this.programs = programs;
    this.history = history;
  }

  public void addRoutes(Router router) {
    router.post("/v3/runs", explained(this::launch));
    router.get("/v3/runs", explained(this::list));
    router.get("/v3/runs/{run}", explained(this::status));
    router.post("/v3/runs/stop", explained(this::stop));
  }

  private Response launch(Request request) throws InterruptedException {
    try (ScratchDirectory scratch = programs.scratch()) {
      // The body comes first: a client that is still sending would not hear a refusal.
      var jars = UploadedJars.unpack(request.body(UploadedJars.MAX_BYTES), scratch.path());
      return Response.json(programs.launch(order(request), jars));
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

  private Response list(Request request) throws IOException {
    Optional<RunTarget> target =
        request.optional("target", text -> RunTarget.parse(text, request.caller()::sees));
    int ended = request.integer("ended", DEFAULT_ENDED_LISTED, 0, Programs.RUNS_KEPT);
    return Response.json(
        Map.of(
            "runs",
            history.list(
                run ->
                    target.isEmpty()
                        ? request.caller().sees(run.stream())
                        : target.get().matches(run),
                ended)));
  }

  private Response status(Request request) throws IOException {
    String run = request.path("run");
    Optional<RunStatus> status = RunTarget.isRunId(run) ? history.status(run) : Optional.empty();
    return Response.json(
        status
            .filter(found -> request.caller().sees(found.stream()))
            .orElseThrow(() -> new ApiException(ErrorCode.NOT_FOUND, "There is no run " + run)));
  }

  private Response stop(Request request) throws IOException, InterruptedException {
    RunTarget target =
        request.required("target", text -> RunTarget.parse(text, request.caller()::controls));
    if (!RunTarget.namesOneProgram(target.text())) {
      throw new IllegalArgumentException(
          "The target is %s; got '%s'".formatted(RunTarget.ONE_PROGRAM, target.text()));
    }
    return Response.json(Map.of("runs", history.stop(target)));
  }
}
