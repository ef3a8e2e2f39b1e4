package io.logloom.store.owner;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.Part;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.Footer;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.testing.MemoryCluster;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sealed files that hold the events of many applications. */
class SharedFilesTest {
  /** Few events make a stream quiet, and many make it busy, so that it is copied undecoded. */
  private static final int QUIET = 40;

  private static final int BUSY = 2_000;

  private final TestPartition rig =
      new TestPartition(
          StorePolicy.of(Settings.of(Map.of(StoreSettings.ROW_GROUP_BYTES.key(), "262144"))));
  private final MemoryCluster cluster = rig.cluster;

  @Test
  void theApplicationsOfANamespaceShareOneFile() throws IOException {
    TestPartition.Saver saver = rig.new Saver();
    for (int job = 0; job < 500; job++) {
      rig.send((job % 2 == 0 ? "ada" : "bob") + "/job" + job + "/main", "line of " + job);
      if (job % 100 == 0) {
        saver.saveAtOnce();
      }
    }
    saver.saveAtOnce();
    saver.flush();

    assertThat(rig.files(".parquet"))
        .map(path -> path.split("/", -1)[1])
        .containsExactly("namespace=ada", "namespace=bob");
    assertThat(rig.publicMessages()).hasSize(500).doesNotHaveDuplicates();
    assertThat(rig.verify()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {QUIET, BUSY})
  void aDeletedApplicationLeavesNothingInTheFileOrItsIndexes(int events) throws IOException {
    TestPartition.Saver saver = sealThree(events);
    long before = sealed().location().size();
    assertThat(tracesOf("beta")).containsExactly("rows", "vocabulary", "hashes", "templates");

    cluster.retention =
        cluster.retention.withDeletion(
            new Retention.Deletion(Scope.parse("n/beta"), ++cluster.now));
    saver.flush();
    saver.sweep();

    assertThat(tracesOf("beta")).isEmpty();
    assertThat(tracesOf("gamma")).hasSize(4);
    assertThat(rig.publicMessages()).hasSize(2 * events);
    assertThat(sealed().location().size()).isLessThan(before);
    assertThat(rig.files(".removed")).isEmpty();
    assertThat(rig.verify()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {QUIET, BUSY})
  void eachApplicationLeavesTheFileWhenItsOwnRetentionEnds(int events) throws IOException {
    cluster.retention =
        Retention.ofDays(30)
            .withRule(Scope.parse("n/alpha"), OptionalInt.of(1))
            .withRule(Scope.parse("n/beta"), OptionalInt.of(7));
    TestPartition.Saver saver = sealThree(events);

    pass(Duration.ofHours(25), saver);
    assertThat(tracesOf("alpha")).isEmpty();
    assertThat(rig.publicMessages()).hasSize(2 * events);

    pass(Duration.ofDays(6), saver);
    assertThat(tracesOf("beta")).isEmpty();
    assertThat(rig.publicMessages()).hasSize(events);

    pass(Duration.ofDays(23), saver);
    assertThat(rig.files(".parquet")).isEmpty();
  }

  @Test
  void theStreamsBytesIncludeTheIndexes() throws IOException {
    sealThree(BUSY);
    Footer footer = sealed().footer();

    assertThat(footer.streams().stream().mapToLong(StreamSummary::bytes).sum())
        .isBetween(footer.indexesOffset() + 3 * BUSY, sealed().location().size());
  }

  @Test
  void aRecentFileWithADamagedIndexIsSealedWhole() throws IOException {
    TestPartition.Saver saver = rig.new Saver();
    send("alpha", BUSY);
    saver.saveAtOnce();
    rig.damageIndexes();
    assertThat(rig.verify()).isNotEmpty();

    rig.new Saver().flush();

    assertThat(rig.publicMessages()).hasSize(BUSY);
    assertThat(tracesOf("alpha")).hasSize(4);
    assertThat(rig.verify()).isEmpty();
  }

  private TestPartition.Saver sealThree(int events) throws IOException {
    TestPartition.Saver saver = rig.new Saver();
    List.of("alpha", "beta", "gamma").forEach(application -> send(application, events));
    saver.saveAtOnce();
    saver.flush();
    return saver;
  }

  private void send(String application, int events) {
    rig.send(
        "n/" + application + "/main",
        IntStream.range(0, events)
            .mapToObj(number -> "%s took %s%d".formatted(application, application, number))
            .toArray(String[]::new));
  }

  private void pass(Duration time, TestPartition.Saver saver) throws IOException {
    cluster.now += time.toMillis();
    saver.catchUp(List.of());
    saver.sweep();
  }

  /** The parts of the one sealed file that have something of the application's messages. */
  private List<String> tracesOf(String application) throws IOException {
    EventFile file = sealed();
    TextColumn templates = file.readTemplates().texts();
    Map<String, Boolean> traces = new LinkedHashMap<>();
    traces.put("rows", rig.publicMessages().contains(application + " took " + application + 7));
    traces.put(
        "vocabulary", !file.readWords().pagesWithFragment(Part.MESSAGE, application).isEmpty());
    traces.put("hashes", !file.readWords().pagesWithWord(Part.MESSAGE, application + 7).isEmpty());
    traces.put(
        "templates",
        IntStream.range(0, templates.size())
            .anyMatch(id -> templates.get(id).contains(application)));
    return traces.keySet().stream().filter(traces::get).toList();
  }

  private EventFile sealed() throws IOException {
    return rig.open(Iterables.getOnlyElement(rig.files(".parquet")));
  }
}
