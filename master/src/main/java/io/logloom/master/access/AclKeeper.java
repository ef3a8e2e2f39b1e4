package io.logloom.master.access;

import static java.util.stream.Collectors.toSet;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.logloom.core.event.Scope;
import io.logloom.runnables.access.Grant;
import io.logloom.runnables.access.Right;
import io.logloom.runnables.access.Roles;
import io.logloom.store.storage.TeamAcls;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** While this master leads, keeps the store's ACLs in step with the roles. */
final class AclKeeper implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(AclKeeper.class);
  private static final Duration INTERVAL = Duration.ofSeconds(10);

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("acl-keeper").setDaemon(true).build());
  private final TeamAcls acls;
  private final Roles roles;
  private String lastProblem = "";

  @SuppressWarnings("FutureReturnValueIgnored") // The task handles its own failures.
  AclKeeper(TeamAcls acls, Roles roles, BooleanSupplier leading) {
    this.acls = acls;
    this.roles = roles;
    thread.scheduleWithFixedDelay(
        () -> keep(leading.getAsBoolean()), 0, INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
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

  private void keep(boolean leading) {
    try {
      if (leading) {
        List<Roles.Role> all = roles.all();
        acls.apply(namespace -> readersOf(namespace, all));
      }
      lastProblem = "";
    } catch (IOException | RuntimeException e) {
      if (!lastProblem.equals(e.toString())) {
        LOG.error("The store's ACLs do not follow the roles", e);
      }
      lastProblem = e.toString();
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
