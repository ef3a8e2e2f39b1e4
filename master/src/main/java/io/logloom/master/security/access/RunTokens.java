package io.logloom.master.security.access;

import io.logloom.coordination.Coordination;
import io.logloom.core.PeriodicTask;
import io.logloom.core.event.Scope;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.Right;
import io.logloom.http.access.Roles;
import io.logloom.http.access.Tokens;
import io.logloom.master.cluster.programs.Programs;
import io.logloom.master.cluster.programs.RunHistory;
import io.logloom.record.StreamId;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;

/** The tokens with which runs write their own streams. Every master revokes those of ended runs. */
public final class RunTokens implements Programs.TokenIssuer, Closeable {

  /** A run cannot be given another, and may go on for years. */
  private static final Duration LIFE = Duration.ofDays(3660);

  /** A younger token may be of a run that is still being launched. */
  private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

  private static final Duration PERIOD = Duration.ofSeconds(15);

  private final Tokens tokens;
  private final RunHistory history;
  private final InstantSource clock;
  private final PeriodicTask sweeper;

  public RunTokens(Coordination coordination, RunHistory history, InstantSource clock) {
    this.clock = clock;
    this.tokens = new Tokens(coordination, new Roles(coordination, user -> Set.of()), clock);
    this.history = history;
    this.sweeper = new PeriodicTask("revoke the tokens of ended runs", this::sweep).every(PERIOD);
  }

  /** The token has the run's id for its name. */
  @Override
  public String issue(StreamId stream, String run) throws IOException {
    Scope own = Scope.of(stream);
    return tokens
        .issue(
            run, Caller.Kind.SERVICE, List.of(new Grant(Right.WRITE, own)), LIFE, Tokens.LAUNCHER)
        .secret();
  }

  private void sweep() throws IOException {
    for (Tokens.Token token : tokens.all()) {
      if (token.issuer().equals(Tokens.LAUNCHER) && isSpent(token)) {
        tokens.revoke(token);
      }
    }
  }

  private boolean isSpent(Tokens.Token token) throws IOException {
    long age = clock.millis() - (token.expires() - LIFE.toMillis());
    return history
        .status(token.name())
        .map(run -> run.status().isFinal())
        .orElse(age > ABANDONED_AFTER.toMillis());
  }

  @Override
  public void close() {
    sweeper.close();
  }
}
