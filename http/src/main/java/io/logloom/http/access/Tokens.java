package io.logloom.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.ZooKeeperCache;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.Request;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Bearer tokens. Only a hash of each is stored; a token is 256 random bits, so a quick hash is as
 * good as a slow one. Safe for many threads.
 */
public final class Tokens implements Authenticator {
  /** The issuer of runs' tokens. Nobody can have this name. */
  public static final String LAUNCHER = "(launcher)";

  private static final String PATH = "/access/tokens";
  private static final Pattern FORM = Pattern.compile("logloom_([0-9a-f]{16})_[0-9a-f]{64}");
  private static final int ID_BYTES = 8;
  private static final int SECRET_BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();

  /**
   * What is known of a token.
   *
   * @param name whom it stands for
   * @param grants a service's rights; or, for a person, the most that their roles give through it
   * @param expires in epoch milliseconds
   */
  public record Token(
      String id, String name, Caller.Kind kind, List<Grant> grants, long expires, String issuer) {}

  /** {@code secret} is what its holder sends. It is known only at this moment. */
  public record Issued(Token token, String secret) {}

  private record Stored(Token token, String hash) {}

  private final Coordination coordination;
  private final Roles roles;
  private final InstantSource clock;
  private final ZooKeeperCache<Stored> stored;

  public Tokens(Coordination coordination, Roles roles, InstantSource clock) {
    this.coordination = coordination;
    this.roles = roles;
    this.clock = clock;
    this.stored = new ZooKeeperCache<>(coordination, Stored.class);
  }

  /** {@link Grant#ADMIN} as a person's only grant leaves them all that their roles give. */
  public Issued issue(
      String name, Caller.Kind kind, List<Grant> grants, Duration life, String issuer)
      throws IOException {
    Token token =
        new Token(
            randomHex(ID_BYTES), name, kind, grants, clock.millis() + life.toMillis(), issuer);
    String secret = "logloom_" + token.id() + "_" + randomHex(SECRET_BYTES);
    coordination.write(PATH + "/" + token.id(), new Stored(token, hashOf(secret)));
    return new Issued(token, secret);
  }

  /** Those that are valid. The others are forgotten on the way. */
  public List<Token> all() throws IOException {
    List<Token> valid = new ArrayList<>();
    for (Stored each : coordination.readChildren(PATH, Stored.class).values()) {
      if (each.token().expires() > clock.millis()) {
        valid.add(each.token());
      } else {
        revoke(each.token());
      }
    }
    return valid;
  }

  public void revoke(Token token) throws IOException {
    coordination.delete(PATH + "/" + token.id());
    stored.forget(PATH + "/" + token.id());
  }

  /** Nothing unless this is the secret of a valid token. */
  public Optional<Token> find(String secret) throws IOException {
    Matcher form = FORM.matcher(secret);
    return (form.matches()
            ? stored.read(PATH + "/" + form.group(1), Optional.empty())
            : Optional.<Stored>empty())
        .filter(
            known ->
                MessageDigest.isEqual(known.hash().getBytes(UTF_8), hashOf(secret).getBytes(UTF_8)))
        .map(Stored::token)
        .filter(token -> token.expires() > clock.millis());
  }

  /** Throws {@link ApiException} unless this is the secret of a valid token. */
  public Token require(String secret) throws IOException {
    return find(secret)
        .orElseThrow(
            () -> ApiException.unauthorized("The token is wrong, has expired or was revoked"));
  }

  /** Throws as {@link #require} does. */
  public Caller holderOf(String secret) throws IOException {
    Token token = require(secret);
    if (token.kind() == Caller.Kind.SERVICE) {
      return new Caller(token.name(), token.kind(), token.grants());
    }
    Caller person = roles.person(token.name());
    List<Grant> grants =
        person.grants().stream()
            .flatMap(
                held -> token.grants().stream().flatMap(limit -> held.narrowedTo(limit).stream()))
            .distinct()
            .toList();
    return new Caller(token.name(), token.kind(), grants, person.namespace());
  }

  @Override
  public Optional<Caller> identify(Request request) throws IOException {
    Optional<String> secret = request.credential("Bearer");
    return secret.isPresent() ? Optional.of(holderOf(secret.get())) : Optional.empty();
  }

  @Override
  public Optional<String> challenge() {
    return Optional.of("Bearer realm=\"Logloom\"");
  }

  private static String hashOf(String secret) {
    return Hashing.sha256().hashString(secret, UTF_8).toString();
  }

  private static String randomHex(int bytes) {
    byte[] random = new byte[bytes];
    RANDOM.nextBytes(random);
    return HexFormat.of().formatHex(random);
  }
}
