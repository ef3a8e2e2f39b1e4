package io.logloom.runnables.collector;

import com.google.common.io.Closer;
import io.logloom.coordination.Coordination;
import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.core.settings.Settings;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.ErrorCode;
import io.logloom.http.Request;
import io.logloom.http.Route;
import io.logloom.http.Router;
import io.logloom.http.access.Authorizer;
import io.logloom.http.access.Roles;
import io.logloom.http.access.Tokens;
import java.io.Closeable;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Checks tokens as the master does. It connects to ZooKeeper at the first token, so a collector
 * starts while that is down.
 */
final class TokenGuard implements Router.Guard, Closeable {
  private final Settings settings;
  private final Authorizer authorizer;
  private final Closer session = Closer.create();
  private @Nullable Tokens tokens;

  TokenGuard(Settings settings) {
    if (settings.get(ClusterSettings.ZOOKEEPER_QUORUM).isEmpty()) {
      throw new InvalidSettingsException(
          List.of(
              "%s must be set, since tokens are kept there; or set %s to false, and let anyone write"
                  .formatted(
                      ClusterSettings.ZOOKEEPER_QUORUM.key(), AccessSettings.ENABLED.key())));
    }
    this.settings = settings;
    authorizer = new Authorizer(List.of(this::identify));
  }

  @Override
  public Caller admit(Route route, Request request) throws IOException {
    return authorizer.admit(route, request);
  }

  @Override
  public List<String> challenges() {
    return List.of("Bearer realm=\"Logloom\"");
  }

  private Optional<Caller> identify(Request request) throws IOException {
    String secret =
        request
            .credential("Bearer")
            .orElseThrow(
                () ->
                    ApiException.unauthorized(
                        "Send a token that may write, as 'Authorization: Bearer TOKEN'"));
    try {
      return Optional.of(tokens().holderOf(secret));
    } catch (IOException e) {
      throw new ApiException(ErrorCode.UNAVAILABLE, "Cannot check the token: " + e.getMessage(), e);
    }
  }

  private synchronized Tokens tokens() throws IOException {
    if (tokens == null) {
      Coordination coordination = session.register(Coordination.connect(settings));
      Roles roles = new Roles(coordination, Roles.mappingOf(new Configuration()));
      tokens = new Tokens(coordination, roles, InstantSource.system());
    }
    return tokens;
  }

  @Override
  public synchronized void close() throws IOException {
    session.close();
  }
}
