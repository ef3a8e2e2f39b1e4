package io.logloom.http.access;

import io.logloom.http.Caller;
import io.logloom.http.Request;
import java.io.IOException;
import java.util.Optional;

/** One way to tell who is calling. Safe for many threads. */
public interface Authenticator {
  /**
   * Nothing if the request has no credential of this kind. One that is wrong is an {@link
   * io.logloom.http.ApiException}.
   */
  Optional<Caller> identify(Request request) throws IOException;

  /** What a refusal offers in {@code WWW-Authenticate}. */
  default Optional<String> challenge() {
    return Optional.empty();
  }
}
