package io.logloom.master.security.signin;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.TestZooKeeper;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.access.Roles;
import io.logloom.http.access.Tokens;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class SessionsTest {
  private Instant now = Instant.EPOCH;

  @Test
  void sessionsDoNotPileUp() throws Exception {
    try (TestZooKeeper server = TestZooKeeper.start()) {
      Coordination zooKeeper = server.coordination();
      Tokens tokens = new Tokens(zooKeeper, new Roles(zooKeeper, user -> Set.of()), () -> now);
      Sessions sessions = new Sessions(tokens, Duration.ofHours(1), () -> now);
      Tokens.Issued brief =
          tokens.issue(
              "job", Caller.Kind.SERVICE, List.of(Grant.ADMIN), Duration.ofMinutes(9), "admin");
      assertThat(sessions.beginWith(brief.secret()).token().expires())
          .isEqualTo(brief.token().expires());
      sessions.end(brief.secret());
      assertThat(tokens.find(brief.secret())).isPresent();

      Tokens.Token oldest = sessions.begin("alice", "password").token();
      now = now.plusSeconds(1);
      for (int i = 0; i < 100; i++) {
        sessions.begin("alice", "password");
      }
      sessions.tidy();
      assertThat(tokens.all()).hasSize(102).doesNotContain(oldest);

      now = now.plus(sessions.life());
      sessions.tidy();
      List<String> left = zooKeeper.call(zk -> zk.getChildren().forPath("/access/tokens"));
      assertThat(left).isEmpty();
    }
  }
}
