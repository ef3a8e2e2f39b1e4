package io.logloom.master.security.signin;

import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.SameSite;
import java.time.Duration;
import java.util.Optional;

/** How a browser holds its session. {@link SameSite} keeps other sites from making use of it. */
record SessionCookie(boolean secure) {
  Optional<String> in(Request request) {
    return request.cookie(name());
  }

  Response set(Response response, String secret, Duration life) {
    return response.withHeader(
        "Set-Cookie",
        "%s=%s; Max-Age=%d; Path=/; HttpOnly; SameSite=Strict%s"
            .formatted(name(), secret, life.toSeconds(), secure ? "; Secure" : ""));
  }

  Response clear(Response response) {
    return set(response, "", Duration.ZERO);
  }

  /** The prefix keeps a neighbouring host of the domain from planting a session of its own. */
  private String name() {
    return (secure ? "__Host-" : "") + SameSite.SESSION_COOKIE;
  }
}
