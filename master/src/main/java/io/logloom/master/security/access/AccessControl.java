package io.logloom.master.security.access;

import static java.util.Objects.requireNonNull;

import io.logloom.coordination.Coordination;
import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.Settings;
import io.logloom.http.Caller;
import io.logloom.http.Endpoint;
import io.logloom.http.Grant;
import io.logloom.http.Router;
import io.logloom.http.access.Authorizer;
import io.logloom.http.access.Roles;
import io.logloom.http.access.Tokens;
import io.logloom.master.cluster.Installation;
import io.logloom.master.security.signin.SignIn;
import io.logloom.search.LogReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The master's tokens, roles and ways to sign in, and the guard that checks them. */
public final class AccessControl implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(AccessControl.class);
  private static final Duration ADMIN_TOKEN_LIFE = Duration.ofDays(366);

  private final boolean enabled;
  private final NamespaceClaims claims;
  private final NamespaceRoutes namespaces;
  private final Roles roles;
  private final Tokens tokens;
  private final SignIn signIn;

  /** {@code reader} is first called once the master serves. */
  public AccessControl(
      Settings settings,
      Installation installation,
      Endpoint endpoint,
      Configuration hadoop,
      Coordination coordination,
      Supplier<LogReader> reader)
      throws IOException {
    enabled = settings.get(AccessSettings.ENABLED);
    claims = new NamespaceClaims(namespace -> NamespaceContents.of(namespace, reader.get()));
    roles = new Roles(coordination, Roles.mappingOf(hadoop), claims);
    InstantSource clock = InstantSource.system();
    tokens = new Tokens(coordination, roles, clock);
    NamespaceClaims.recordExisting(settings, roles, tokens.all());
    namespaces =
        new NamespaceRoutes(
            roles.namespaces(), NamespaceClaims.LISTENERS.stream().map(settings::get).toList());
    if (enabled) {
      keepAdminToken(adminTokenFile(settings, installation), clock.millis());
    }
    signIn = new SignIn(settings, endpoint, hadoop, tokens, roles);
  }

  public static Path adminTokenFile(Settings settings, Installation installation) {
    return installation.state().resolve(settings.get(AccessSettings.ADMIN_TOKEN_FILE));
  }

  public void addRoutes(Router router) {
    new TokenRoutes(tokens, roles, claims).addRoutes(router);
    signIn.addRoutes(router);
    new RoleRoutes(roles, claims).addRoutes(router);
    namespaces.addRoutes(router);
  }

  public Roles roles() {
    return roles;
  }

  public Router.Guard guard() {
    return enabled ? new Authorizer(signIn.authenticators()) : Router.Guard.OPEN;
  }

  @Override
  public void close() {
    signIn.close();
  }

  /** A token in the second half of its life is replaced, and stays valid for those who have it. */
  private void keepAdminToken(Path file, long now) throws IOException {
    long soon = now + ADMIN_TOKEN_LIFE.toMillis() / 2;
    if (Files.exists(file)
        && tokens
            .find(Files.readString(file).strip())
            .filter(token -> token.expires() > soon)
            .isPresent()) {
      return;
    }
    // Only its owner can read a temporary file, from the moment that it exists.
    Path staged =
        Files.createTempFile(
            Files.createDirectories(requireNonNull(file.getParent())), "admin", ".tmp");
    Tokens.Issued issued =
        tokens.issue(
            "admin", Caller.Kind.SERVICE, List.of(Grant.ADMIN), ADMIN_TOKEN_LIFE, "master");
    Files.writeString(staged, issued.secret() + "\n");
    Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
    LOG.info("Wrote a new admin token to {}", file);
  }
}
