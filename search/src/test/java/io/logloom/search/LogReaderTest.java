package io.logloom.search;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads of events that are spread over sealed files, recent files and Kafka. */
class LogReaderTest {
  private static final List<String> TARGETS =
      List.of(
          "n",
          "n/app",
          "n/app/p1",
          "n/app2",
          "application_1_0001",
          "job_1_0002",
          "container_e3_1_0001_01_000003");

  private record Event(EventId id, String stream, String container, Level level) {}

  private final Random random = new Random(1);
  private final SearchablePartition rig =
      new SearchablePartition(
          StorePolicy.of(Settings.of(Map.of(StoreSettings.ROW_GROUP_BYTES.key(), "16384"))));
  private final List<Event> events = new ArrayList<>();

  @BeforeEach
  void spreadEvents() throws IOException {
    // The events' times are small numbers, which must not look misdated.
    rig.cluster.now = 2_000;
    TestPartition.Saver saver = rig.new Saver();
    for (int record = 0; record < 90; record++) {
      send(random.nextInt(6), 1 + random.nextInt(60), 10L * record);
      if (record < 70) {
        saver.catchUp(record == 30 ? List.of(rig.cluster.topic()) : List.of());
      }
    }
    events.sort(comparing(Event::id));
  }

  @Test
  void everySelectionEqualsAPlainScanEvenWithNoMemoryToSortIn() throws IOException {
    everySelectionEqualsAPlainScanEvenWithNoMemoryToSortIn(40);
  }

  @Test
  @Tag("slow")
  void everySelectionEqualsAPlainScanEvenWithNoMemoryToSortInAtLength() throws IOException {
    everySelectionEqualsAPlainScanEvenWithNoMemoryToSortIn(200);
  }

  private void everySelectionEqualsAPlainScanEvenWithNoMemoryToSortIn(int rounds)
      throws IOException {
    int found = 0;
    for (int round = 0; round < rounds; round++) {
      String target = TARGETS.get(random.nextInt(TARGETS.size()));
      Level level = Level.values()[random.nextInt(3) * random.nextInt(3)];
      long since = random.nextInt(600);
      long until = since + random.nextInt(900);
      List<EventId> expected =
          events.stream()
              .filter(event -> isOf(target, event) && event.level().compareTo(level) >= 0)
              .map(Event::id)
              .filter(id -> id.time() >= since && id.time() < until)
              .toList();
      Order order = Order.values()[random.nextInt(2)];

      SearchablePartition.Answer answer =
          rig.read(
              new Selection(Target.parse(target), level, since, until),
              order,
              rig.storage,
              round % 10 == 0 ? 1 : Long.MAX_VALUE);

      assertThat(answer.ids())
          .as("round %d", round)
          .isEqualTo(order == Order.OLDEST_FIRST ? expected : Lists.reverse(expected));
      found += expected.size();
    }
    assertThat(found).isGreaterThan(rounds * 50);
  }

  @Test
  void aFollowerGetsTheLastEventsAndThenNewOnesHoweverOld() throws IOException {
    List<EventId> expected =
        new ArrayList<>(
            events.subList(events.size() - 5, events.size()).stream().map(Event::id).toList());
    SearchablePartition.Answer answer = new SearchablePartition.Answer();
    Follower follower =
        answer.follower(
            8,
            () -> {
              if (answer.ids().isEmpty()) {
                return;
              }
              rig.cluster.append(rig.cluster.records.get(0).value().array());
              send(0, 1, 0);
              expected.add(events.get(events.size() - 1).id());
            });

    rig.follow(OptionalLong.of(5), follower);

    assertThat(answer.ids()).isEqualTo(expected);
    assertThat(rig.cluster.manifestsBeingRead).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyAFollowerKeepsKafkasRecordsWhileItsClientTakesThePast(boolean follow)
      throws IOException {
    List<Long> kept = new ArrayList<>();
    Follower client =
        new Follower() {
          @Override
          public boolean event(EventBatch batch, int row) {
            rig.state.positionsBeingRead.values().forEach(at -> kept.add(at.offset()));
            return false;
          }

          @Override
          public void notice(String text) {}
        };

    if (follow) {
      rig.follow(OptionalLong.empty(), client);
    } else {
      rig.reader().readLog(Selection.of(Target.ALL), OptionalLong.empty(), client);
    }

    assertThat(kept).isEqualTo(follow ? List.of(rig.cluster.checkpoint.offset()) : List.of());
    assertThat(rig.state.positionsBeingRead).isEmpty();
  }

  private static boolean isOf(String target, Event event) {
    return (event.stream() + "/").startsWith(target + "/")
        || event.container().equals(target)
        || event.container().contains(target.replaceFirst("^(application|job)_", "_e3_"))
            && !target.startsWith("n");
  }

  private void send(int source, int count, long time) {
    String stream = "n/app" + (source == 5 ? "2" : "") + "/p" + source % 2;
    String application = "1_000" + (1 + source / 4);
    String container = "container_e3_" + application + "_01_00000" + source;
    RecordEncoder encoder =
        new RecordEncoder(
            new Source(-source, StreamId.parse(stream))
                .with(Attributes.CONTAINER, container)
                .with(Attributes.YARN_APPLICATION, "application_" + application));
    for (int i = 0; i < count; i++) {
      Event event =
          new Event(
              new EventId(
                  1 + time + random.nextInt(random.nextInt(20) == 0 ? 500 : 5),
                  -source,
                  events.size()),
              stream,
              container,
              Level.values()[random.nextInt(5)]);
      encoder
          .begin(event.id().number(), event.id().time() * 1_000_000, event.level(), "")
          .message("text")
          .end();
      events.add(event);
    }
    rig.cluster.append(encoder.finish());
  }
}
