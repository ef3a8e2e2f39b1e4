package io.logloom.master.access;

import static java.util.stream.Collectors.toSet;

import io.logloom.core.Chore;
import io.logloom.core.event.Scope;
import io.logloom.runnables.access.Grant;
import io.logloom.runnables.access.Right;
import io.logloom.runnables.access.Roles;
import io.logloom.store.storage.TeamAcls;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** While this master leads, keeps the store's ACLs in step with the roles. */
final class AclKeeper {
  private static final Duration INTERVAL = Duration.ofSeconds(10);

  private AclKeeper() {}

  static Chore start(TeamAcls acls, Roles roles, BooleanSupplier leading) {
    Chore.Task keep =
        () -> {
          if (leading.getAsBoolean()) {
            List<Roles.Role> all = roles.all();
            acls.apply(namespace -> readersOf(namespace, all));
          }
        };
    return new Chore("keep ACLs in step with the roles", keep).every(INTERVAL);
  }

  /** A directory holds a whole namespace, so a grant on a part of one gives no ACL. */
  static TeamAcls.Readers readersOf(String namespace, List<Roles.Role> roles) {
    Grant needed = new Grant(Right.READ, new Scope(namespace, null, null));
    List<Roles.Role> readers =
        roles.stream()
            .filter(role -> role.grants().stream().anyMatch(grant -> grant.covers(needed)))
            .toList();
    return new TeamAcls.Readers(
        readers.stream().flatMap(role -> role.users().stream()).collect(toSet()),
        readers.stream().flatMap(role -> role.groups().stream()).collect(toSet()));
  }
}
