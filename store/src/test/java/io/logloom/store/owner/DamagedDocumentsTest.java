package io.logloom.store.owner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.luben.zstd.Zstd;
import com.google.common.collect.Iterables;
import io.logloom.core.Json;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.store.Store;
import io.logloom.store.counts.Resolution;
import io.logloom.store.counts.Span;
import io.logloom.store.inspect.DocumentCheck;
import io.logloom.store.inspect.Inventory;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Losses;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.storage.Documents;
import io.logloom.store.storage.Storage;
import io.logloom.store.storage.UnreadableFileException;
import io.logloom.store.testing.MemoryCluster;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A document that is damaged or out of reach stays the problem of its own day or partition. */
class DamagedDocumentsTest {
  private static final String FIRST_DAY = "2027-01-01";
  private static final long DAY = Duration.ofDays(1).toMillis();

  private final TestPartition rig = new TestPartition();
  private final MemoryCluster cluster = rig.cluster;
  private final Set<String> outOfReach = new HashSet<>();
  private final Storage disk = rig.withMissingBlocks(outOfReach);
  private TestPartition.Saver saver = rig.new Saver();

  DamagedDocumentsTest() throws IOException {}

  @Test
  void aSaverRebuildsADamagedListWhenItSealsIntoItsDay() throws IOException {
    seal("n/a/p", "earlier");
    damage(listOf(FIRST_DAY));

    restart();
    seal("n/a/p", "later");

    assertWhole("earlier", "later");
  }

  @Test
  void aDayWithADamagedListStillExpires() throws IOException {
    seal("n/a/p", "old");
    damage(listOf(FIRST_DAY));

    cluster.now += 3 * DAY;
    restart();

    assertThat(rig.files(".parquet")).isEmpty();
    assertWhole();
  }

  @Test
  void aRebuiltListBringsBackNothingThatWasDeletedBeforeOrSince() throws IOException {
    seal("n/kept/p", "kept");
    seal("n/before/p", "before");
    seal("n/since/p", "since");
    delete("n/before");
    saver.catchUp(List.of());
    damage(listOf(FIRST_DAY));
    delete("n/since");

    assertThat(repair()).containsExactly("Rebuilt the list for 2027-01-01 of partition 0");

    assertThat(rig.messages()).containsExactly("kept");
    assertThatThrownBy(() -> saver.partition.sweep(Long.MAX_VALUE))
        .as("an idle saver learns of the repair")
        .isInstanceOf(OwnershipLostException.class);
    restart();
    assertWhole("kept");
    assertThat(repair()).isEmpty();
  }

  @Test
  void aFileWithoutAFooterIsAllThatARebuiltListLacks() throws IOException {
    seal("n/a/p", "lost");
    Files.write(rig.root.resolve(Iterables.getOnlyElement(rig.files(".parquet"))), new byte[3]);
    seal("n/b/p", "kept");
    damage(listOf(FIRST_DAY));

    repair();

    assertThat(rig.publicMessages()).containsExactly("kept");
    assertThat(rig.messages()).containsExactly("kept");
    assertThat(gaps()).singleElement().asString().contains("a.p.parquet is dam");
  }

  @Test
  void aDayThatIsOutOfReachHoldsUpNoOtherAndIsNotGivenUp() throws IOException {
    seal("n/kept/p", "first day");
    outOfReach.add(listOf(FIRST_DAY));
    outOfReach.addAll(rig.files(".parquet"));
    cluster.now += DAY;
    seal("n/deleted/p", "second day");
    delete("n/deleted");

    assertThatThrownBy(this::restart).isInstanceOf(UnreadableFileException.class);

    assertThat(repair()).isEmpty();
    assertWhole("first day");
  }

  @Test
  void aRecentFileThatIsOutOfReachHoldsUpNoDeletion() throws IOException {
    seal("n/deleted/p", "sealed");
    rig.send("n/kept/p", "recent");
    saver.catchUp(List.of());
    outOfReach.addAll(rig.files(".recent"));
    delete("n/deleted");

    assertThatThrownBy(this::restart).isInstanceOf(UnreadableFileException.class);

    assertThat(rig.files(".parquet")).isEmpty();
    assertThat(rig.messages()).containsExactly("recent");
  }

  @Test
  void usageCountsTheOtherDaysAndNamesTheList() throws IOException {
    seal("n/a/p", "first day");
    cluster.now += DAY;
    seal("n/a/p", "second day");
    damage(listOf(FIRST_DAY));

    Inventory inventory = Inventory.of(new Store(disk), List.of(rig.manifest()));

    assertThat(inventory.parts()).hasSize(1);
    assertThat(inventory.problems()).singleElement().asString().contains(".day is damaged");
    assertThat(rig.verify()).isEqualTo(inventory.problems());
  }

  @Test
  void damageIsShownThoughTheListIsCachedAndWasWhole() throws IOException {
    seal("n/a/p", "line");
    Store store = new Store(disk);
    DocumentCheck check = new DocumentCheck(store);
    Inventory.of(store, List.of(rig.manifest()));
    assertThat(check.problemsOf(rig.manifest())).isEmpty();
    Path list = rig.root.resolve(listOf(FIRST_DAY));
    byte[] whole = Files.readAllBytes(list);

    damage(listOf(FIRST_DAY));
    assertThat(check.problemsOf(rig.manifest())).singleElement().asString().contains("is damaged");
    FileTime time = Files.getLastModifiedTime(Files.write(list, whole));
    assertThat(check.problemsOf(rig.manifest())).isEmpty();

    Files.setLastModifiedTime(Files.write(list, new byte[whole.length]), time);
    Inventory.of(store.uncached(), List.of(rig.manifest()));
    assertThat(check.problemsOf(rig.manifest())).hasSize(1);
  }

  @Test
  void aDamagedCountTableIsMadeAnewFromAFinerOne() throws IOException {
    for (int program = 0; program < 200; program++) {
      rig.send("n/a/p" + program, "line");
    }
    saver.catchUp(List.of());
    cluster.now += Duration.ofMinutes(200).toMillis();
    saver.catchUp(List.of());
    var counts = rig.counts(Resolution.HOUR, disk);
    Span span = Iterables.getOnlyElement(rig.manifest().counts().spans());
    damage(Layout.path(0, span.document(Resolution.HOUR)));
    assertThat(new DocumentCheck(new Store(disk)).problemsOf(rig.manifest())).hasSize(1);

    assertThat(repair()).singleElement().asString().contains("level counts");

    assertThat(rig.counts(Resolution.HOUR, disk)).hasSize(200).isEqualTo(counts);
    assertThat(rig.verify()).isEmpty();
  }

  @Test
  void aDayThatTheFirstReleaseGaveUpIsTakenBackWithoutWhatIsGone() throws IOException {
    seal("n/kept/p", "kept");
    seal("n/deleted/p", "deleted");
    seal("n/brief/p", "expired");
    giveUpFirstDay();
    seal("n/kept/p", "sealed since");
    delete("n/deleted");
    cluster.retention = cluster.retention.withRule(Scope.parse("n/brief"), OptionalInt.of(1));
    cluster.now += DAY + 1;
    saver.catchUp(List.of());
    assertThat(new DocumentCheck(new Store(disk)).problemsOf(rig.manifest()))
        .containsExactly("Partition 0: The files for 2027-01-01 are in no list");

    repair();

    assertThat(rig.messages()).containsExactly("kept", "sealed since");
    restart();
    assertWhole("kept", "sealed since");
  }

  @Test
  void suchADaysFilesAreRemovedOnceItsGapHasExpired() throws IOException {
    seal("n/a/p", "expired");
    giveUpFirstDay();
    cluster.now += 4 * DAY;
    saver.catchUp(List.of());
    assertThat(rig.manifest().losses().gaps()).isEmpty();

    assertThat(repair()).singleElement().asString().startsWith("Removed the expired");

    assertWhole();
  }

  @Test
  void suchADayStaysAGapWhereADeletionMayHaveBeenForgotten() throws IOException {
    cluster.retention = Retention.ofDays(365);
    seal("n/deleted/p", "deleted");
    giveUpFirstDay();
    delete("n/deleted");
    cluster.now += 100 * DAY;
    delete("n/other");
    assertThat(cluster.retention.deletions()).hasSize(1);

    assertThat(repair()).isEmpty();

    assertThat(rig.messages()).isEmpty();
  }

  /** Leaves the manifest as 0.1.0 did after it had met a damaged list. */
  private void giveUpFirstDay() throws IOException {
    Path file =
        rig.root.resolve(Layout.path(0, Objects.requireNonNull(cluster.checkpoint.manifest())));
    ObjectNode manifest =
        (ObjectNode) Json.MAPPER.readTree(Documents.unpack("", Files.readAllBytes(file)));
    String list = manifest.withObject("/days").remove(FIRST_DAY).path("list").asText();
    manifest
        .withArray("/losses/gaps")
        .addObject()
        .put("from", Layout.startOf(FIRST_DAY))
        .put("until", Layout.endOf(FIRST_DAY))
        .put("reason", list + " is damaged")
        .put("keptFile", list);
    Files.write(file, Zstd.compress(Json.MAPPER.writeValueAsBytes(manifest)));
    restart();
  }

  private void assertWhole(String... messages) throws IOException {
    assertThat(rig.messages()).containsExactly(messages);
    assertThat(gaps()).isEmpty();
    assertThat(rig.publicMessages()).containsExactlyInAnyOrder(messages);
    assertThat(rig.verify()).isEmpty();
  }

  private List<String> repair() throws IOException {
    DocumentRepair repair =
        new DocumentRepair(new Store(disk), rig.policy, cluster.retention, cluster.now);
    List<String> plan = repair.plan(rig.manifest());
    repair.apply(0, cluster.claim());
    return plan;
  }

  private String listOf(String day) throws IOException {
    Manifest.Day known = Objects.requireNonNull(rig.manifest().days().get(day));
    return Layout.path(0, known.list());
  }

  private void damage(String path) throws IOException {
    Files.writeString(rig.root.resolve(path), "garbage");
  }

  private void delete(String scope) {
    cluster.retention =
        cluster.retention.withDeletion(new Retention.Deletion(Scope.parse(scope), ++cluster.now));
  }

  /** The new saver has nothing cached. */
  private void restart() throws IOException {
    saver = rig.new Saver(cluster.claim(), disk);
    saver.catchUp(List.of());
  }

  private void seal(String stream, String message) throws IOException {
    rig.send(stream, message);
    saver.catchUp(List.of(cluster.topic()));
  }

  private List<String> gaps() throws IOException {
    return rig.manifest().losses().gaps().stream().map(Losses.Gap::reason).toList();
  }
}
