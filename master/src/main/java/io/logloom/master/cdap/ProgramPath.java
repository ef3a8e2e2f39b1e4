package io.logloom.master.cdap;

import static io.logloom.http.Parameter.choice;
import static io.logloom.http.Parameter.text;

import io.logloom.core.event.Scope;
import io.logloom.http.AccessRule;
import io.logloom.http.ApiException;
import io.logloom.http.Parameter;
import io.logloom.http.Request;
import io.logloom.http.Right;
import io.logloom.record.StreamId;
import java.util.List;

/**
 * A program as CDAP's routes name it. A stream has no type, so the type only has to be one of
 * CDAP's.
 */
public record ProgramPath(StreamId stream, String type) {
  public static final String PROGRAM = "/v3/namespaces/{namespace}/apps/{app}/{type}/{program}";
  public static final String RUN = PROGRAM + "/runs/{run}";
  public static final String SERVICE = "/v3/system/services/{service}";

  /** CDAP has deprecated the version, and Logloom passes over it. */
  public static final String VERSIONED_RUN = RUN.replace("{app}", "{app}/versions/{version}");

  private static final List<String> TYPES =
      List.of("services", "workers", "workflows", "mapreduce", "spark", "flows");

  /** Those of {@link #PROGRAM}. */
  public static final List<Parameter> PARAMETERS =
      List.of(
          text("namespace").example("system"),
          text("app").example("services"),
          choice("type", TYPES.toArray(String[]::new))
              .about("Any of these leads to the same program.")
              .example("services"),
          text("program").example("master"));

  /** The right on the program that the path names. */
  public static AccessRule onProgram(Right right) {
    return AccessRule.on(
        right,
        "the program",
        request ->
            new Scope(request.path("namespace"), request.path("app"), request.path("program")));
  }

  /** The right on the service that the path names. */
  public static AccessRule onService(Right right) {
    return AccessRule.on(
        right, "the service", request -> new Scope("system", "services", request.path("service")));
  }

  /** Throws {@link IllegalArgumentException} for a name that a stream cannot have. */
  public static ProgramPath of(Request request) {
    String type = request.path("type");
    if (!TYPES.contains(type)) {
      throw new IllegalArgumentException(
          "A program's type is one of %s, got '%s'".formatted(String.join(", ", TYPES), type));
    }
    return new ProgramPath(
        new StreamId(request.path("namespace"), request.path("app"), request.path("program")),
        type);
  }

  public ApiException noRun(String run) {
    return ApiException.notFound("There is no run %s of %s".formatted(run, stream));
  }
}
