package io.logloom.master.security.access;

import static io.logloom.http.AccessRule.SIGNED_IN;
import static io.logloom.http.Parameter.text;
import static java.util.Comparator.comparing;

import io.logloom.client.api.AccessApi;
import io.logloom.client.api.AccessApi.Identity;
import io.logloom.client.api.AccessApi.TokenList;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.http.access.Roles;
import io.logloom.http.access.Tokens;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.security.AccessRecords;
import io.logloom.search.query.TimeArguments;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Issuing, listing and revoking tokens. Admins manage all of them, and people their own. */
final class TokenRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(TokenRoutes.class);
  private static final Duration DEFAULT_LIFE = Duration.ofDays(30);
  private static final Duration MAX_LIFE = Duration.ofDays(366);
  private static final int MAX_EACH = 200;
  private static final int MAX_GRANTS = 100;

  private final Tokens tokens;
  private final Roles roles;
  private final NamespaceClaims claims;

  TokenRoutes(Tokens tokens, Roles roles, NamespaceClaims claims) {
    this.claims = claims;
    this.tokens = tokens;
    this.roles = roles;
  }

  void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.ACCESS);
    api.get("/v3/whoami", SIGNED_IN, Identity.class, request -> AccessRecords.of(request.caller()))
        .about("whoami", "The caller, and their rights");
    api.get("/v3/tokens", SIGNED_IN, TokenList.class, this::list)
        .about("listTokens", "The caller's tokens, or for an admin all");
    api.explained()
        .post("/v3/tokens", SIGNED_IN, this::issue)
        .about(
            "issueToken", "Issues a token to the caller; or, for an admin, to a service or a user")
        .with(text("service"), text("user"), text("for").orElse("30d"), Parameters.SHARE)
        .with(Parameters.GRANT)
        .answers(AccessApi.Token.class);
    api.post("/v3/tokens/{id}/revoke", SIGNED_IN, AccessApi.Token.class, this::revoke)
        .about("revokeToken", "Ends a token");
  }

  private TokenList list(Request request) throws IOException {
    return new TokenList(
        visibleTo(request.caller()).map(token -> AccessRecords.of(token, null)).toList());
  }

  private Response issue(Request request) throws IOException {
    Caller caller = request.caller();
    Optional<String> service = request.optional("service", RoleRoutes::name);
    Optional<String> user = request.optional("user", RoleRoutes::name);
    // A token that could issue tokens would outlive its own expiry and revocation.
    if (service.isPresent() || user.isPresent() || caller.kind() != Caller.Kind.PERSON) {
      caller.require(Right.ADMIN, null);
    }
    if (service.isPresent() == user.isPresent()
        && (user.isPresent() || caller.kind() == Caller.Kind.SERVICE)) {
      throw new IllegalArgumentException(
          "Say whom the token is for: either a 'service' or a 'user'");
    }
    List<Grant> grants =
        request.all("grant").stream().map(Grant::parseMatchable).distinct().toList();
    if ((service.isPresent() && grants.isEmpty()) || grants.size() > MAX_GRANTS) {
      throw new IllegalArgumentException(
          "A service's token needs from 1 to " + MAX_GRANTS + " grants, such as write:shop");
    }
    Duration life = request.optional("for", TimeArguments::duration).orElse(DEFAULT_LIFE);
    if (life.compareTo(MAX_LIFE) > 0) {
      throw new IllegalArgumentException("A token can last " + MAX_LIFE.toDays() + " days at most");
    }
    String name = service.or(() -> user).orElse(caller.name());
    if (service.isEmpty()) {
      checkPersonal(name, grants);
    } else {
      claims.claim(
          Grant.namespacesIn(grants),
          "a token of " + name,
          request.flag("share"),
          roles.namespaces());
    }
    Tokens.Issued issued =
        tokens.issue(
            name,
            service.isPresent() ? Caller.Kind.SERVICE : Caller.Kind.DELEGATE,
            grants.isEmpty() ? List.of(Grant.ADMIN) : grants,
            life,
            caller.name());
    LOG.info(
        "{} issued the token {} for {}, with {}", caller.name(), issued.token().id(), name, grants);
    return Response.json(AccessRecords.of(issued.token(), issued.secret()))
        .withHeader("Cache-Control", "no-store");
  }

  private void checkPersonal(String user, List<Grant> grants) throws IOException {
    Caller person = roles.person(user);
    grants.forEach(grant -> person.require(grant.right(), grant.scope()));
    if (tokens.all().stream()
            .filter(token -> isOf(user, token) && token.kind() == Caller.Kind.DELEGATE)
            .count()
        >= MAX_EACH) {
      throw new IllegalArgumentException(
          user + " already has " + MAX_EACH + " tokens; revoke some");
    }
  }

  private AccessApi.Token revoke(Request request) throws IOException {
    String id = request.path("id");
    Tokens.Token token =
        visibleTo(request.caller())
            .filter(each -> each.id().equals(id))
            .findFirst()
            .orElseThrow(
                () -> ApiException.notFound("You have no such token; see 'logloom token list'"));
    tokens.revoke(token);
    LOG.info("{} revoked the token {} of {}", request.caller().name(), id, token.name());
    return AccessRecords.of(token, null);
  }

  private Stream<Tokens.Token> visibleTo(Caller caller) throws IOException {
    return tokens.all().stream()
        .filter(
            token ->
                caller.has(Grant.ADMIN)
                    || (caller.kind() == Caller.Kind.PERSON && isOf(caller.name(), token)))
        .sorted(comparing(Tokens.Token::name).thenComparingLong(Tokens.Token::expires));
  }

  private static boolean isOf(String user, Tokens.Token token) {
    return token.kind() != Caller.Kind.SERVICE && token.name().equals(user);
  }
}
