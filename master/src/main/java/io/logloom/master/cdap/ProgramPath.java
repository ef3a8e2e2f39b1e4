package io.logloom.master.cdap;

import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import io.logloom.http.Request;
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
    return new ApiException(ErrorCode.NOT_FOUND, "There is no run %s of %s".formatted(run, stream));
  }
}
