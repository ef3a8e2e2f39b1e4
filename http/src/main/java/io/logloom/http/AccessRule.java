package io.logloom.http;

import static java.util.stream.Collectors.joining;

import io.logloom.core.event.Scope;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;

/** Who may call a route. It refuses by throwing {@link io.logloom.http.ApiException}. */
@FunctionalInterface
public interface AccessRule {
  /** Needs no credential, and looks at none. */
  AccessRule PUBLIC = (caller, request) -> {};

  /** For what says nothing about anybody's logs, or whose handler goes by the caller's rights. */
  AccessRule SIGNED_IN = (caller, request) -> {};

  void check(Caller caller, Request request);

  static AccessRule everywhere(Right right) {
    return on(right, request -> Optional.empty());
  }

  /** One of these rights on anything at all. The handler keeps to that part. */
  static AccessRule somewhere(Right... rights) {
    return (caller, request) -> {
      if (Arrays.stream(rights).noneMatch(right -> caller.maySome(right, null))) {
        throw caller.lacks(Arrays.stream(rights).map(Right::toString).collect(joining(" or ")));
      }
    };
  }

  /** The right on all of the scope that the request names, or on everything if it names none. */
  static AccessRule on(Right right, Function<Request, Optional<Scope>> scope) {
    return (caller, request) -> caller.require(right, scope.apply(request).orElse(null));
  }

  /** Where both refuse, with the first one's reason. */
  default AccessRule or(AccessRule other) {
    return (caller, request) -> {
      try {
        check(caller, request);
      } catch (ApiException refusal) {
        try {
          other.check(caller, request);
        } catch (ApiException e) {
          throw refusal;
        }
      }
    };
  }
}
