package io.logloom.search.tail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import io.logloom.core.decorate.Step;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.search.Follower;
import io.logloom.search.KnownStreams;
import io.logloom.search.LevelCounts;
import io.logloom.search.LogReader;
import io.logloom.search.RandomLog;
import io.logloom.search.SearchablePartition;
import io.logloom.search.SearchablePartition.Answer;
import io.logloom.search.aggregate.Count;
import io.logloom.search.aggregate.Leaks;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.scan.EventSink;
import io.logloom.search.scan.ReadMemory;
import io.logloom.store.Store;
import io.logloom.store.testing.MemoryCluster;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads that share one tail, in the heap, in scratch files and beyond both. */
final class SharedTailTest {
  private static final long MUCH = 1 << 30;
  private static final Selection ALL = Selection.of(Target.ALL);

  private final RandomLog log = new RandomLog();
  private final SearchablePartition rig = log.rig;
  private final MemoryCluster cluster = rig.cluster;
  private final TestPartition.Saver saver = rig.new Saver();
  private final List<String> sent = new ArrayList<>();

  @TempDir Path scratch;
  private SharedTail tail;
  private LogReader reader;

  SharedTailTest() throws IOException {}

  @BeforeEach
  void shareInTheHeap() {
    share(MUCH, MUCH);
  }

  @AfterEach
  void noFileIsLeft() throws IOException {
    tail.close();
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aReadFetchesOnlyWhatNoOtherHasAndNothingIfAllIsSaved() throws IOException {
    send(4);
    saver.saveAtOnce();
    assertComplete();
    assertThat(rig.state.consumers).hasValue(0);

    send(5);
    assertComplete();
    assertComplete();
    assertThat(rig.state.consumers).hasValue(1);
    saver.poll();
    saver.partition.checkpoint();
    send(2);
    assertComplete();
    assertThat(rig.state.recordsFetched).hasValue(7);
  }

  @ParameterizedTest
  @ValueSource(longs = {MUCH, 2 << 20})
  void manyReadsAtOnceFetchEachRecordOnce(long heapBytes) throws Exception {
    share(heapBytes, MUCH);
    sendLarge(30);
    Callable<Answer> read = () -> read(ALL, Order.OLDEST_FIRST);
    ExecutorService threads = Executors.newFixedThreadPool(10);
    try {
      for (Future<Answer> answer : threads.invokeAll(Collections.nCopies(10, read))) {
        assertThat(answer.get().messages()).isEqualTo(sent);
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(rig.state.recordsFetched).hasValue(30);
  }

  /** Checkpoints fall in the middle of pages and of files, and resends cross them. */
  @ParameterizedTest
  @CsvSource({"1000000000,0", "40000,1000000000", "0,1000000000", "20000,10000"})
  void everyAnswerIsThatOfAPlainScan(long heapBytes, long diskBytes) throws IOException {
    share(heapBytes, diskBytes);
    for (int step = 0; step < 25; step++) {
      for (int records = log.random.nextInt(5); records > 0; records--) {
        log.sendRandomEvents(log.random.nextInt(3));
        if (log.random.nextInt(3) == 0) {
          resend(log.random.nextInt(cluster.records.size()));
        }
      }
      if (log.random.nextInt(3) == 0) {
        saver.poll();
        saver.partition.checkpoint();
      }
      RandomLog.Query query =
          step % 2 == 0 ? log.randomQuery(1) : new RandomLog.Query("*", any -> true);
      List<EventId> expected = log.matching(query).stream().map(RandomLog.Event::id).toList();
      Selection selection = RandomLog.selecting(query.text());
      Answer answer = read(selection, Order.NEWEST_FIRST);
      Count count = new Count();
      reader.scan(selection, count, answer);

      assertThat(answer.ids()).as(query.text()).isEqualTo(expected);
      assertThat(count.count()).as(query.text()).isEqualTo(expected.size());
      assertThat(answer.notices()).isEmpty();
    }
  }

  @Test
  void aStalledReadKeepsItsEventsWhileOthersSpillSaveAndDropThem() throws IOException {
    share(4 << 20, MUCH);
    sendLarge(12);
    List<String> expected = List.copyOf(sent);
    Answer stalled = new Answer();
    reader.read(
        ALL,
        Order.OLDEST_FIRST,
        new EventSink() {
          @Override
          public boolean event(EventBatch batch, int row) throws IOException {
            if (stalled.ids().size() == 1) {
              sendLarge(30);
              assertComplete();
              saver.saveAtOnce();
              assertComplete();
              assertThat(scratch).isNotEmptyDirectory();
            }
            return stalled.event(batch, row);
          }

          @Override
          public void notice(String text) {
            throw new AssertionError(text);
          }
        });

    assertThat(stalled.messages()).isEqualTo(expected);
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void scratchFilesArePrivateAndGoWhenNobodyReads() throws IOException {
    share(0, MUCH);
    sendLarge(8);
    assertComplete();
    Path directory = Iterables.getOnlyElement(MoreFiles.listFiles(scratch));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory)))
        .isEqualTo("rwx------");

    tail.dropIfUnused();
    assertThat(directory).isNotEmptyDirectory();
    rig.state.ticker.advance(Duration.ofMinutes(5));
    tail.dropIfUnused();
    assertThat(directory).doesNotExist();
    assertComplete();
  }

  @Test
  void aTailBeyondTheLimitsIsReadWithoutBeingKept() throws IOException {
    share(0, 4);
    sendLarge(20);
    assertComplete();
    assertComplete();

    Path directory = Iterables.getOnlyElement(MoreFiles.listFiles(scratch));
    assertThat(MoreFiles.listFiles(directory)).as("the files of one segment").hasSize(2);
  }

  @Test
  void withoutATemporaryDirectoryAReadIsCompleteOrSaysWhy() throws IOException {
    share(new TailLimits(1 << 20, MUCH, scratch.resolve("missing")));
    sendLarge(20);
    assertComplete();

    reader = reader.within(Duration.ofMinutes(1));
    assertThat(read(ALL, Order.NEWEST_FIRST).notices())
        .singleElement()
        .asString()
        .contains("temporary directory cannot be written", "timeout of 0");
  }

  @Test
  void aFollowerGoesOnAfterATailBeyondTheLimits() throws IOException {
    share(0, 0);
    sendLarge(10);
    Answer answer = new Answer();
    Follower follower =
        answer.follower(
            3,
            () -> {
              if (answer.ids().size() == 2) {
                resend(9);
                send(1);
              }
            });

    reader.follow(ALL, OptionalLong.of(2), Round.none(cluster.now), null, follower);

    assertThat(answer.messages()).isEqualTo(sent.subList(8, 11));
  }

  @Test
  void aReadWithoutTimeForTheBacklogGivesTheNewestEventsAndLaterOnesGiveAll() throws IOException {
    send(1);
    saver.saveAtOnce();
    send(300);
    rig.state.timeOfAPoll = Duration.ofSeconds(1);

    Answer first = readWithin(Duration.ofMinutes(1));

    List<String> newestFirst = Lists.reverse(sent);
    assertThat(first.messages()).hasSizeBetween(20, 100).endsWith(sent.get(0));
    int unsaved = first.messages().size() - 1;
    assertThat(first.messages().subList(0, unsaved)).isEqualTo(newestFirst.subList(0, unsaved));
    Instant oldestGiven = Instant.ofEpochMilli(cluster.records.get(301 - unsaved).received());
    assertThat(first.notices())
        .singleElement()
        .asString()
        .contains("time limit of 60 s", "received up to " + oldestGiven);

    send(1);
    assertThat(readWithin(Duration.ofMinutes(1)).messages()).startsWith(sent.get(301));
    Answer third = readWithin(Duration.ofMinutes(1));
    assertThat(third.messages()).isEqualTo(newestFirst);
    assertThat(third.notices()).isEmpty();
  }

  @Test
  void aLookupOfNamesTakesLittleOfItsReadsTimeAndFetchesNoRecordTwice() throws IOException {
    send(300);
    rig.state.timeOfAPoll = Duration.ofSeconds(1);
    KnownStreams known = new KnownStreams(stream -> true, Duration.ofSeconds(6));
    known.read(rig.state, new Store(rig.storage), tail, enough -> false);
    assertThat(known.isComplete()).isFalse();
    assertThat(rig.state.recordsFetched).as("those of one poll").hasValue(3);

    assertComplete();
    assertThat(rig.state.recordsFetched).hasValue(300);
  }

  @Test
  void aChangeOfTheRulesAppliesToWhatWasDecodedBefore() throws IOException {
    rig.send("n/a/p", "card 1234");
    assertThat(read(ALL, Order.OLDEST_FIRST).messages()).containsExactly("card 1234");

    // As when the brokers' clocks are ahead of the change.
    cluster.now -= 1;
    cluster.decorate(
        "first", new Step(Step.Action.REDACT, "digits", List.of(), Map.of(Step.PATTERN, "\\d{4}")));

    assertThat(read(ALL, Order.OLDEST_FIRST).messages())
        .singleElement()
        .asString()
        .startsWith("card ")
        .doesNotContain("1234");
  }

  @Test
  void aReadSeesNeitherOthersStreamsNorDeletedOnes() throws IOException {
    List.of("ann/a/p", "bob/a/p", "bob/b/p").forEach(stream -> rig.send(stream, stream));
    Selection ofBob = ALL.within(stream -> stream.namespace().equals("bob"));
    assertThat(read(ALL, Order.OLDEST_FIRST).messages()).hasSize(3);
    assertThat(read(ofBob, Order.OLDEST_FIRST).messages()).containsExactly("bob/a/p", "bob/b/p");

    cluster.retention =
        cluster.retention.withDeletion(new Retention.Deletion(Scope.parse("bob/a"), cluster.now));

    assertThat(read(ofBob, Order.OLDEST_FIRST).messages()).containsExactly("bob/b/p");
  }

  @ParameterizedTest
  @CsvSource({"true,2", "true,9", "false,1", "false,9"})
  void recordsThatKafkaHasLostAreReplacedByThoseAtTheirOffsets(boolean recreated, int later)
      throws IOException {
    send(5);
    assertComplete();
    int kept = recreated ? 0 : 2;
    cluster.electUncleanly(kept);
    cluster.topicId = recreated ? "second" : cluster.topicId;
    sent.subList(kept, 5).clear();
    send(later);

    assertThat(read(ALL, Order.OLDEST_FIRST).messages()).isEqualTo(sent);
  }

  @Test
  void aResendOfWhatOnlyTheSaverHadReadIsNotShownAfterItsCheckpoint() throws IOException {
    send(3);
    saver.poll();
    cluster.earliestOffset = 3;
    resend(0);
    assertThat(read(ALL, Order.OLDEST_FIRST).notices())
        .singleElement()
        .asString()
        .contains("Kafka deleted");

    saver.partition.checkpoint();

    assertComplete();
  }

  @Test
  void whileKafkaIsDownAReadSaysSoAndAfterwardsItIsComplete() throws IOException {
    send(2);
    assertComplete();
    send(7);
    rig.state.pollsUntilFailure = 1;
    assertThatThrownBy(this::assertComplete).hasMessage("Kafka is down");
    assertThat(read(ALL, Order.OLDEST_FIRST).notices())
        .singleElement()
        .asString()
        .contains("missing", "Kafka is down");

    rig.state.pollsUntilFailure = Long.MAX_VALUE;
    assertComplete();
  }

  @Test
  void noReaderChangesASharedBatch() throws IOException {
    log.sendRandomEvents(0);
    List<EventBatch> seen = new ArrayList<>();
    reader.scan(ALL, (batch, rows) -> seen.add(batch), notice -> {});
    EventBatch shared = Iterables.getOnlyElement(seen);
    long bytes = shared.usedBytes();

    reader.scan(ALL, new Leaks(), notice -> {});
    reader.scan(RandomLog.selecting("absent:1 OR thread:absent"), new Count(), notice -> {});
    LevelCounts.open(rig.state, new Store(rig.storage), tail, origin -> true).close();

    assertThat(shared.usedBytes()).isEqualTo(bytes);
    assertThat(rig.state.recordsFetched).hasValue(1);
  }

  private void share(long heapBytes, long diskBytes) {
    share(new TailLimits(heapBytes, diskBytes, scratch));
  }

  private void share(TailLimits limits) {
    Store store = new Store(rig.storage);
    ReadMemory memory = ReadMemory.ofHeap();
    tail = new SharedTail(rig.state, store, memory, limits);
    reader = new LogReader(rig.state, store, memory, tail);
  }

  private void send(int records) {
    send(records, "");
  }

  /** Four of these records fill a page. */
  private void sendLarge(int records) {
    send(records, " text".repeat(Page.FULL_BYTES / 4 / 5));
  }

  private void send(int records, String padding) {
    for (int i = 0; i < records; i++) {
      sent.add("at " + cluster.now + padding);
      rig.send("n/a/p", Iterables.getLast(sent));
    }
  }

  private void resend(int offset) {
    cluster.append(cluster.records.get(offset).value().array());
  }

  private Answer read(Selection selection, Order order) throws IOException {
    Answer answer = new Answer();
    reader.read(selection, order, answer);
    return answer;
  }

  private Answer readWithin(Duration limit) throws IOException {
    Answer answer = new Answer();
    reader.within(limit).read(ALL, Order.NEWEST_FIRST, answer);
    return answer;
  }

  private void assertComplete() throws IOException {
    Answer answer = read(ALL, Order.OLDEST_FIRST);
    assertThat(answer.notices()).isEmpty();
    assertThat(answer.messages()).isEqualTo(sent);
  }
}
