package io.logloom.master.security.access;

import static java.util.stream.Collectors.toSet;

import io.logloom.coordination.Coordination;
import io.logloom.core.PeriodicTask;
import io.logloom.core.event.Scope;
import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.Settings;
import io.logloom.http.Grant;
import io.logloom.http.Right;
import io.logloom.http.access.Roles;
import io.logloom.store.TeamAcls;
import io.logloom.store.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** While this master leads, keeps the store's ACLs in step with the roles. */
public final class AclSynchronizer {
  private static final Duration INTERVAL = Duration.ofSeconds(10);

  /** It exists while files may have ACLs of ours. Without it, any ACLs are an admin's own. */
  private static final String IN_USE = "/access/store-acls";

  private record InUse(long since) {}

  /** As {@link TeamAcls#apply}. */
  interface Acls {
    void apply(Function<String, TeamAcls.Readers> readersOf) throws IOException;
  }

  private AclSynchronizer() {}

  /** Until the result is closed. With the setting off, it removes the ACLs that it once set. */
  public static Closeable start(
      Settings settings,
      Storage store,
      Coordination coordination,
      Roles roles,
      BooleanSupplier leading)
      throws IOException {
    boolean enabled = settings.get(AccessSettings.STORE_ACLS);
    if (!enabled && !isInUse(coordination)) {
      return () -> {};
    }
    Acls acls = new TeamAcls(store)::apply;
    PeriodicTask.Task keep =
        () -> {
          if (leading.getAsBoolean()) {
            keep(enabled, acls, coordination, roles.all());
          }
        };
    return new PeriodicTask("keep ACLs in step with the roles", keep).every(INTERVAL);
  }

  static void keep(boolean enabled, Acls acls, Coordination coordination, List<Roles.Role> roles)
      throws IOException {
    boolean inUse = isInUse(coordination);
    if (enabled) {
      if (!inUse) {
        coordination.write(IN_USE, new InUse(System.currentTimeMillis()));
      }
      acls.apply(namespace -> readersOf(namespace, roles));
    } else if (inUse) {
      acls.apply(namespace -> readersOf(namespace, List.of()));
      coordination.delete(IN_USE);
    }
  }

  private static boolean isInUse(Coordination coordination) throws IOException {
    return coordination.read(IN_USE, InUse.class).isPresent();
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
