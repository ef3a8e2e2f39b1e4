package io.logloom.store.owner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.logloom.coordination.Checkpoint;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.store.Store;
import io.logloom.store.manifest.Losses;
import io.logloom.store.storage.Documents;
import io.logloom.store.testing.MemoryCluster;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PartitionSaverTest {
  private static final long HOUR = Duration.ofHours(1).toMillis();

  private TestPartition rig;
  private MemoryCluster cluster;
  private TestPartition.Saver saver;

  @BeforeEach
  void start() throws IOException {
    start(Map.of());
  }

  private void start(Map<String, String> settings) throws IOException {
    rig = new TestPartition(StorePolicy.of(Settings.of(settings)));
    cluster = rig.cluster;
    saver = rig.new Saver();
  }

  @Test
  void recentFilesStayFewHoweverManyProgramsLog() throws IOException {
    for (int checkpoint = 0; checkpoint < 100; checkpoint++) {
      for (int program = 0; program < 30; program++) {
        rig.send("n/app/p" + (30 * checkpoint + program), "line");
      }
      saver.saveAtOnce();
    }

    // 100 is 144 in base 8.
    assertThat(rig.manifest().recent()).hasSize(1 + 4 + 4);
    assertThat(rig.files(".parquet")).isEmpty();
    assertThat(rig.messages()).hasSize(3_000);
  }

  @Test
  void aNamespaceIsSealedAloneAtTheSizeLimitAndTheRestAtTheAgeLimit() throws IOException {
    start(Map.of(StoreSettings.SEAL_BYTES.key(), "20000"));
    rig.send("n/app/quiet", "hello");
    rig.send(
        "a b:c/app/busy",
        new Random(1).longs(4_000).mapToObj(Long::toString).toArray(String[]::new));
    saver.catchUp(List.of());
    assertThat(rig.files(".parquet"))
        .singleElement()
        .asString()
        .matches("day=2027-01-01/namespace=a%20b%3Ac/p0-.*-app.busy.parquet");

    cluster.now += 3 * HOUR;
    saver.catchUp(List.of());
    assertThat(rig.files(".parquet")).hasSize(1);

    cluster.now += HOUR;
    saver.catchUp(List.of());
    assertThat(rig.files(".parquet")).hasSize(2);
    assertThat(rig.manifest().recent()).isEmpty();
  }

  @Test
  void eventsFromABadClockAreFoundAndExpireByTheirReceipt() throws IOException {
    RecordEncoder encoder = new RecordEncoder(new Source(99, StreamId.parse("n/a/p")));
    encoder.begin(0, Long.MAX_VALUE, Level.INFO, "").message("future").end();
    encoder.begin(1, Long.MIN_VALUE, Level.INFO, "").message("past").end();
    cluster.append(encoder.finish());
    cluster.now += 6 * HOUR;
    saver.catchUp(List.of());
    assertThat(rig.messages()).containsExactly("future", "past");
    assertThat(rig.files(".parquet")).singleElement().asString().startsWith("day=2027-01-01/");

    cluster.now += 48 * HOUR;
    saver.catchUp(List.of());
    assertThat(rig.files(".parquet")).isEmpty();
  }

  @Test
  void expiredOffsetsLeaveAGapAndSavingGoesOn() throws IOException {
    rig.send("n/a/p", "lost");
    rig.send("n/a/p", "kept");
    cluster.earliestOffset = 1;

    saver.catchUp(List.of());

    assertThat(rig.messages()).containsExactly("kept");
    assertThat(gaps()).singleElement().asString().contains("Kafka deleted offsets 0 to 0");
  }

  @Test
  void aTopicThatIsCreatedAnewOverwritesNothing() throws IOException {
    rig.send("n/a/p", "saved");
    saver.catchUp(List.of());
    rig.send("n/a/p", "buffered");
    saver.poll();
    cluster.topicId = "second";
    cluster.records.clear();
    rig.send("n/a/p", "new");

    saver.flush();

    assertThat(rig.publicMessages()).containsExactlyInAnyOrder("saved", "buffered", "new");
    assertThat(gaps()).singleElement().asString().contains("created anew");
  }

  @Test
  void theEpochTellsWhereANewLeadersClockIsBehind() throws IOException {
    withoutATopicId();
    rig.sendWithoutSource(8);
    saver.catchUp(List.of());
    cluster.electUncleanly(5);
    cluster.now -= 60_000;
    rig.sendWithoutSource(4);
    saver.flush();
    assertThat(rig.manifest().hasSealed(cluster.topicId, cluster.records.size())).isTrue();

    assertThat(rig.publicMessages()).containsExactlyInAnyOrderElementsOf(rig.sent);
    assertThat(rig.manifest().losses().gaps()).allMatch(gap -> gap.from() <= gap.until());
  }

  @Test
  void whatOnlyTheBufferStillHasIsSaved() throws IOException {
    withoutATopicId();
    rig.sendWithoutSource(3);
    saver.poll();
    cluster.electUncleanly(1);
    saver.flush();
    assertThat(rig.manifest().hasSealed(cluster.topicId, cluster.records.size())).isTrue();

    assertThat(rig.publicMessages()).containsExactlyInAnyOrderElementsOf(rig.sent);
  }

  @Test
  void badRecordsAreSetAsideAndDropsAreCountedOnce() throws IOException {
    RecordEncoder report = new RecordEncoder(new Source(99, StreamId.parse("n/a/p")));
    report.begin(0, 1, Level.WARN, "").message("dropped").field(Attributes.DROPPED, 12).end();
    byte[] record = report.finish();
    cluster.append("junk".getBytes(UTF_8));
    cluster.append(record);
    cluster.append(record);

    saver.catchUp(List.of());

    assertThat(rig.manifest().losses())
        .returns(1L, Losses::badRecords)
        .returns(12L, Losses::droppedEvents);
    Path rejected = Iterables.getOnlyElement(rig.vaultFiles());
    assertThat(Documents.decode("rejected", Files.readAllBytes(rejected), Map.class).toString())
        .contains("value=anVuaw==");
  }

  @Test
  void aDamagedFileBecomesAGapAndStopsNothing() throws IOException {
    rig.send("n/a/p", "damaged");
    saver.catchUp(List.of());
    Path damaged = rig.root.resolve(Iterables.getOnlyElement(rig.files(".recent")));
    byte[] bytes = Files.readAllBytes(damaged);
    bytes[40] ^= 1;
    Files.write(damaged, bytes);
    rig.send("n/a/p", "whole");

    assertThat(rig.verify()).hasSize(1);

    saver.flush();
    saver.sweep();
    assertThat(rig.publicMessages()).containsExactly("whole");
    assertThat(gaps()).singleElement().asString().contains("is damaged");
    assertThat(damaged).exists();
  }

  @Test
  void lostCheckpointsAreRefusedUntilTheyAreRebuilt() throws IOException {
    rig.send("n/a/p", "sealed");
    saver.flush();
    rig.send("n/a/p", "recent");
    saver.catchUp(List.of());
    cluster.checkpoint = Checkpoint.NONE;

    assertThatThrownBy(() -> rig.new Saver()).hasMessageContaining("logloom verify --repair");

    cluster.checkpoint = CheckpointRecovery.rebuild(new Store(rig.storage), 0).orElseThrow();
    saver = rig.new Saver();
    saver.flush();
    assertThat(rig.publicMessages()).containsExactlyInAnyOrder("sealed", "recent");
  }

  @Test
  void expiryGoesByRulesAndLeavesOtherPeoplesFiles() throws IOException {
    cluster.retention = Retention.ofDays(1).withRule(Scope.parse("n/app"), OptionalInt.of(5));
    rig.send("n/app/p", "app");
    rig.send("n/app2/p", "app2");
    rig.send("m/app/p", "other namespace");
    saver.flush();
    List<Path> foreign =
        List.of(
            rig.root.resolve("day=2027-01-01/namespace=n/notes.txt"),
            rig.root.resolve("_logloom/0/notes.txt"));
    for (Path file : foreign) {
      Files.writeString(file, "mine");
    }

    cluster.now += 25 * HOUR;

    saver.catchUp(List.of());
    saver.sweep();

    assertThat(rig.publicMessages()).containsExactly("app");
    assertThat(rig.root.resolve("day=2027-01-01/namespace=m")).doesNotExist();
    assertThat(foreign).allMatch(Files::exists);
  }

  @Test
  void aDamagedSourceListDoesNotStopTheSaver() throws IOException {
    for (int source = 0; source < 2_100; source++) {
      rig.send("n/a/p", "line");
    }
    saver.saveAtOnce();
    Files.writeString(rig.root.resolve(Iterables.getOnlyElement(rig.files(".sources"))), "garbage");

    saver = rig.new Saver();
    rig.send("n/a/p", "later");
    saver.flush();
    assertThat(rig.publicMessages()).hasSize(2_101);
    assertThat(gaps()).isEmpty();
  }

  @Test
  void aFileThatIsImportedAgainRightAfterItsDeletionIsSaved() throws IOException {
    RecordEncoder encoder =
        new RecordEncoder(new Source(1, StreamId.parse("n/a/p")).with(Attributes.FILE, "app.log"));
    encoder.begin(0, 1, Level.INFO, "").message("line").end();
    byte[] file = encoder.finish();
    cluster.append(file);
    saver.flush();

    cluster.retention =
        cluster.retention.withDeletion(new Retention.Deletion(Scope.parse("n/a"), cluster.now));
    cluster.append(file);
    saver.flush();

    assertThat(rig.publicMessages()).containsExactly("line");
    assertThat(rig.messages()).containsExactly("line");
  }

  /** As with a broker before Kafka 2.8. */
  private void withoutATopicId() throws IOException {
    rig = new TestPartition();
    cluster = rig.cluster;
    cluster.topicId = TopicState.NO_ID;
    saver = rig.new Saver();
  }

  private List<String> gaps() throws IOException {
    return rig.manifest().losses().gaps().stream().map(Losses.Gap::reason).toList();
  }
}
