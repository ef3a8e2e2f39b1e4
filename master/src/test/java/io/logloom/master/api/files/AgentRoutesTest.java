package io.logloom.master.api.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.api.Status.Agent;
import io.logloom.coordination.TestZooKeeper;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

final class AgentRoutesTest {
  private static final Instant SEEN = Instant.parse("2024-02-29T13:04:05Z");

  @Test
  void agentThatStopsReportingIsSilentAndThenForgotten() throws Exception {
    try (TestZooKeeper zooKeeper = TestZooKeeper.start()) {
      Agent report = new Agent("node7", 1, 2, 0, List.of(), SEEN.toString(), false);
      zooKeeper.coordination().write("/agents/a", report);

      assertThat(after(Duration.ofSeconds(30), zooKeeper)).containsExactly(report);
      assertThat(after(Duration.ofMinutes(2), zooKeeper)).singleElement().matches(Agent::silent);
      assertThat(after(Duration.ofDays(2), zooKeeper)).isEmpty();
      assertThat(zooKeeper.coordination().read("/agents/a", Agent.class)).isEmpty();
    }
  }

  private static List<Agent> after(Duration time, TestZooKeeper zooKeeper) throws IOException {
    return new AgentRoutes(zooKeeper.coordination(), () -> SEEN.plus(time)).current();
  }
}
