package io.logloom.http.access;

import io.logloom.http.AccessRule;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Request;
import io.logloom.http.Route;
import io.logloom.http.Router;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Lets a request through to its route if the route's rule allows. */
public record Authorizer(List<Authenticator> authenticators) implements Router.Guard {
  @Override
  public Caller admit(Route route, Request request) throws IOException {
    if (route.rule().equals(AccessRule.PUBLIC)) {
      return Caller.NOBODY;
    }
    Caller caller = identify(request);
    route.rule().check().accept(caller, request);
    return caller;
  }

  @Override
  public List<String> challenges() {
    return authenticators.stream().flatMap(each -> each.challenge().stream()).toList();
  }

  private Caller identify(Request request) throws IOException {
    for (Authenticator authenticator : authenticators) {
      Optional<Caller> caller = authenticator.identify(request);
      if (caller.isPresent()) {
        return caller.get();
      }
    }
    throw ApiException.unauthorized(
        "Sign in with 'logloom login', or set LOGLOOM_TOKEN. The first admin token is in the master's security.admin.token.file");
  }
}
