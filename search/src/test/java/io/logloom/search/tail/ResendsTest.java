package io.logloom.search.tail;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.ingest.SeenSource;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.SearchablePartition;
import io.logloom.search.SeenNumbers;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.scan.ReadMemory;
import io.logloom.store.LatestSources;
import io.logloom.store.Store;
import io.logloom.store.storage.Storage;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Readers of Kafka meet files that are sent again, and that only the store knows. */
final class ResendsTest {
  private static final String STREAM = "ann/yarn/stderr";

  private final SearchablePartition rig =
      new SearchablePartition(TestPartition.withManifestSources(0));
  private final TestPartition.Saver saver = rig.new Saver();
  private final Set<String> outOfReach = new HashSet<>();
  private final Storage disk = rig.withMissingBlocks(outOfReach);
  private final List<String> warnings = new ArrayList<>();

  ResendsTest() throws IOException {}

  @Test
  void aFeedThatMetAFileMidwayKnowsItsBeginning() throws IOException {
    save(1, 0, 2);
    try (EventFeed feed = feedFromHere()) {
      rig.sendFile(STREAM, 1, 2, 3);
      // The saver is ahead, so what it has stored of this file cannot be used at first.
      save(1, 3, 4);
      assertThat(drain(feed)).containsExactly("1#2", "1#3");

      rig.sendFile(STREAM, 1, 0, 5);
      assertThat(drain(feed)).containsExactly("1#4");
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void aFeedBehindTheSaverMissesNothingEvenIfTheClockWentBack() throws IOException {
    try (EventFeed feed = feedFromHere()) {
      save(1, 0, 2);
      rig.sendFile(STREAM, 2, 0, 1);
      rig.cluster.now -= 1_000;
      save(2, 1, 2);

      assertThat(drain(feed)).containsExactly("1#0", "1#1", "2#0", "2#1");
    }
  }

  @Test
  void aFeedGoesOnWithoutTheStoreSaysSoAndReturnsToIt() throws IOException {
    IntStream.range(0, 3).forEach(source -> rig.sendFile(STREAM, source, 0, 1));
    saver.saveAtOnce();
    outOfReach.addAll(rig.files(".sources"));
    try (EventFeed feed = feedFromHere()) {
      rig.sendFile(STREAM, 0, 0, 1);
      rig.sendFile(STREAM, 1, 0, 1);
      assertThat(drain(feed)).containsExactly("0#0", "1#0");
      assertThat(warnings).singleElement().asString().contains("may appear twice");

      outOfReach.clear();
      rig.state.ticker.advance(Duration.ofMinutes(1));
      rig.sendFile(STREAM, 2, 0, 1);
      assertThat(drain(feed)).isEmpty();
    }
  }

  @Test
  void aFollowerOutlivesTheSourceFilesThatItBeganWith() throws IOException {
    save(0, 0, 1);
    String first = rig.files(".sources").get(0);
    SearchablePartition.Answer answer = new SearchablePartition.Answer();
    AtomicInteger idle = new AtomicInteger();
    reader()
        .follow(
            Selection.of(Target.parse("ann")),
            OptionalLong.of(0),
            Round.none(0),
            null,
            answer.follower(
                1,
                () -> {
                  if (idle.incrementAndGet() == 3) {
                    for (int source = 0; rig.files(".sources").contains(first); source++) {
                      rig.sendFile("bob/yarn/stderr", source, 0, 1);
                      saver.saveAtOnce();
                      saver.sweep();
                    }
                    rig.sendFile(STREAM, 0, 0, 2);
                  }
                }));

    assertThat(answer.messages()).containsExactly(STREAM + " 0#1");
    assertThat(answer.notices()).isEmpty();
  }

  /** Each try at a lost block takes about a second, and a tail can have thousands of sources. */
  @Test
  void aReadTriesAnUnreadableSourceFileOnceAndSaysSo() throws IOException {
    save(0, 0, 1);
    IntStream.range(1, 10).forEach(source -> rig.sendFile(STREAM, source, 0, 1));
    String file = rig.files(".sources").get(0);
    List<Object> tried = new ArrayList<>();
    Storage failing =
        rig.withMissingBlocks(
            new HashSet<>() {
              @Override
              public boolean contains(Object path) {
                return path.equals(file) && tried.add(path);
              }
            });

    SearchablePartition.Answer answer =
        rig.read(Selection.of(Target.ALL), Order.OLDEST_FIRST, failing, Long.MAX_VALUE);

    assertThat(answer.messages()).hasSize(10);
    assertThat(answer.notices()).singleElement().asString().contains("may appear twice");
    assertThat(tried).hasSize(1);
  }

  @Test
  void seenNumbersAreThoseOfFilesAndTailOrNoneAtAll() throws IOException {
    save(1, 0, 2);
    save(2, 0, 1);
    rig.sendFile(STREAM, 1, 5, 6);
    SeenNumbers numbers = new SeenNumbers(reader(), rig.state, stream -> true);
    assertThat(numbers.of(0, keyOf(1), Duration.ZERO)).contains(List.of(0L, 2L, 5L, 6L));
    assertThat(numbers.of(-1, keyOf(1), Duration.ZERO)).contains(List.of(0L, 2L, 5L, 6L));
    assertThat(numbers.of(0, keyOf(3), Duration.ZERO)).contains(List.of());

    outOfReach.addAll(rig.files(".sources"));
    assertThat(numbers.of(0, keyOf(2), Duration.ofSeconds(9))).isEmpty();
  }

  private static long keyOf(long source) {
    return SeenSource.keyOf(StreamId.parse(STREAM), source);
  }

  private LogReader reader() {
    return new LogReader(rig.state, new Store(disk), ReadMemory.ofHeap());
  }

  private void save(long source, int from, int to) throws IOException {
    rig.sendFile(STREAM, source, from, to);
    saver.saveAtOnce();
  }

  private EventFeed feedFromHere() throws IOException {
    LatestSources sources =
        new LatestSources(new Store(disk), rig.state::checkpoints, rig.state.ticker, warnings::add);
    return new EventFeed(
        rig.state,
        sources::of,
        EventFeed.Position.endOf(rig.cluster.topic(), Map.of()),
        origin -> true,
        warnings::add);
  }

  private List<String> drain(EventFeed feed) throws IOException {
    List<String> messages = new ArrayList<>();
    while (feed.position().partitions().get(0).offset() < rig.cluster.records.size()) {
      feed.poll(
          batch ->
              IntStream.range(0, batch.size())
                  .forEach(
                      row -> messages.add(batch.message.get(row).substring(STREAM.length() + 1))));
    }
    return messages;
  }
}
