package io.logloom.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.tail.Round;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A follower whose master stops, and which goes on with another. */
class ResumedFollowerTest {
  private final SearchablePartition rig = new SearchablePartition();
  private final TestPartition.Saver saver = rig.new Saver();
  private final List<String> sent = new ArrayList<>();
  private final Client client = new Client();
  private Random random = new Random(0);

  ResumedFollowerTest() throws IOException {}

  /** Keeps only what a command does: the text of its round, and its last event. */
  private class Client implements Follower {
    final List<String> messages = new ArrayList<>();
    final List<String> notices = new ArrayList<>();
    String round = Round.none(rig.cluster.now).toString();
    @Nullable EventId after;
    int stepsLeft;
    boolean isComplete;

    /** The master stops after this many events and pauses. */
    void follow(OptionalLong last, int steps) {
      stepsLeft = steps;
      try {
        rig.reader().follow(Selection.of(Target.ALL), last, Round.parse(round), after, this);
      } catch (IOException e) {
        assertThat(e).hasMessage("stopped");
      }
    }

    void followToEnd(OptionalLong last) {
      isComplete = true;
      follow(last, Integer.MAX_VALUE);
    }

    @Override
    public void begin(Round next) {
      round = next.toString();
      after = null;
    }

    @Override
    public boolean event(EventBatch batch, int row) throws IOException {
      idle();
      after = batch.eventId(row);
      return messages.add(batch.message.get(row));
    }

    @Override
    public void idle() throws IOException {
      if (stepsLeft-- <= 0) {
        throw new IOException("stopped");
      }
    }

    @Override
    public void notice(String text) {
      notices.add(text);
    }

    @Override
    public boolean isComplete() {
      return isComplete;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void itGetsEachEventOnceWhereverItBreaksOff(int seed) throws IOException {
    random = new Random(seed);
    for (int life = 0; life < 60; life++) {
      for (int records = random.nextInt(6); records > 0; records--) {
        // Often in the millisecond of the record before it.
        rig.cluster.now -= random.nextInt(2);
        if (random.nextInt(4) == 0 && !sent.isEmpty()) {
          int earlier = random.nextInt(rig.cluster.records.size());
          rig.cluster.now++;
          rig.cluster.append(rig.cluster.records.get(earlier).value().array());
        } else {
          send(1 + random.nextInt(5));
        }
      }
      if (random.nextInt(3) == 0) {
        saver.catchUp(random.nextInt(4) == 0 ? List.of(rig.cluster.topic()) : List.of());
      }
      client.follow(OptionalLong.empty(), random.nextInt(25));
    }
    client.followToEnd(OptionalLong.empty());

    assertThat(client.messages).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(client.notices).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void theEventsBeforeItsTailStayLeftOut(int tail) throws IOException {
    rig.send("n/a/p", "1", "2", "3", "4", "5");
    saver.flush();
    List<String> expected = new ArrayList<>(List.of("3", "4", "5").subList(3 - tail, 3));
    for (int steps = 0;
        client.round.endsWith("-0-0") || client.messages.size() < tail / 2;
        steps++) {
      client.follow(OptionalLong.of(tail), steps);
    }
    rig.send("n/a/p", "6", "7", "8", "9");
    expected.addAll(List.of("6", "7", "8", "9"));
    saver.flush();

    client.followToEnd(OptionalLong.of(tail));

    assertThat(client.messages).isEqualTo(expected);
  }

  @Test
  void itIsToldIfKafkaNoLongerHasItsPosition() throws IOException {
    send(1);
    client.follow(OptionalLong.empty(), 20);
    send(1);
    send(1);
    saver.flush();
    rig.cluster.earliestOffset = 3;

    client.followToEnd(OptionalLong.empty());

    assertThat(client.messages).containsExactlyInAnyOrderElementsOf(sent);
    assertThat(client.notices).singleElement().asString().contains("may have been missed");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPartitionWithoutALeaderIsMissingOnlyIfItStillIsAtTheEnd(boolean returns)
      throws IOException {
    rig.state.ticker.setAutoIncrementStep(Duration.ofSeconds(1));
    Client waiting =
        new Client() {
          @Override
          public void delay(String text) {
            rig.cluster.leaderless = !returns;
            isComplete = true;
          }

          @Override
          public boolean isComplete() {
            rig.cluster.leaderless |= !isComplete;
            return isComplete;
          }
        };

    waiting.follow(OptionalLong.empty(), 100);

    assertThat(waiting.isComplete).isTrue();
    assertThat(waiting.notices).hasSize(returns ? 0 : 1).allMatch(it -> it.contains("no leader"));
  }

  /** Their times are in no order. */
  private void send(int events) {
    RecordEncoder encoder =
        new RecordEncoder(new Source(random.nextInt(3), StreamId.parse("n/a/p")));
    for (int i = 0; i < events; i++) {
      long time = rig.cluster.now - random.nextInt(1_000);
      encoder.begin(sent.size(), time * 1_000_000, Level.INFO, "").message("e" + sent.size()).end();
      sent.add("e" + sent.size());
    }
    rig.cluster.append(encoder.finish());
  }
}
