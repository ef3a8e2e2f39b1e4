package io.logloom.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.logloom.coordination.Checkpoint;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.store.Store;
import io.logloom.store.counts.Resolution;
import io.logloom.store.owner.DocumentRepair;
import io.logloom.store.storage.Storage;
import io.logloom.store.testing.MemoryCluster;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A read gives what it can of a store with faults, and says what is missing. */
class IncompleteAnswersTest {
  private final SearchablePartition rig = new SearchablePartition();
  private final MemoryCluster cluster = rig.cluster;
  private final TestPartition.Saver saver = rig.new Saver();

  IncompleteAnswersTest() throws IOException {}

  @Test
  void anAcknowledgedGapIsNoLongerReportedButALaterOneIs() throws IOException {
    rig.send("n/a/p", "lost");
    rig.send("n/a/p", "kept");
    cluster.earliestOffset = 1;
    saver.catchUp(List.of());
    String id = rig.manifest().losses().gaps().get(0).id(0);
    assertAnswer("Kafka deleted offsets 0 to 0", "kept");
    assertAnswer("acknowledge " + id, "kept");

    rig.state.acknowledgedGaps.add(id);
    assertThat(rig.readAll().notices()).isEmpty();

    rig.send("n/a/p", "lost later");
    rig.send("n/a/p", "kept too");
    cluster.earliestOffset = 3;
    saver.catchUp(List.of());
    assertThat(rig.readAll().notices()).singleElement().asString().contains("offsets 2 to 2");
  }

  @Test
  void aTopicThatWasCreatedAnewIsReadFromItsStart() throws IOException {
    rig.send("n/a/p", "saved");
    saver.catchUp(List.of());
    rig.send("n/a/p", "buffered");
    saver.poll();
    cluster.topicId = "second";
    cluster.records.clear();
    rig.send("n/a/p", "new");

    assertAnswer("created anew", "saved", "new");
    saver.flush();
    assertAnswer("created anew", "saved", "buffered", "new");
  }

  @Test
  void aDamagedFileIsNamedBeforeAndAfterItBecomesAGap() throws IOException {
    rig.send("n/a/p", "damaged");
    saver.catchUp(List.of());
    Path damaged = only(".recent");
    byte[] bytes = Files.readAllBytes(damaged);
    bytes[40] ^= 1;
    Files.write(damaged, bytes);
    rig.send("n/a/p", "whole");

    assertAnswer(damaged.getFileName() + " is damaged", "whole");
    saver.flush();
    saver.sweep();
    assertAnswer("is damaged", "whole");
  }

  @Test
  void aDamagedListIsNamedUntilARepairHasRebuiltIt() throws IOException {
    rig.send("n/a/p", "sealed");
    saver.flush();
    Files.writeString(only(".day"), "garbage");
    assertAnswer("damaged");

    new DocumentRepair(new Store(rig.storage), rig.policy, cluster.retention, cluster.now)
        .apply(0, cluster.claim());

    assertThat(rig.readAll().messages()).containsExactly("sealed");
    assertThat(rig.readAll().notices()).isEmpty();
  }

  @Test
  void aPartitionWithoutItsCheckpointIsNamed() throws IOException {
    rig.send("n/a/p", "sealed");
    saver.flush();
    assertThat(rig.readAll().notices()).isEmpty();

    cluster.checkpoint = Checkpoint.NONE;

    assertThat(rig.readAll().notices()).singleElement().asString().contains("no checkpoint");
  }

  @Test
  void aManifestThatIsOutOfReachGivesAPartialAnswer() throws IOException {
    rig.send("n/a/p", "line");
    saver.flush();
    Storage disk = rig.withMissingBlocks(Set.copyOf(rig.files(".manifest")));

    assertThat(
            rig.read(Selection.of(Target.ALL), Order.OLDEST_FIRST, disk, Long.MAX_VALUE).notices())
        .singleElement()
        .asString()
        .contains("Partition 0 cannot be read", "no good replica");
  }

  @Test
  void withADamagedSourceListEventsMayAppearTwiceUntilASaverGivesItUp() throws IOException {
    for (int source = 0; source < 2_100; source++) {
      rig.send("n/a/p", "line");
    }
    saver.saveAtOnce();
    Files.writeString(only(".sources"), "garbage");
    assertThat(rig.readAll().notices()).as("with no source to look up").isEmpty();
    rig.send("n/a/p", "unsaved");

    assertThat(rig.readAll().messages()).hasSize(2_101);
    assertThat(rig.readAll().notices()).singleElement().asString().contains("may appear twice");
    rig.new Saver().catchUp(List.of());
    assertThat(rig.readAll().notices()).isEmpty();
  }

  @Test
  void expiredEventsAreNotMissingAndGoBeforeTheirFiles() throws IOException {
    cluster.retention = Retention.ofDays(1).withRule(Scope.parse("n/app"), OptionalInt.of(5));
    List.of("n/app/p", "n/app2/p", "m/app/p").forEach(stream -> rig.send(stream, stream));
    saver.flush();

    cluster.now += Duration.ofHours(25).toMillis();

    assertThat(rig.messages()).containsExactly("n/app/p");
    assertThat(rig.publicMessages()).hasSize(3);
  }

  @Test
  void aDamagedFileOfCountsIsNamedBeforeAndAfterItIsMerged() throws IOException {
    logInManyPrograms();
    Files.writeString(rig.root.resolve(rig.files(".seconds").get(0)), "damage");
    logInManyPrograms();

    assertThat(noticesOfCounts())
        .singleElement()
        .asString()
        .contains("counts are missing", "damaged");
    cluster.now += Duration.ofHours(5).toMillis();
    saver.catchUp(List.of());
    assertThat(noticesOfCounts()).singleElement().asString().contains("missing", "damaged");
  }

  private void logInManyPrograms() throws IOException {
    IntStream.range(0, 200).forEach(program -> rig.send("n/a/p" + program, "line"));
    cluster.now += Duration.ofMinutes(1).toMillis();
    saver.saveAtOnce();
  }

  private List<String> noticesOfCounts() throws IOException {
    try (LevelCounts counts =
        LevelCounts.open(
            rig.state, new Store(rig.storage), rig.newTail(rig.storage), origin -> true)) {
      return counts.scan(Resolution.TOTAL, 0, 0, series -> Optional.empty());
    }
  }

  private void assertAnswer(String notice, String... messages) throws IOException {
    assertThat(rig.readAll().messages()).containsExactly(messages);
    assertThat(rig.readAll().notices()).singleElement().asString().contains(notice);
  }

  private Path only(String ending) throws IOException {
    return rig.root.resolve(Iterables.getOnlyElement(rig.files(ending)));
  }
}
