package io.logloom.store.owner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.luben.zstd.ZstdCompressCtx;
import com.google.common.collect.Iterables;
import com.google.common.reflect.Reflection;
import io.logloom.core.Json;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.core.ingest.SeenSource;
import io.logloom.record.StreamId;
import io.logloom.store.Store;
import io.logloom.store.inspect.DocumentCheck;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.SourceFile;
import io.logloom.store.storage.Storage;
import io.logloom.store.storage.UnreadableFileException;
import io.logloom.store.testing.MemoryCluster;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A partition with more sources than its manifest holds. */
final class SourceFilesTest {
  private static final String STREAM = "ann/yarn/stderr";

  private final TestPartition rig = new TestPartition(TestPartition.withManifestSources(20));
  private final MemoryCluster cluster = rig.cluster;
  private TestPartition.Saver saver = rig.new Saver();

  SourceFilesTest() throws IOException {}

  @Test
  void filesStayFewAndEveryResendIsRecognisedInItsLatestState() throws IOException {
    for (int from = 0; from < 3_000; from += 30) {
      sendFiles(STREAM, from, from + 30, 1);
      sendFiles(STREAM, from / 2, from / 2 + 5, 2);
      saver.saveAtOnce();
    }
    assertThat(rig.manifest().sourceFiles()).hasSizeBetween(2, 12);
    int stored = rig.messages().size();
    assertThat(stored).isEqualTo(3_000 + 500);

    saver = rig.new Saver();
    sendFiles(STREAM, 0, 3_000, 2);
    saver.saveAtOnce();

    assertThat(rig.messages()).hasSize(6_000).doesNotHaveDuplicates();
    assertThat(rig.verify()).isEmpty();
  }

  @Test
  void aNewSourceCostsNoReadAndAKnownOneABlock() throws IOException {
    SourceFile file = oneFileOf(2_000);
    AtomicInteger bytesRead = new AtomicInteger();
    saver =
        rig
        .new Saver(
            cluster.claim(),
            Reflection.newProxy(
                Storage.class,
                (proxy, method, arguments) -> {
                  if (method.getName().equals("read")
                      && arguments[0].toString().endsWith(".sources")) {
                    bytesRead.addAndGet((int) arguments[2]);
                  }
                  return method.invoke(rig.storage, arguments);
                }));
    assertThat(bytesRead.getAndSet(0)).as("the index").isLessThan(3 * 2_000);

    sendFiles(STREAM, 2_000, 2_003, 1);
    saver.poll();
    assertThat(bytesRead).hasValue(0);

    sendFiles(STREAM, 7, 8, 1);
    saver.poll();
    assertThat(bytesRead).hasValueBetween(1, file.size() / 6);
  }

  @Test
  void aSaverWaitsForSourcesThatAreOutOfReach() throws IOException {
    SourceFile file = oneFileOf(100);
    Set<String> outOfReach = new HashSet<>();
    saver = rig.new Saver(cluster.claim(), rig.withMissingBlocks(outOfReach));
    outOfReach.add(Layout.path(0, file.name()));
    sendFiles(STREAM, 0, 100, 2);

    assertThatThrownBy(saver::poll).isExactlyInstanceOf(UnreadableFileException.class);

    assertThat(rig.manifest().sourceFiles()).containsExactly(file);
    rig.new Saver().saveAtOnce();
    assertThat(rig.messages()).hasSize(200).doesNotHaveDuplicates();
  }

  @Test
  void aDamagedBlockCostsOnlyItsSourcesAndIsGivenUpBeforeAnythingIsStoredTwice()
      throws IOException {
    SourceFile file = oneFileOf(1_000);
    damage(file, 50);
    saver = rig.new Saver();
    sendFiles(STREAM, 0, 1_000, 1);

    while (rig.manifest().sourceFiles().contains(file)) {
      saver.poll();
    }
    assertThat(rig.messages()).hasSize(1_000);
    saver.saveAtOnce();

    assertThat(rig.messages()).hasSize(1_000 + 256);
    assertThat(rig.verify()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"block", "oldest", "index"})
  void damageIsReportedAndRepaired(String part) throws IOException {
    SourceFile file = oneFileOf(1_000);
    damage(
        file,
        Map.of("block", 50, "oldest", file.indexOffset() - 9, "index", file.size() - 50).get(part));
    Store store = new Store(rig.storage);
    DocumentRepair repair = new DocumentRepair(store, rig.policy, cluster.retention, cluster.now);

    assertThat(rig.verify()).singleElement().asString().contains(file.name() + " is damaged");
    assertThat(repair.plan(rig.manifest())).singleElement().asString().contains(file.name());
    assertThat(new DocumentCheck(store).problemsOf(rig.manifest())).hasSize(1);
    repair.apply(0, cluster.claim());

    assertThat(rig.verify()).isEmpty();
    assertThat(storedSources())
        .isEqualTo(Map.of("block", 1_000 - 256, "oldest", 1_000, "index", 0).get(part));
  }

  @Test
  void sourcesGoWithTheirEventsAndDoNotComeBackWithALongerRetention() throws IOException {
    cluster.retention = Retention.ofDays(1).withRule(Scope.parse("bob"), OptionalInt.of(30));
    for (int from = 0; from < 90; from += 15) {
      for (String namespace : List.of("ann", "bob", "eve")) {
        sendFiles(namespace + "/yarn/stderr", from, from + 15, 1);
      }
      saver.saveAtOnce();
    }
    cluster.retention =
        cluster.retention.withDeletion(new Retention.Deletion(Scope.parse("eve"), cluster.now));
    saver.flush();
    assertThat(storedSources()).isEqualTo(180);

    cluster.now += Duration.ofDays(10).toMillis();
    saver.catchUp(List.of());
    assertThat(storedSources()).isEqualTo(90);

    cluster.retention = Retention.ofDays(30);
    for (String namespace : List.of("ann", "bob", "eve")) {
      sendFiles(namespace + "/yarn/stderr", 0, 90, 1);
    }
    saver.flush();
    assertThat(rig.messages()).hasSize(270).doesNotHaveDuplicates();

    cluster.now += Duration.ofDays(31).toMillis();
    saver.catchUp(List.of());
    saver.sweep();
    assertThat(rig.files(".sources")).isEmpty();
  }

  @Test
  void aCleanupEndsThoughMoreSourcesExpireDuringEachOfItsSteps() throws IOException {
    cluster.retention = Retention.ofDays(7);
    long start = cluster.now;
    for (int source = 0; source < 100; source++) {
      rig.sendFile(STREAM, source, 0, 1);
      cluster.now += 1_000;
    }
    saver.saveAtOnce();
    saver.flush();

    cluster.now = start + Duration.ofDays(7).plusSeconds(10).toMillis();
    for (int steps = 0; saver.maintain(List.of()); steps++) {
      assertThat(steps).isLessThan(10);
      cluster.now += 1_000;
    }

    assertThat(storedSources()).isBetween(80, 90);
  }

  @Test
  void theListOfVersion1BecomesAFile() throws IOException {
    String list = "1-1-00000000.sources";
    write(
        list,
        "{\"version\":1,\"sources\":[{\"id\":%d,\"fileOf\":\"%s\",\"lastReceived\":%d,\"ranges\":[0,1]}]}"
            .formatted(SeenSource.keyOf(StreamId.parse(STREAM), 0), STREAM, cluster.now));
    ObjectNode manifest = Json.MAPPER.valueToTree(rig.manifest());
    manifest.put("version", 1).put("sourceList", list).remove("sourceFiles");
    write(cluster.checkpoint.manifest(), manifest.toString());
    long key = SeenSource.keyOf(StreamId.parse(STREAM), 0);
    assertThat(new Store(rig.storage).sources().lookup(rig.manifest()).find(key, any -> true))
        .isNotNull();

    saver = rig.new Saver();
    saver.sweep();
    sendFiles(STREAM, 0, 1, 2);
    saver.saveAtOnce();

    assertThat(rig.messages()).containsExactly(STREAM + " 0#1");
    assertThat(rig.files(".sources")).singleElement().asString().doesNotEndWith(list);
  }

  private SourceFile oneFileOf(int sources) throws IOException {
    sendFiles(STREAM, 0, sources, 1);
    saver.saveAtOnce();
    return Iterables.getOnlyElement(rig.manifest().sourceFiles());
  }

  private void sendFiles(String stream, int from, int to, int events) {
    for (int source = from; source < to; source++) {
      rig.sendFile(stream, source, 0, events);
    }
  }

  private int storedSources() throws IOException {
    return rig.manifest().sources().size()
        + rig.manifest().sourceFiles().stream().mapToInt(SourceFile::sources).sum();
  }

  private void damage(SourceFile file, int at) throws IOException {
    Path path = rig.root.resolve(Layout.path(0, file.name()));
    byte[] bytes = Files.readAllBytes(path);
    bytes[at] ^= 1;
    Files.write(path, bytes);
  }

  private void write(String name, String json) throws IOException {
    try (ZstdCompressCtx zstd = new ZstdCompressCtx().setChecksum(true)) {
      Files.write(rig.root.resolve(Layout.path(0, name)), zstd.compress(json.getBytes(UTF_8)));
    }
  }
}
