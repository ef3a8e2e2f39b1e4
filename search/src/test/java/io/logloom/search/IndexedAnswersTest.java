package io.logloom.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.Checkpoint;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.search.aggregate.Count;
import io.logloom.search.aggregate.Histogram;
import io.logloom.search.aggregate.Patterns;
import io.logloom.search.aggregate.TopValues;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.QueryCompiler;
import io.logloom.search.scan.BatchSink;
import io.logloom.search.scan.EventSink;
import io.logloom.search.scan.FileScanner;
import io.logloom.search.scan.FileSplit;
import io.logloom.store.Store;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.testing.TestPartition;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.function.IOFunction;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever the indexes, templates and stored counts answer is what testing every event gives. The
 * store begins as 0.1.0 left it: with a stream that was sealed early, and others that were not.
 */
class IndexedAnswersTest {
  /** Of {@code 0.1.0-partition.zip}, which 0.1.0 wrote from a {@link VariedLog}. */
  private static final Checkpoint RELEASED =
      new Checkpoint(1, "first", 22, "1-5-d88e9f31.manifest");

  private static final int RELEASED_EVENTS = 6_270;

  private final SearchablePartition rig =
      new SearchablePartition(
          StorePolicy.of(Settings.of(Map.of(StoreSettings.ROW_GROUP_BYTES.key(), "1500000"))));
  private final LogReader reader = rig.reader();
  private int stored;

  @Test
  void overFilesOfBothVersionsAndTheTail() throws IOException {
    overFilesOfBothVersionsAndTheTail(2, 50);
  }

  @ParameterizedTest
  @Tag("long")
  @ValueSource(ints = {3, 4, 5})
  void overFilesOfBothVersionsAndTheTailAtLength(int seed) throws IOException {
    overFilesOfBothVersionsAndTheTail(seed, 400);
  }

  private void overFilesOfBothVersionsAndTheTail(int seed, int queries) throws IOException {
    VariedLog log = new VariedLog(seed);
    Random random = new Random(seed);
    openReleasedStore();
    TestPartition.Saver saver = rig.new Saver();
    sendAll(log);
    saver.saveAtOnce();
    send(log, "shop/web/main", 300);
    assertThat(versionsOf(".parquet")).containsExactly(1);
    assertThat(versionsOf(".recent")).containsExactlyInAnyOrder(1, 2);
    compare(random, queries);

    saver.flush();
    send(log, "shop/cart/main", 300);
    assertThat(versionsOf(".parquet")).containsExactlyInAnyOrder(1, 2);
    compare(random, queries);
    assertThat(rig.verify()).isEmpty();

    // Reads leave these out at once, while the files and their counts still have them.
    EventBatch all = readAll();
    rig.cluster.retention =
        rig.cluster
            .retention
            .withDeletion(new Retention.Deletion(Scope.parse("shop/job1"), rig.cluster.now))
            .withDeletion(new Retention.Deletion(Scope.parse("shop/web"), rig.cluster.now - 6_000));
    compare(all, random, queries / 2);
  }

  @Test
  void aDamagedIndexCostsOnlyTime() throws IOException {
    sendAll(new VariedLog(6));
    rig.new Saver().saveAtOnce();
    rig.damageIndexes();

    compare(new Random(6), 12);
  }

  @Test
  void splitsThatWereSerialisedAddUpToTheWhole() throws Exception {
    sendAll(new VariedLog(7));
    TestPartition.Saver saver = rig.new Saver();
    saver.saveAtOnce();
    saver.flush();
    Selection selection = selecting("failed OR level:ERROR");
    TopValues merged = new TopValues(List.of());

    for (String path : rig.files(".parquet")) {
      EventFile file = rig.open(path);
      FileSplit split = serialised(FileSplit.of(file.location(), file.footer().streams()));
      TopValues partial = merged.empty();
      new FileScanner(new Store(rig.storage), filterOf(selection), split).aggregate(partial);
      merged.merge(partial);
    }

    EventBatch all = readAll();
    TopValues plain = new TopValues(List.of());
    plain.add(all, filterOf(selection).rows(all));
    assertThat(merged.result(20)).isEqualTo(plain.result(20));
    assertThat(merged.result(20).total()).isPositive();
  }

  private void compare(Random random, int count) throws IOException {
    compare(readAll(), random, count);
  }

  private void compare(EventBatch all, Random random, int count) throws IOException {
    SampledQueries queries = new SampledQueries(all, random);
    int found = 0;
    for (int round = 0; round < count; round++) {
      String query = round < 4 ? "*" : queries.next();
      // As a grant on some of a file's applications does.
      int granted = round < 4 || random.nextBoolean() ? -1 : random.nextInt();
      Selection selection =
          selecting(query).within(stream -> (granted >> (stream.hashCode() & 31) & 1) != 0);
      int[] rows = filterOf(selection).rows(all);
      found += rows.length > 0 ? 1 : 0;

      assertThat(scan(selection, new Count()).count()).as(query).isEqualTo(rows.length);
      switch (round % 4) {
        case 0 -> compareEvents(query, selection, all, rows);
        case 1 -> {
          List<String> fields =
              List.of(List.<String>of(), List.of("host"), List.of("logger", "application"))
                  .get(round / 4 % 3);
          compare(query, selection, all, () -> new TopValues(fields), top -> top.result(20));
        }
        case 2 -> compare(query, selection, all, () -> new Histogram(30, null), Histogram::result);
        default -> comparePatterns(query, selection, all);
      }
    }
    assertThat(found).as("queries that find something").isGreaterThan(count / 2);
  }

  private void compareEvents(String query, Selection selection, EventBatch all, int[] rows)
      throws IOException {
    SearchablePartition.Answer answer = new SearchablePartition.Answer();
    reader.read(selection, Order.OLDEST_FIRST, answer);
    assertThat(answer.notices()).isEmpty();
    assertThat(answer.ids())
        .as(query)
        .isEqualTo(IntStream.of(rows).mapToObj(all::eventId).toList());
    assertThat(answer.messages())
        .as(query)
        .isEqualTo(IntStream.of(rows).mapToObj(all.message::get).toList());
  }

  /** Without the noise, which has more patterns than are kept. */
  private void comparePatterns(String query, Selection selection, EventBatch all)
      throws IOException {
    Selection quiet = selection.within(stream -> !stream.namespace().equals(VariedLog.NOISY));
    compare(
        query,
        quiet,
        all,
        () -> new Patterns(all.timeOf(all.size() / 2)),
        patterns ->
            patterns
                .result(10_000, false, (times, sink) -> scan(quiet.and(times), sink))
                .patterns()
                .stream()
                .map(
                    one ->
                        List.of(
                            one.pattern(),
                            one.count(),
                            one.level(),
                            one.isNew(),
                            one.first(),
                            one.last()))
                .collect(Collectors.toSet()));
  }

  private <A extends BatchSink> void compare(
      String query,
      Selection selection,
      EventBatch all,
      Supplier<A> aggregator,
      IOFunction<A, Object> result)
      throws IOException {
    A plain = aggregator.get();
    plain.add(all, filterOf(selection).rows(all));
    assertThat(result.apply(scan(selection, aggregator.get())))
        .as(query)
        .isEqualTo(result.apply(plain));
  }

  /** No index has a part in a read of everything. */
  private EventBatch readAll() throws IOException {
    EventBatch all = new EventBatch();
    reader.read(
        Selection.of(Target.ALL),
        Order.OLDEST_FIRST,
        new EventSink() {
          @Override
          public boolean event(EventBatch batch, int row) {
            all.add(batch, row);
            return true;
          }

          @Override
          public void notice(String text) {
            throw new AssertionError(text);
          }
        });
    assertThat(IntStream.range(0, all.size()).mapToObj(all::eventId).distinct().count())
        .isEqualTo(stored)
        .isEqualTo(all.size());
    return all;
  }

  private <A extends BatchSink> A scan(Selection selection, A sink) throws IOException {
    reader.scan(selection, sink, Assertions::fail);
    return sink;
  }

  private Selection selecting(String query) {
    return Selection.of(Target.ALL)
        .matching(QueryCompiler.parse(query, Instant.ofEpochMilli(rig.cluster.now)));
  }

  private EventFilter filterOf(Selection selection) {
    return new EventFilter(selection, rig.cluster.retention, rig.cluster.now);
  }

  /** Busy streams of several pages, quiet ones, and noise. */
  private void sendAll(VariedLog log) {
    for (int record = 0; record < 6; record++) {
      send(log, "shop/web/main", 1_000);
      send(log, "shop/cart/main", 500);
      send(log, VariedLog.NOISY + "/prose/main", 400);
      send(log, "shop/job" + record + "/main", 20);
      send(log, "bank/job" + record + "/main", 20);
    }
  }

  private void send(VariedLog log, String stream, int events) {
    rig.cluster.now += events;
    rig.cluster.append(log.record(stream, events, rig.cluster.now));
    stored += events;
  }

  private void openReleasedStore() throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(getClass().getResourceAsStream("0.1.0-partition.zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        try (OutputStream file = rig.storage.create(entry.getName())) {
          zip.transferTo(file);
        }
      }
    }
    while (rig.cluster.records.size() < RELEASED.offset()) {
      rig.cluster.append(new byte[0]);
    }
    rig.cluster.checkpoint = RELEASED;
    rig.cluster.now += 60_000;
    stored += RELEASED_EVENTS;
  }

  private Set<Integer> versionsOf(String ending) throws IOException {
    Set<Integer> versions = new HashSet<>();
    for (String path : rig.files(ending)) {
      versions.add(rig.open(path).footer().isIndexed() ? 2 : 1);
    }
    return versions;
  }

  private static FileSplit serialised(FileSplit split) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(split);
    }
    return (FileSplit)
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
