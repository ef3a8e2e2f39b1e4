package io.logloom.master.api.programs;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import io.logloom.http.Request;
import io.logloom.http.Router;
import io.logloom.record.StreamId;
import java.time.Duration;
import java.util.Optional;

/**
 * The JVMs whose requests for their levels were refused lately. Anyone can claim to be any JVM, so
 * this only explains a failure, and never causes one.
 */
public final class RefusedJvms {
  private static final String ROUTE = "GET /v3/levels/current";

  /** {@code reason} completes "because". */
  record Refusal(StreamId stream, String reason) {}

  /** By stream, and by YARN application. */
  private final Cache<String, Refusal> latest =
      CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).maximumSize(10_000).build();

  /** The same guard, whose refusals are remembered here. */
  public Router.Guard noting(Router.Guard guard) {
    return guard.onRefusal(
        (route, request, refusal) -> {
          if (route.name().equals(ROUTE)) {
            note(request, refusal.code());
          }
        });
  }

  Optional<Refusal> of(String target) {
    return Optional.ofNullable(latest.getIfPresent(target));
  }

  void note(AttachedJvms.Group group, String reason) {
    Refusal refusal = new Refusal(group.stream(), reason);
    latest.put(group.stream().toString(), refusal);
    if (group.application() != null) {
      latest.put(group.application(), refusal);
    }
  }

  private void note(Request request, ErrorCode code) {
    AttachedJvms.Group group;
    try {
      group = AttachedJvms.Group.of(request);
    } catch (ApiException malformed) {
      return;
    }
    if (code == ErrorCode.FORBIDDEN) {
      note(group, "their token lacks the right write:" + group.stream());
    } else if (code == ErrorCode.UNAUTHORIZED) {
      note(
          group,
          request.credential("Bearer").isPresent()
              ? "their token is wrong, has expired or was revoked"
              : "they have no token");
    }
  }
}
