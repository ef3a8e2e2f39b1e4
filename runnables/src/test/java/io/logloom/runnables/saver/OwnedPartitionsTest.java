package io.logloom.runnables.saver;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.testing.FakeTicker;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.store.Store;
import io.logloom.store.owner.PartitionSaver;
import io.logloom.store.owner.PartitionWriter;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.storage.Storage;
import io.logloom.store.testing.InterruptedStorage;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OwnedPartitionsTest {
  private static final int BUDGET_BYTES = 100_000;

  private final Settings settings =
      Settings.of(
          Map.of(
              SaverSettings.BUFFER_BYTES.key(),
              Integer.toString(BUDGET_BYTES),
              SaverSettings.CHECKPOINT_INTERVAL.key(),
              "3600000"));
  private final TestPartition rig = new TestPartition(StorePolicy.of(settings));
  private final TopicCursor cursor = new TopicCursor(rig.cluster.openReader());
  private final FakeTicker ticker = new FakeTicker();
  private final SaverFailures problems = new SaverFailures(ticker);
  private boolean diskIsDown;
  private final Storage disk =
      new InterruptedStorage(
          rig.storage,
          () -> {
            if (diskIsDown) {
              throw new IOException("the disk is down\n\tat a.stack.Trace");
            }
          });
  private final Store store = new Store(disk);
  private final OwnedPartitions partitions =
      new OwnedPartitions(
          settings,
          cursor,
          partition ->
              Optional.of(
                  new PartitionSaver(
                      PartitionWriter.open(
                          store, rig.policy, partition, rig.cluster.claim(), rig.cluster.topicId),
                      rig.vault,
                      cursor,
                      rig.cluster::rules,
                      InstantSource.system())),
          problems,
          ticker);

  @BeforeEach
  void fillKafka() {
    RecordEncoder encoder = new RecordEncoder(new Source(1, StreamId.parse("n/a/p")));
    for (int number = 0; number < 90; number++) {
      encoder.begin(number, 1, Level.INFO, "").message(number + "x".repeat(10_000)).end();
      rig.cluster.append(encoder.finish());
    }
    partitions.assign(List.of(0));
  }

  @Test
  void aFullBufferIsWrittenRatherThanGrown() throws IOException {
    for (int poll = 0; poll < 30; poll++) {
      step();
      assertThat(partitions.total(PartitionSaver::allocatedBytes))
          .isLessThanOrEqualTo(BUDGET_BYTES);
    }

    assertThat(rig.cluster.checkpoint.offset()).isGreaterThanOrEqualTo(80);
  }

  @Test
  void aPartitionThatFailsIsReportedAndClaimedAgain() throws IOException {
    step();
    diskIsDown = true;
    partitions.checkpointAll();
    assertThat(problems.descriptions())
        .containsExactly("Saving partition 0 failed: the disk is down");

    diskIsDown = false;
    passTheBackOff("Saving partition 0");
    partitions.assign(List.of(0));
    for (int poll = 0; poll < 30; poll++) {
      step();
    }
    partitions.checkpointAll();
    assertThat(rig.cluster.checkpoint.offset()).isEqualTo(90);

    assertThat(problems.descriptions()).isEmpty();
    assertThat(rig.messages()).hasSize(90).doesNotHaveDuplicates();
  }

  @Test
  void aFailureIsOverOnlyOnceThePartitionSavesAgain() throws IOException {
    step();
    diskIsDown = true;
    partitions.checkpointAll();
    diskIsDown = false;
    passTheBackOff("Saving partition 0");
    partitions.assign(List.of(0));
    step();
    assertThat(problems.descriptions()).hasSize(1);

    partitions.checkpointAll();
    assertThat(problems.descriptions()).isEmpty();
  }

  @Test
  void aPartitionThatARepairHasTakenIsClaimedBackWithoutAProblem() throws IOException {
    step();
    rig.cluster.claim();
    partitions.checkpointAll();
    assertThat(problems.descriptions()).isEmpty();

    partitions.assign(List.of(0));
    step();
    partitions.checkpointAll();

    assertThat(rig.cluster.checkpoint.offset()).isPositive();
  }

  @Test
  void maintenanceThatWorksDoesNotHideASweepThatFails() {
    diskIsDown = true;
    partitions.sweep(Map.of());
    diskIsDown = false;
    passTheBackOff("Sweeping partition 0");
    partitions.maintain(rig.cluster.topic(), rig.cluster.now, List.of());

    assertThat(problems.descriptions())
        .containsExactly("Sweeping partition 0 failed: the disk is down");
  }

  @Test
  void aSmallBufferIsSavedWhenTheIntervalEnds() throws IOException {
    step();
    assertThat(rig.cluster.checkpoint.offset()).isZero();

    ticker.advance(Duration.ofHours(1));
    partitions.checkpointWhereDue(List.of());

    assertThat(rig.cluster.checkpoint.offset()).isEqualTo(3);
  }

  private void passTheBackOff(String work) {
    assertThat(problems.isWaiting(work)).isTrue();
    ticker.advance(Duration.ofSeconds(1));
    assertThat(problems.isWaiting(work)).isFalse();
  }

  private void step() throws IOException {
    cursor.poll(Duration.ZERO, partitions);
    partitions.checkpointWhereDue(List.of());
  }
}
