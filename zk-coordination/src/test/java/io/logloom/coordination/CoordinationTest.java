package io.logloom.coordination;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class CoordinationTest {
  private final Member first = new Member(0, "container_1", "a", 1, 100);
  private final Member successor = new Member(0, "container_2", "b", 2, 200);
  private TestZooKeeper zooKeeper;
  private Coordination coordination;
  private Checkpoints checkpoints;

  @BeforeEach
  void start() throws Exception {
    zooKeeper = TestZooKeeper.start();
    coordination = zooKeeper.coordination();
    checkpoints = new Checkpoints(coordination);
  }

  @AfterEach
  void stop() throws IOException {
    zooKeeper.close();
  }

  @Test
  void aFormerOwnerCanNeitherCommitNorClaim() throws IOException {
    PartitionAssigner.rebalance(coordination, List.of(first), 1);
    Ownership paused = checkpoints.claim(0, first).orElseThrow();
    assertThat(paused.commit("topic", 5, "one")).isEqualTo(Ownership.Outcome.COMMITTED);

    PartitionAssigner.rebalance(coordination, List.of(successor), 1);
    Ownership current = checkpoints.claim(0, successor).orElseThrow();

    assertThat(current.claimed()).isEqualTo(new Checkpoint(2, "topic", 5, "one"));
    assertThat(paused.commit("topic", 9, "stale")).isEqualTo(Ownership.Outcome.FENCED);
    assertThat(checkpoints.claim(0, first)).isEmpty();
    assertThat(current.commit("topic", 7, "two")).isEqualTo(Ownership.Outcome.COMMITTED);
    assertThat(checkpoints.all()).isEqualTo(Map.of(0, new Checkpoint(2, "topic", 7, "two")));
  }

  @Test
  void aCommitWithoutAnAnswerHasAnUnknownOutcome() throws Exception {
    PartitionAssigner.rebalance(coordination, List.of(first), 1);
    Ownership ownership = checkpoints.claim(0, first).orElseThrow();
    zooKeeper.server().stop();

    assertThat(ownership.commit("topic", 5, "one")).isEqualTo(Ownership.Outcome.UNKNOWN);
  }

  @Test
  void aSuccessorGetsThePartitionsWhileItsPredecessorIsStillAnnounced() throws IOException {
    Members members = new Members(coordination);
    try (Leadership leadership = Leadership.stand(coordination, "master");
        PartitionAssigner assigner =
            new PartitionAssigner(coordination, leadership::isLeader, () -> 3);
        Closeable killed = members.join(first)) {
      await()
          .until(
              () -> Assignment.current(coordination).partitionsOf(first).equals(List.of(0, 1, 2)));
      try (Closeable restarted = members.join(successor)) {
        await()
            .until(
                () ->
                    Assignment.current(coordination)
                        .partitionsOf(successor)
                        .equals(List.of(0, 1, 2)));
        assertThat(members.current()).containsExactly(successor);
      }
    }
  }

  @Test
  @Timeout(30)
  void aZnodeThatWasMadeAsAParentCanBeUpdated() throws IOException {
    coordination.write("/parent/child", successor);

    new Znode<>(coordination, "/parent", first).update(member -> member);

    assertThat(coordination.read("/parent", Member.class)).contains(first);
  }

  @Test
  void aChangeIsAppliedAgainToWhatAnotherHasWrittenMeanwhile() throws IOException {
    Znode<Member> znode = new Znode<>(coordination, "/member", first);
    assertThat(znode.read()).isEqualTo(first);
    List<Member> given = new ArrayList<>();

    znode.update(
        stored -> {
          if (given.isEmpty()) {
            assertDoesNotThrow(() -> coordination.write("/member", successor));
          }
          given.add(stored);
          return stored;
        });

    assertThat(given).containsExactly(first, successor);
    assertThat(znode.read()).isEqualTo(successor);
  }

  @Test
  void aDocumentThatNoZnodeHoldsIsRefusedWithItsSize() throws IOException {
    Member large = new Member(0, null, "h".repeat(1 << 20), 1, 100);

    assertThatThrownBy(() -> coordination.write("/large", large))
        .hasMessageContaining("a document of 10486");
    assertThat(coordination.read("/large", Member.class)).isEmpty();
  }

  @Test
  void aZnodeFromANewerReleaseIsRefused() throws Exception {
    coordination.client().create().forPath("/assignment", "{\"version\":2}".getBytes(UTF_8));

    assertThatThrownBy(() -> Assignment.current(coordination))
        .hasMessageContaining("format 2 by a newer Logloom");
  }
}
