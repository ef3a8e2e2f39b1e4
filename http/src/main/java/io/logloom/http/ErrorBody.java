package io.logloom.http;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The JSON of a failed request. */
record ErrorBody(
    ErrorCode code,
    String message,
    @JsonPropertyDescription("What a command exits with.") int exitStatus,
    @JsonPropertyDescription("Where in a query the mistake is.") @Nullable Integer position) {
  static final Payload PAYLOAD =
      Payload.json(ErrorBody.class)
          .about(
              "400: bad input. 401: not signed in. 403: refused. 404: no such thing. 413: too large. 429: too many at once, so try again. 503: something is down, so try again.");

  static Response.Whole response(String contentType, ApiException failure) throws IOException {
    ErrorCode code = failure.code();
    String message = String.valueOf(failure.getMessage());
    return Response.Whole.json(
        code.httpStatus(), new ErrorBody(code, message, code.exitStatus, failure.position()));
  }
}
