package io.logloom.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.logloom.coordination.Checkpoint;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.store.Store;
import io.logloom.store.inspect.Verifier;
import io.logloom.store.manifest.Losses;
import io.logloom.store.owner.CheckpointRecovery;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.storage.Documents;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionSaverTest {
  private static final long HOUR = Duration.ofHours(1).toMillis();

  private TestPartition rig;
  private MemoryCluster cluster;
  private TestPartition.Saver saver;
  private int sources;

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
        send("n/app/p" + (30 * checkpoint + program), "line");
      }
      saveInOneCheckpoint();
    }

    // 100 is 144 in base 8.
    assertThat(rig.manifest().recent()).hasSize(1 + 4 + 4);
    assertThat(rig.files(".parquet")).isEmpty();
    assertThat(rig.readAll().messages()).hasSize(3_000);
  }

  @Test
  void aStreamIsSealedAloneAtTheSizeLimitAndTheRestAtTheAgeLimit() throws IOException {
    start(Map.of(StoreSettings.SEAL_BYTES.key(), "20000"));
    send("n/app/quiet", "hello");
    send(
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

  @ParameterizedTest
  @CsvSource({"program,3", "application,2"})
  void aSealedFileHoldsOneKafkaKey(String key, int files) throws IOException {
    start(Map.of(KafkaSettings.PARTITION_KEY.key(), key));
    List.of("n/shop/a", "n/shop/b", "n/shop2/a").forEach(stream -> send(stream, stream));

    flush();

    assertThat(rig.files(".parquet")).hasSize(files);
    assertThat(rig.publicMessages()).containsExactlyInAnyOrder("n/shop/a", "n/shop/b", "n/shop2/a");
  }

  @Test
  void eventsFromABadClockAreFoundAndExpireByTheirReceipt() throws IOException {
    RecordEncoder encoder = new RecordEncoder(new Source(99, StreamId.parse("n/a/p")));
    encoder.begin(0, Long.MAX_VALUE, Level.INFO, "").message("future").end();
    encoder.begin(1, Long.MIN_VALUE, Level.INFO, "").message("past").end();
    cluster.append(encoder.finish());
    cluster.now += 6 * HOUR;
    saver.catchUp(List.of());
    assertThat(rig.readAll().messages()).containsExactly("future", "past");
    assertThat(rig.files(".parquet")).singleElement().asString().startsWith("day=2027-01-01/");

    cluster.now += 48 * HOUR;
    saver.catchUp(List.of());
    assertThat(rig.files(".parquet")).isEmpty();
  }

  @Test
  void expiredOffsetsLeaveAGapAndSavingGoesOn() throws IOException {
    send("n/a/p", "lost");
    send("n/a/p", "kept");
    cluster.earliestOffset = 1;

    saver.catchUp(List.of());

    assertThat(rig.readAll().messages()).containsExactly("kept");
    assertThat(rig.readAll().notices())
        .singleElement()
        .asString()
        .contains("Kafka deleted offsets 0 to 0");
  }

  @Test
  void anAcknowledgedGapIsNoLongerReportedButALaterOneIs() throws IOException {
    send("n/a/p", "lost");
    send("n/a/p", "kept");
    cluster.earliestOffset = 1;
    saver.catchUp(List.of());
    String id = rig.manifest().losses().gaps().get(0).id(0);
    assertThat(rig.readAll().notices()).singleElement().asString().contains("acknowledge " + id);

    cluster.acknowledgedGaps.add(id);
    assertThat(rig.readAll().notices()).isEmpty();

    send("n/a/p", "lost later");
    send("n/a/p", "kept too");
    cluster.earliestOffset = 3;
    saver.catchUp(List.of());
    assertThat(rig.readAll().notices()).singleElement().asString().contains("offsets 2 to 2");
  }

  @Test
  void aTopicThatIsCreatedAnewOverwritesNothing() throws IOException {
    send("n/a/p", "saved");
    saver.catchUp(List.of());
    send("n/a/p", "buffered");
    saver.poll();
    cluster.topicId = "second";
    cluster.records.clear();
    send("n/a/p", "new");
    assertThat(rig.readAll().messages()).containsExactly("saved", "new");

    flush();

    assertThat(rig.publicMessages()).containsExactlyInAnyOrder("saved", "buffered", "new");
    assertThat(rig.readAll().notices()).singleElement().asString().contains("created anew");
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
  void aDamagedFileGivesAFlaggedAnswerAndStopsNothing() throws IOException {
    send("n/a/p", "damaged");
    saver.catchUp(List.of());
    Path damaged = rig.root.resolve(Iterables.getOnlyElement(rig.files(".recent")));
    byte[] bytes = Files.readAllBytes(damaged);
    bytes[40] ^= 1;
    Files.write(damaged, bytes);
    send("n/a/p", "whole");

    assertThat(rig.readAll().messages()).containsExactly("whole");
    assertThat(rig.readAll().notices())
        .singleElement()
        .asString()
        .contains(damaged.getFileName() + " is damaged");
    assertThat(new Verifier(new Store(rig.storage)).verify(List.of(rig.manifest())).problems())
        .hasSize(1);

    flush();
    sweep();
    assertThat(rig.publicMessages()).containsExactly("whole");
    assertThat(rig.readAll().notices()).singleElement().asString().contains("is damaged");
    assertThat(damaged).exists();
  }

  @Test
  void lostCheckpointsAreRefusedUntilTheyAreRebuilt() throws IOException {
    send("n/a/p", "sealed");
    flush();
    send("n/a/p", "recent");
    saver.catchUp(List.of());
    cluster.checkpoint = Checkpoint.NONE;

    assertThatThrownBy(() -> rig.new Saver()).hasMessageContaining("logloom verify --repair");
    assertThat(rig.readAll().notices()).singleElement().asString().contains("no checkpoint");

    cluster.checkpoint = CheckpointRecovery.rebuild(new Store(rig.storage), 0).orElseThrow();
    saver = rig.new Saver();
    flush();
    assertThat(rig.publicMessages()).containsExactlyInAnyOrder("sealed", "recent");
  }

  @Test
  void expiryGoesByRulesAndLeavesOtherPeoplesFiles() throws IOException {
    cluster.retention = Retention.ofDays(1).withRule(Scope.parse("n/app"), OptionalInt.of(5));
    send("n/app/p", "app");
    send("n/app2/p", "app2");
    send("m/app/p", "other namespace");
    flush();
    List<Path> foreign =
        List.of(
            rig.root.resolve("day=2027-01-01/namespace=n/notes.txt"),
            rig.root.resolve("_logloom/0/notes.txt"));
    for (Path file : foreign) {
      Files.writeString(file, "mine");
    }

    cluster.now += 25 * HOUR;
    assertThat(rig.readAll().messages()).containsExactly("app");
    saver.catchUp(List.of());
    sweep();

    assertThat(rig.publicMessages()).containsExactly("app");
    assertThat(rig.root.resolve("day=2027-01-01/namespace=m")).doesNotExist();
    assertThat(foreign).allMatch(Files::exists);
  }

  @Test
  void aDamagedSourceListStopsNeitherReadsNorTheSaver() throws IOException {
    for (int source = 0; source < 2_100; source++) {
      send("n/a/p", "line");
    }
    saveInOneCheckpoint();
    Files.writeString(rig.root.resolve(Iterables.getOnlyElement(rig.files(".sources"))), "garbage");

    assertThat(rig.readAll().messages()).hasSize(2_100);
    assertThat(rig.readAll().notices()).singleElement().asString().contains("may appear twice");

    saver = rig.new Saver();
    send("n/a/p", "later");
    flush();
    assertThat(rig.publicMessages()).hasSize(2_101);
    assertThat(rig.readAll().notices()).isEmpty();
  }

  @Test
  void aFileThatIsImportedAgainRightAfterItsDeletionIsSaved() throws IOException {
    RecordEncoder encoder =
        new RecordEncoder(new Source(1, StreamId.parse("n/a/p")).with(Attributes.FILE, "app.log"));
    encoder.begin(0, 1, Level.INFO, "").message("line").end();
    byte[] file = encoder.finish();
    cluster.append(file);
    flush();

    cluster.retention =
        cluster.retention.withDeletion(new Retention.Deletion(Scope.parse("n/a"), cluster.now));
    cluster.append(file);
    flush();

    assertThat(rig.publicMessages()).containsExactly("line");
    assertThat(rig.readAll().messages()).containsExactly("line");
  }

  private void send(String stream, String... messages) {
    RecordEncoder encoder = new RecordEncoder(new Source(sources++, StreamId.parse(stream)));
    for (int number = 0; number < messages.length; number++) {
      encoder
          .begin(number, cluster.now * 1_000_000, Level.INFO, "")
          .message(messages[number])
          .end();
    }
    cluster.append(encoder.finish());
  }

  private void saveInOneCheckpoint() throws IOException {
    for (long left = cluster.records.size() - cluster.checkpoint.offset(); left > 0; left--) {
      saver.poll();
    }
    saver.catchUp(List.of());
  }

  private void flush() throws IOException {
    saver.catchUp(List.of(cluster.topic()));
  }

  private void sweep() throws IOException {
    saver.partition.sweep(Long.MAX_VALUE);
    cluster.now += rig.policy.readGrace().toMillis();
    saver.partition.sweep(Long.MAX_VALUE);
  }
}
