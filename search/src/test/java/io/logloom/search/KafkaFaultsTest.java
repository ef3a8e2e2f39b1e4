package io.logloom.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.event.EventBatch;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.Settings;
import io.logloom.search.output.EventSink;
import io.logloom.search.plan.ReadMemory;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.store.Store;
import io.logloom.store.owner.StorePolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Saving and reading when Kafka's log changes. No event has a source, so none passes for a resend.
 */
class KafkaFaultsTest {
  private final TestPartition rig = new TestPartition(StorePolicy.of(Settings.of(Map.of())));
  private final MemoryCluster cluster = rig.cluster;
  private final List<String> sent = new ArrayList<>();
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
    send(8);
    saver.catchUp(List.of());
    cluster.electUncleanly(5);
    send(later);
    TestPartition.Answer unsaved = rig.readAll();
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

  @Test
  void theEpochTellsWhereANewLeadersClockIsBehind() throws IOException {
    send(8);
    saver.catchUp(List.of());
    cluster.electUncleanly(5);
    cluster.now -= 60_000;
    send(4);
    flush();

    assertThat(rig.publicMessages()).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(rig.manifest().losses().gaps()).allMatch(gap -> gap.from() <= gap.until());
  }

  @Test
  void whatOnlyTheBufferStillHasIsSaved() throws IOException {
    send(3);
    saver.poll();
    cluster.electUncleanly(1);
    flush();

    assertThat(rig.publicMessages()).containsExactlyInAnyOrderElementsOf(sent);
  }

  @ParameterizedTest
  @CsvSource({"2", "5", "7"})
  void aTopicWithoutAnIdThatIsCreatedAnewLosesNothing(int later) throws IOException {
    send(5);
    saver.catchUp(List.of());
    cluster.records.clear();
    send(later);
    saver = rig.new Saver();
    flush();

    assertThat(rig.publicMessages()).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(rig.readAll().ids()).doesNotHaveDuplicates();
    assertThat(rig.readAll().notices()).singleElement().asString().contains("created anew");
  }

  @Test
  void anUpgradeThatGivesTheTopicAnIdRepeatsNothing() throws IOException {
    send(5);
    saver.catchUp(List.of());
    cluster.topicId = "given";
    cluster.leaderEpoch++;
    send(2);
    assertThat(rig.readAll().messages()).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(cluster.checkpoint.lag(cluster.topic(), 0)).isEqualTo(2);
    flush();

    assertThat(rig.publicMessages()).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(rig.readAll().notices()).isEmpty();
  }

  @Test
  void aFollowerGoesOnWhereTheLogsPart() throws IOException {
    send(4);
    TestPartition.Answer answer = new TestPartition.Answer();
    EventSink follower =
        new EventSink() {
          @Override
          public boolean event(EventBatch batch, int row) {
            return answer.event(batch, row) && answer.ids().size() < 7;
          }

          @Override
          public void notice(String text) {
            answer.notice(text);
          }

          @Override
          public void idle() {
            if (answer.ids().size() == 4 && sent.size() == 4) {
              cluster.electUncleanly(2);
              send(3);
            }
          }
        };

    new LogReader(cluster, new Store(rig.storage), ReadMemory.ofHeap())
        .readLog(Selection.of(Target.ALL), OptionalLong.empty(), true, follower);

    assertThat(answer.messages()).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(answer.notices()).singleElement().asString().contains("from offset 2");
  }

  @Test
  void aReadGivesWhatIsSavedOfAPartitionWithoutALeaderAndNamesIt() throws IOException {
    send(1);
    saver.catchUp(List.of());
    send(1);
    cluster.leaderless = true;

    assertThat(rig.readAll().messages()).containsExactly("event 0");
    assertThat(rig.readAll().notices())
        .singleElement()
        .asString()
        .endsWith("no leader for partition 0");
  }

  @Test
  void aRecordFromTheFutureExpiresNothing() throws IOException {
    send(2);
    flush();
    send(1);
    KafkaRecord last = cluster.records.get(2);
    long future = cluster.now + Duration.ofDays(30_000).toMillis();
    cluster.records.set(2, new KafkaRecord(0, 2, future, last.value()));

    saver.poll();
    while (saver.upkeep(List.of())) {
      assertThat(rig.publicMessages()).contains("event 0", "event 1");
    }

    assertThat(rig.readAll().messages()).containsExactlyInAnyOrderElementsOf(sent);
  }

  /** All with one time of their own, so that only offsets tell their ids apart. */
  private void send(int events) {
    IntStream.range(0, events)
        .forEach(
            i -> {
              String message = "event " + sent.size();
              sent.add(message);
              cluster.append(
                  "{\"timestamp\":\"2027-01-01T10:00:00Z\",\"message\":\"%s\"}"
                      .formatted(message)
                      .getBytes(UTF_8));
            });
  }

  private void flush() throws IOException {
    TopicState upTo = cluster.topic();
    saver.catchUp(List.of(upTo));
    assertThat(rig.manifest().hasSealed(upTo.id(), upTo.endOffsets().get(0))).isTrue();
  }
}
