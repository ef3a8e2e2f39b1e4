package io.logloom.master.security.signin;

import static io.logloom.http.AccessRule.PUBLIC;
import static io.logloom.http.Parameter.flag;

import com.fasterxml.jackson.core.type.TypeReference;
import io.logloom.client.api.AccessApi.Credentials;
import io.logloom.client.api.AccessApi.Session;
import io.logloom.client.api.AccessApi.SessionState;
import io.logloom.core.PeriodicTask;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.SignInSettings;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Endpoint;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Router;
import io.logloom.http.access.Authenticator;
import io.logloom.http.access.Roles;
import io.logloom.http.access.Tokens;
import io.logloom.master.api.ApiTags;
import io.logloom.master.security.AccessRecords;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The ways to sign in that are configured, and the routes that begin and end a session. */
public final class SignIn implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(SignIn.class);
  private static final Duration TIDY_INTERVAL = Duration.ofSeconds(15);
  private static final String EXAMPLE =
      "{\"user\":\"alice\",\"password\":\"...\"} or {\"token\":\"logloom_...\"}";

  private final boolean enabled;
  private final Endpoint endpoint;
  private final Tokens tokens;
  private final Sessions sessions;
  private final SessionCookie cookie;
  private final @Nullable Spnego spnego;
  private final @Nullable PasswordChecker passwords;
  private final PeriodicTask tidier;

  public SignIn(
      Settings settings, Endpoint endpoint, Configuration hadoop, Tokens tokens, Roles roles)
      throws IOException {
    Duration life = settings.get(SignInSettings.SESSION_LIFE);
    Optional<Path> keytab = settings.get(SignInSettings.SPNEGO_KEYTAB);
    Optional<URI> ldap = settings.get(SignInSettings.LDAP_URL);
    this.enabled = settings.get(AccessSettings.ENABLED);
    this.endpoint = endpoint;
    this.tokens = tokens;
    this.sessions = new Sessions(tokens, life, InstantSource.system());
    this.cookie = new SessionCookie(endpoint.isSecure());
    this.spnego = keytab.isPresent() ? new Spnego(keytab.get(), hadoop, roles, life) : null;
    this.passwords =
        ldap.isPresent() ? new PasswordChecker(new LdapDirectory(ldap.get(), settings)) : null;
    this.tidier = new PeriodicTask("remove old sessions", sessions::tidy);
    if (enabled) {
      tidier.every(TIDY_INTERVAL);
    }
  }

  /** The Authorization header takes precedence over the cookie that a browser adds. */
  public List<Authenticator> authenticators() {
    Authenticator byCookie =
        request -> {
          Optional<String> secret = cookie.in(request);
          return secret.isPresent() ? Optional.of(tokens.holderOf(secret.get())) : Optional.empty();
        };
    return spnego == null ? List.of(tokens, byCookie) : List.of(spnego, tokens, byCookie);
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.ACCESS);
    api.get("/v3/session", PUBLIC, request -> uncached(state(request)))
        .about("getSession", "The ways to sign in, and who is signed in")
        .answers(
            Payload.json(SessionState.class).about("No methods means that nobody has to sign in."));
    api.post("/v3/session", PUBLIC, this::begin)
        .about(
            "signIn",
            "Begins a session, for a name and password, a token, or with neither a Kerberos ticket")
        .with(flag("cookie").about("Gives the session in a cookie alone."))
        .accepts(Credentials.class)
        .answers(Session.class);
    api.post("/v3/session/end", PUBLIC, this::end)
        .about("signOut", "Revokes the session that the request carries, if any");
  }

  private SessionState state(Request request) throws IOException {
    if (!enabled) {
      return new SessionState(List.of(), AccessRecords.of(Caller.UNCHECKED));
    }
    List<String> methods = new ArrayList<>();
    if (spnego != null) {
      methods.add("ticket");
    }
    if (passwords != null) {
      methods.add("password");
    }
    methods.add("token");
    Optional<String> secret = secretIn(request);
    boolean valid = secret.isPresent() && tokens.find(secret.get()).isPresent();
    return new SessionState(
        methods, valid ? AccessRecords.of(tokens.holderOf(secret.get())) : null);
  }

  private Response begin(Request request) throws IOException {
    if (!enabled) {
      throw ApiException.badRequest("Nobody has to sign in here, since security.enabled is false");
    }
    boolean inCookie = request.flag("cookie");
    Tokens.Issued session = sessionFor(request);
    Tokens.Token token = session.token();
    LOG.info(
        "{} signed in from {} ({})", token.name(), request.clientAddress(endpoint), token.issuer());
    Response response =
        uncached(
            new Session(
                token.name(),
                IsoTimeWriter.format(token.expires()),
                inCookie ? null : session.secret()));
    return inCookie ? cookie.set(response, session.secret(), sessions.life()) : response;
  }

  private Tokens.Issued sessionFor(Request request) throws IOException {
    Credentials given =
        request.json(new TypeReference<Credentials>() {}, EXAMPLE).orElse(Credentials.NONE);
    if (given.token() != null) {
      return sessions.beginWith(given.token().strip());
    }
    if (given.user() != null && given.password() != null && passwords != null) {
      String user =
          passwords.check(given.user(), given.password(), request.clientAddress(endpoint));
      return sessions.begin(user, "password");
    }
    if (given.user() == null && spnego != null) {
      Caller holder =
          spnego
              .identify(request)
              .orElseThrow(() -> ApiException.unauthorized("No Kerberos ticket was shown"));
      return sessions.begin(holder.name(), "ticket");
    }
    throw ApiException.badRequest(
        "This master signs people in by " + String.join(" or ", state(request).methods()));
  }

  private Response end(Request request) throws IOException {
    Optional<String> secret = secretIn(request);
    if (secret.isPresent()) {
      sessions.end(secret.get());
    }
    return cookie.clear(uncached(Map.of()));
  }

  private Optional<String> secretIn(Request request) {
    return request.credential("Bearer").or(() -> cookie.in(request));
  }

  private static Response uncached(Object answer) throws IOException {
    return Response.json(answer).withHeader("Cache-Control", "no-store");
  }

  @Override
  public void close() {
    tidier.close();
  }
}
