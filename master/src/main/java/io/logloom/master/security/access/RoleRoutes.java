package io.logloom.master.security.access;

import static io.logloom.http.Parameter.repeated;

import com.google.common.collect.Sets;
import io.logloom.client.api.AccessApi.RoleList;
import io.logloom.http.ApiException;
import io.logloom.http.Grant;
import io.logloom.http.Parameter;
import io.logloom.http.Request;
import io.logloom.http.Router;
import io.logloom.http.access.Roles;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.api.Rights;
import io.logloom.master.security.AccessRecords;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listing and changing roles. Each route answers with all of them. */
final class RoleRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(RoleRoutes.class);
  private static final Parameter USERS = repeated("user");
  private static final Parameter GROUPS = repeated("group");

  private final Roles roles;
  private final NamespaceClaims claims;

  RoleRoutes(Roles roles, NamespaceClaims claims) {
    this.claims = claims;
    this.roles = roles;
  }

  void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.ACCESS);
    Router explained = api.explained();
    api.get("/v3/roles", Rights.ADMIN, RoleList.class, request -> list())
        .about("listRoles", "The roles");
    explained
        .post("/v3/roles/{role}/add", Rights.ADMIN, RoleList.class, this::add)
        .about("addToRole", "Adds grants, users and groups to a role, which may be new")
        .with(Parameters.GRANT, USERS, GROUPS, Parameters.SHARE);
    explained
        .post("/v3/roles/{role}/remove", Rights.ADMIN, RoleList.class, this::remove)
        .about(
            "removeFromRole", "Takes grants, users and groups from a role; with none, removes it")
        .with(Parameters.GRANT, USERS, GROUPS);
  }

  /** Of a role, a user, a group or a service. */
  static String name(String text) {
    if (!text.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.@$ -]{0,79}")) {
      throw new IllegalArgumentException(
          "a name has up to 80 letters, digits and _.@$-, got '" + text + "'");
    }
    return text;
  }

  private RoleList add(Request request) throws IOException {
    Roles.Role named = named(request, Grant::parseMatchable);
    if (isEmpty(named)) {
      throw new IllegalArgumentException("Give a grant, a user or a group to add");
    }
    Optional<Roles.Role> before =
        roles.all().stream().filter(role -> role.name().equals(named.name())).findFirst();
    Set<String> alreadyShared =
        before
            .filter(role -> !role.users().isEmpty() || !role.groups().isEmpty())
            .map(Roles.Role::namespacesForOthers)
            .orElse(Set.of());
    claims.claim(
        Sets.difference(with(before.orElse(named), named).namespacesForOthers(), alreadyShared),
        "the role " + named.name(),
        request.flag("share"),
        roles.namespaces());
    roles.update(named.name(), role -> with(role, named));
    LOG.info("{} added {}", request.caller().name(), named);
    return list();
  }

  /** If the request names nothing, the whole role is removed. */
  private RoleList remove(Request request) throws IOException {
    Roles.Role named = named(request, Grant::parse);
    roles.update(
        named.name(),
        role -> {
          if (isEmpty(role)) {
            throw ApiException.notFound("There is no role " + role.name());
          }
          return isEmpty(named)
              ? named
              : new Roles.Role(
                  role.name(),
                  without(role.grants(), named.grants()),
                  without(role.users(), named.users()),
                  without(role.groups(), named.groups()));
        });
    LOG.info("{} removed {}", request.caller().name(), named);
    return list();
  }

  private RoleList list() throws IOException {
    return new RoleList(roles.all().stream().map(AccessRecords::of).toList());
  }

  private static Roles.Role named(Request request, Function<String, Grant> grants) {
    return new Roles.Role(
        name(request.path("role")),
        request.all("grant").stream().map(grants).toList(),
        request.all("user").stream().map(RoleRoutes::name).toList(),
        request.all("group").stream().map(RoleRoutes::name).toList());
  }

  private static boolean isEmpty(Roles.Role role) {
    return role.grants().isEmpty() && role.users().isEmpty() && role.groups().isEmpty();
  }

  private static Roles.Role with(Roles.Role role, Roles.Role added) {
    return new Roles.Role(
        role.name(),
        with(role.grants(), added.grants()),
        with(role.users(), added.users()),
        with(role.groups(), added.groups()));
  }

  private static <T> List<T> with(List<T> present, List<T> added) {
    return Stream.concat(present.stream(), added.stream()).distinct().toList();
  }

  /** Refuses unknown names, since a typo would leave someone a right that they should lose. */
  private static <T> List<T> without(List<T> present, List<T> removed) {
    if (!present.containsAll(removed)) {
      throw new IllegalArgumentException(
          "The role has " + present + ", which lacks some of " + removed + "; nothing was changed");
    }
    return present.stream().filter(each -> !removed.contains(each)).toList();
  }
}
