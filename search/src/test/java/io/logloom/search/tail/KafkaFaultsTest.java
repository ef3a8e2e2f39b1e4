package io.logloom.search.tail;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.TopicState;
import io.logloom.search.Follower;
import io.logloom.search.SearchablePartition;
import io.logloom.store.testing.MemoryCluster;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Reads, before and after saving, when Kafka's log changes. No event has a source, so none passes
 * for a resend.
 */
class KafkaFaultsTest {
  private final SearchablePartition rig = new SearchablePartition();
  private final MemoryCluster cluster = rig.cluster;
  private final List<String> sent = rig.sent;
  private TestPartition.Saver saver;

  @BeforeEach
  void start() throws IOException {
    cluster.topicId = TopicState.NO_ID;
    saver = rig.new Saver();
  }

  @ParameterizedTest
  @CsvSource({"1,false", "3,false", "9,false", "1,true", "3,true", "9,true"})
  void aShorterLogRepeatsNothingAndLosesNothingThatCameLater(int later, boolean restart)
      throws IOException {
    rig.sendWithoutSource(8);
    saver.catchUp(List.of());
    cluster.electUncleanly(5);
    rig.sendWithoutSource(later);
    SearchablePartition.Answer unsaved = rig.readAll();
    assertThat(unsaved.messages()).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(unsaved.notices()).singleElement().asString().contains("from offset 5");

    saver = restart ? rig.new Saver() : saver;
    flush();

    assertThat(rig.publicMessages()).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(rig.readAll().ids()).isEqualTo(unsaved.ids()).doesNotHaveDuplicates();
    assertThat(rig.manifest().losses().gaps())
        .singleElement()
        .matches(gap -> gap.from() <= gap.until());
  }

  @ParameterizedTest
  @CsvSource({"2", "5", "7"})
  void aTopicWithoutAnIdThatIsCreatedAnewLosesNothing(int later) throws IOException {
    rig.sendWithoutSource(5);
    saver.catchUp(List.of());
    cluster.records.clear();
    rig.sendWithoutSource(later);
    saver = rig.new Saver();
    flush();

    assertThat(rig.publicMessages()).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(rig.readAll().ids()).doesNotHaveDuplicates();
    assertThat(rig.readAll().notices()).singleElement().asString().contains("created anew");
  }

  @Test
  void anUpgradeThatGivesTheTopicAnIdRepeatsNothing() throws IOException {
    rig.sendWithoutSource(5);
    saver.catchUp(List.of());
    cluster.topicId = "given";
    cluster.leaderEpoch++;
    rig.sendWithoutSource(2);
    assertThat(rig.readAll().messages()).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(cluster.checkpoint.lag(cluster.topic(), 0)).isEqualTo(2);
    flush();

    assertThat(rig.publicMessages()).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(rig.readAll().notices()).isEmpty();
  }

  @Test
  void aFollowerGoesOnWhereTheLogsPart() throws IOException {
    rig.sendWithoutSource(4);
    SearchablePartition.Answer answer = new SearchablePartition.Answer();
    Follower follower =
        answer.follower(
            7,
            () -> {
              if (answer.ids().size() == 4 && sent.size() == 4) {
                cluster.electUncleanly(2);
                rig.sendWithoutSource(3);
              }
            });

    rig.follow(OptionalLong.empty(), follower);

    assertThat(answer.messages()).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(answer.notices()).singleElement().asString().contains("from offset 2");
  }

  @Test
  void aReadGivesWhatIsSavedOfAPartitionWithoutALeaderAndNamesIt() throws IOException {
    rig.sendWithoutSource(1);
    saver.catchUp(List.of());
    rig.sendWithoutSource(1);
    cluster.leaderless = true;

    assertThat(rig.readAll().messages()).containsExactly("event 0");
    assertThat(rig.readAll().notices())
        .singleElement()
        .asString()
        .endsWith("no leader for partition 0");
  }

  @Test
  void aReadGoesOnWithoutAPartitionOfWhichKafkaGivesNothing() throws IOException {
    rig.sendWithoutSource(1);
    saver.catchUp(List.of());
    rig.sendWithoutSource(1);
    cluster.stalled = true;
    rig.state.ticker.setAutoIncrementStep(Duration.ofSeconds(1));

    SearchablePartition.Answer answer = rig.readAll();

    assertThat(answer.messages()).containsExactly("event 0");
    assertThat(answer.notices()).singleElement().asString().endsWith("nothing of partitions [0]");
  }

  @Test
  void aRecordFromTheFutureExpiresNothing() throws IOException {
    rig.sendWithoutSource(2);
    flush();
    rig.sendWithoutSource(1);
    KafkaRecord last = cluster.records.get(2);
    long future = cluster.now + Duration.ofDays(30_000).toMillis();
    cluster.records.set(2, new KafkaRecord(0, 2, future, last.value()));

    saver.poll();
    while (saver.maintain(List.of())) {
      assertThat(rig.publicMessages()).contains("event 0", "event 1");
    }

    assertThat(rig.readAll().messages()).containsExactlyInAnyOrderElementsOf(sent);
  }

  private void flush() throws IOException {
    TopicState upTo = cluster.topic();
    saver.catchUp(List.of(upTo));
    assertThat(rig.manifest().hasSealed(upTo.id(), upTo.endOffsets().get(0))).isTrue();
  }
}
