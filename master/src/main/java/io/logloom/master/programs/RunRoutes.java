package io.logloom.master.programs;

import io.logloom.master.Containers;
import io.logloom.master.Scratch;
import io.logloom.master.http.ApiException;
import io.logloom.master.http.ErrorCode;
import io.logloom.master.http.Request;
import io.logloom.master.http.Response;
import io.logloom.master.http.Router;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.UUID;

/** {@code /v3/runs}: launching a program, and asking how it went. */
public final class RunRoutes {
  private static final int MAX_INSTANCES = 1_000;
  private static final int MIN_MEMORY_MB = 512;
  private static final int DEFAULT_MEMORY_MB = 1_024;
  private static final int MAX_MEMORY_MB = 1 << 20;
  private static final int MAX_CORES = 1_024;

  private final Programs programs;

  public RunRoutes(Programs programs) {
    this.programs = programs;
  }

  public void addRoutes(Router router) {
    router.post("/v3/runs", this::launch);
    router.get("/v3/runs/{run}", this::status);
  }

  private Response launch(Request request) throws InterruptedException {
    try (Scratch scratch = programs.scratch()) {
      // The body comes first: a client that is still sending would not hear a refusal.
      var jars = UploadedJars.unpack(request.body(UploadedJars.MAX_BYTES), scratch.path());
      return Response.json(programs.launch(order(request), jars));
    } catch (IllegalArgumentException e) {
      throw new ApiException(ErrorCode.BAD_REQUEST, String.valueOf(e.getMessage()), e);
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
        new Containers(
            request.integer("instances", 1, 1, MAX_INSTANCES),
            request.integer("memory", DEFAULT_MEMORY_MB, MIN_MEMORY_MB, MAX_MEMORY_MB),
            request.integer("cores", 1, 1, MAX_CORES),
            request.optional("queue").orElse("")));
  }

  private Response status(Request request) {
    String run = request.path("run");
    ApiException unknown = new ApiException(ErrorCode.NOT_FOUND, "There is no run " + run);
    try {
      return Response.json(programs.status(UUID.fromString(run)).orElseThrow(() -> unknown));
    } catch (IllegalArgumentException notAnId) {
      throw unknown;
    } catch (IOException e) {
      throw new ApiException(ErrorCode.UNAVAILABLE, String.valueOf(e.getMessage()), e);
    }
  }
}
