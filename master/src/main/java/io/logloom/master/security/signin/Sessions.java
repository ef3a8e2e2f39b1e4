package io.logloom.master.security.signin;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.access.Tokens;
import io.logloom.http.access.Tokens.Issued;
import io.logloom.http.access.Tokens.Token;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The tokens that signing in gives. They have a special issuer, which no user's name can equal. */
record Sessions(Tokens tokens, Duration life, InstantSource clock) {
  private static final int MAX_EACH = 100;
  private static final String ISSUER = "session:";
  private static final String BY_TOKEN = ISSUER + "token:";

  /** For someone who has just proved who they are, by this method. */
  Issued begin(String user, String method) throws IOException {
    return tokens.issue(user, Caller.Kind.PERSON, List.of(Grant.ADMIN), life, ISSUER + method);
  }

  /** A session for a token. It has no more rights than the token, and expires no later. */
  Issued beginWith(String secret) throws IOException {
    Token token = tokens.require(secret);
    if (isSession(token)) {
      throw ApiException.badRequest("That is a session; give a token from 'logloom token'");
    }
    Duration left = Duration.ofMillis(Math.min(life.toMillis(), token.expires() - clock.millis()));
    return tokens.issue(token.name(), token.kind(), token.grants(), left, BY_TOKEN + token.id());
  }

  /** Leaves any other token alone. */
  void end(String secret) throws IOException {
    Optional<Token> session = tokens.find(secret).filter(Sessions::isSession);
    if (session.isPresent()) {
      tokens.revoke(session.get());
    }
  }

  /**
   * Removes the sessions that have expired, those whose token was revoked, and the oldest of
   * someone who has very many.
   */
  void tidy() throws IOException {
    List<Token> valid = tokens.all();
    Set<String> standing = valid.stream().map(token -> BY_TOKEN + token.id()).collect(toSet());
    Multiset<String> kept = HashMultiset.create();
    for (Token session :
        valid.stream()
            .filter(Sessions::isSession)
            .sorted(comparingLong(Token::expires).reversed())
            .toList()) {
      boolean orphan =
          session.issuer().startsWith(BY_TOKEN) && !standing.contains(session.issuer());
      if (orphan || kept.add(session.kind() + " " + session.name(), 1) >= MAX_EACH) {
        tokens.revoke(session);
      }
    }
  }

  private static boolean isSession(Token token) {
    return token.issuer().startsWith(ISSUER);
  }
}
