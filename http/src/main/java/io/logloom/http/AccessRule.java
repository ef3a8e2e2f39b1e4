package io.logloom.http;

import static java.util.stream.Collectors.joining;

import io.logloom.core.event.Scope;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Who may call a route.
 *
 * @param description for the OpenAPI document
 * @param check refuses by throwing {@link ApiException}
 */
public record AccessRule(String description, BiConsumer<Caller, Request> check) {
  /** Needs no credential, and looks at none. */
  public static final AccessRule PUBLIC = new AccessRule("none", (caller, request) -> {});

  /** For what says nothing about anybody's logs, or whose handler goes by the caller's rights. */
  public static final AccessRule SIGNED_IN = new AccessRule("signed in", (caller, request) -> {});

  public static AccessRule everywhere(Right right) {
    return new AccessRule(
        right + " on everything", (caller, request) -> caller.require(right, null));
  }

  /** One of these rights on anything at all. The handler keeps to that part. */
  public static AccessRule somewhere(Right... rights) {
    String names = Arrays.stream(rights).map(Right::toString).collect(joining(" or "));
    return new AccessRule(
        names + " on anything",
        (caller, request) -> {
          if (Arrays.stream(rights).noneMatch(right -> caller.maySome(right, null))) {
            throw caller.lacks(names);
          }
        });
  }

  /** The right on all of the scope that the request names; {@code what} describes that scope. */
  public static AccessRule on(Right right, String what, Function<Request, Scope> scope) {
    return new AccessRule(
        right + " on " + what, (caller, request) -> caller.require(right, scope.apply(request)));
  }

  /** Where both refuse, with the first one's reason. */
  public AccessRule or(AccessRule other) {
    return new AccessRule(
        description + ", or " + other.description,
        (caller, request) -> {
          try {
            check.accept(caller, request);
          } catch (ApiException refusal) {
            try {
              other.check.accept(caller, request);
            } catch (ApiException e) {
              throw refusal;
            }
          }
        });
  }
}
