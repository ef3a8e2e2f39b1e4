package io.logloom.coordination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.logloom.core.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.curator.test.InstanceSpec;
import org.apache.zookeeper.client.FourLetterWordMain;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of request that we send, against the oldest server that is supported. */
class OldestServerTest {
  private static final String HOST = "127.0.0.1";
  private static final int PORT = InstanceSpec.getRandomPort();
  private static Process server;

  private final Member first = new Member(0, "container_1", "a", 1, 100);
  private final Member second = new Member(1, "container_2", "b", 2, 200);
  private Coordination coordination;

  @BeforeAll
  static void startServer(@TempDir Path directory) throws IOException {
    Path configuration =
        Files.writeString(
            directory.resolve("zoo.cfg"),
            "dataDir=%s\nclientPortAddress=%s\nclientPort=%d\nadmin.enableServer=false\n"
                .formatted(directory, HOST, PORT));
    server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dzookeeper.jmx.log4j.disable=true",
                "-cp",
                "target/oldest-server/*",
                "org.apache.zookeeper.server.ZooKeeperServerMain",
                configuration.toString())
            .redirectErrorStream(true)
            .redirectOutput(Path.of("target", "oldest-server.log").toFile())
            .start();
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(() -> FourLetterWordMain.send4LetterWord(HOST, PORT, "srvr").contains(": 3.5.5-"));
  }

  @AfterAll
  static void stopServer() throws InterruptedException {
    server.destroyForcibly().waitFor();
  }

  @BeforeEach
  void connect(TestInfo test) throws IOException {
    String quorum = "%s:%d/%s".formatted(HOST, PORT, test.getTestMethod().orElseThrow().getName());
    coordination = Coordination.connect(Settings.of(Map.of("zookeeper.quorum", quorum)));
  }

  @AfterEach
  void disconnect() {
    coordination.close();
  }

  @Test
  void saversThatComeAndGoAreNoticedWithoutWaitingForTheNextCheck() throws IOException {
    Members members = new Members(coordination);
    try (PartitionAssigner assigner =
        new PartitionAssigner(coordination, () -> true, () -> 2, Duration.ofDays(1))) {
      awaitPartitionsOfFirst(0);
      try (Closeable stays = members.join(first)) {
        awaitPartitionsOfFirst(2);
        try (Closeable leaves = members.join(second)) {
          awaitPartitionsOfFirst(1);
        }
        awaitPartitionsOfFirst(2);
      }
    }
  }

  @Test
  void checkpointsAreClaimedCommittedAndRead() throws IOException {
    Checkpoints checkpoints = new Checkpoints(coordination);
    PartitionAssigner.rebalance(coordination, List.of(first), 2);

    checkpoints.claim(0, first).orElseThrow().commit("topic", 5, "one");
    checkpoints.claim(1, first).orElseThrow().commit("topic", 7, "two");

    assertThat(checkpoints.all())
        .isEqualTo(
            Map.of(
                0, new Checkpoint(1, "topic", 5, "one"), 1, new Checkpoint(1, "topic", 7, "two")));
  }

  @Test
  void leadershipPassesOn() throws IOException {
    Leadership earlier = Leadership.stand(coordination, "earlier");
    await().until(earlier::isLeader);
    try (Leadership later = Leadership.stand(coordination, "later")) {
      await().until(() -> Leadership.candidates(coordination).equals(List.of("earlier", "later")));

      earlier.close();

      await().until(later::isLeader);
    }
  }

  @Test
  void documentsAreWrittenUpdatedListedAndDeleted() throws IOException {
    coordination.write("/parent/empty/child", first);
    coordination.writeEphemeral("/parent/one", second);
    coordination.writeEphemeral("/parent/one", first);
    new Znode<>(coordination, "/parent/two", first).update(member -> member);
    new Znode<>(coordination, "/parent/two", first).update(member -> second);
    assertThat(coordination.readChildren("/parent", Member.class))
        .isEqualTo(Map.of("one", first, "two", second));

    coordination.delete("/parent");

    assertThat(coordination.readChildren("/parent", Member.class)).isEmpty();
  }

  private void awaitPartitionsOfFirst(int count) {
    await().until(() -> Assignment.current(coordination).partitionsOf(first).size() == count);
  }
}
