package io.logloom.store.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.core.word.Words;
import io.logloom.record.StreamId;
import io.logloom.store.index.FileWords;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.LocalStorage;
import io.logloom.store.storage.Storage;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventFileTest {
  private static final int GROUP_BYTES = 800_000;

  @TempDir Path directory;
  private Storage storage;

  @BeforeEach
  void open() {
    storage = LocalStorage.ownerOnly(directory);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 9, 130, 1_000, 4_096, 4_097, 9_000, 20_000})
  void weAndDuckDbReadWhatWasWrittenAndCopied(int count) throws Exception {
    EventBatch batch = Events.random(new Random(count), count);
    EventFile original = write("original", writer -> writer.write(batch));
    EventFile copy =
        write(
            "copy",
            writer -> {
              for (int group = original.footer().groups().size() - 1; group >= 0; group--) {
                writer.copy(original, group);
              }
            });

    List<String> expected = Events.describe(batch).stream().sorted().toList();
    assertThat(readAll(original.location()).stream().sorted().toList()).isEqualTo(expected);
    assertThat(readAll(copy.location()).stream().sorted().toList()).isEqualTo(expected);
    assertThat(readWithDuckDb("copy").stream().sorted().toList()).isEqualTo(expected);
  }

  @Test
  void parquetsOwnReaderFindsRowsThroughOurStatistics() throws IOException {
    EventBatch batch = Events.random(new Random(3), 20_000);
    write("file", writer -> writer.write(batch));
    long since = batch.received.get(15_000);
    var predicate =
        FilterApi.and(
            FilterApi.eq(FilterApi.binaryColumn("host"), Binary.fromString("host")),
            FilterApi.and(
                FilterApi.gtEq(FilterApi.binaryColumn("program"), Binary.fromString("p0")),
                FilterApi.gtEq(FilterApi.longColumn("received"), since)));

    List<String> messages = new ArrayList<>();
    try (ParquetReader<Group> reader =
        ParquetReader.builder(
                new GroupReadSupport(),
                new org.apache.hadoop.fs.Path(directory.resolve("file").toUri()))
            .usePageChecksumVerification()
            .withFilter(FilterCompat.get(predicate))
            .build()) {
      for (Group row = reader.read(); row != null; row = reader.read()) {
        messages.add(row.getString("message", 0));
      }
    }

    assertThat(messages.stream().sorted().toList())
        .isEqualTo(IntStream.range(15_000, 20_000).mapToObj(batch.message::get).sorted().toList());
  }

  @Test
  void aBusyStreamHasItsOwnSortedRowGroupsAndQuietOnesShare() throws IOException {
    EventFile file = write("file", writer -> writer.write(Events.random(new Random(4), 20_000)));

    List<GroupIndex> groups = file.footer().groups();
    assertThat(groups)
        .filteredOn(GroupIndex::busy)
        .hasSizeGreaterThan(1)
        .allSatisfy(
            group ->
                assertThat(group.streams())
                    .singleElement()
                    .returns("n0/app/p0", part -> part.stream().toString()));
    assertThat(groups).filteredOn(group -> !group.busy()).hasSizeBetween(1, 3);
    for (int group = 0; group < groups.size(); group++) {
      EventBatch rows = file.readRows(group);
      assertThat(IntStream.range(0, rows.size()).boxed().toList())
          .isSortedAccordingTo(
              Comparator.<Integer, StreamId>comparing(row -> rows.originOf(row).stream())
                  .thenComparing(row -> rows.originOf(row).run())
                  .thenComparingLong(row -> rows.originOf(row).source())
                  .thenComparingLong(rows.number::get));
    }
  }

  @Test
  void chosenPagesGiveTheirRowsOnly() throws IOException {
    EventBatch batch = Events.random(new Random(7), 15_000);
    EventFile file;
    try (EventFileWriter writer = new EventFileWriter(storage, "file", 100 << 20)) {
      writer.write(batch);
      file = writer.finish().orElseThrow();
    }
    List<String> all = Events.describe(file.readRows(0));

    assertThat(file.pages(0)).isEqualTo(4);
    EventBatch chosen = new EventBatch();
    try (RowGroupReader reader = file.open(0, Part.ALL, BitSet.valueOf(new long[] {0b1010}))) {
      for (Part part : Part.ALL) {
        reader.read(1, part, chosen);
        reader.read(3, part, chosen);
      }
    }
    assertThat(Events.describe(chosen))
        .isEqualTo(
            Stream.concat(all.subList(4_096, 8_192).stream(), all.subList(12_288, 15_000).stream())
                .toList());
  }

  @Test
  void theWordIndexHasEveryWordAndHardlyAnyOtherAlsoAfterACopy() throws IOException {
    EventFile first = write("first", writer -> writer.write(Events.random(new Random(5), 30_000)));
    EventFile file =
        write(
            "file",
            writer -> {
              writer.copy(first, 2);
              writer.write(Events.random(new Random(6), 5_000));
              writer.copy(first, 0);
            });
    FileWords index = file.readWords();
    Map<String, BitSet> pages = new HashMap<>();

    for (int group = 0; group < file.footer().groups().size(); group++) {
      EventBatch rows = file.readRows(group);
      for (int row = 0; row < rows.size(); row++) {
        int page = file.footer().firstPage(group) + row / RowGroupReader.PAGE_ROWS;
        for (String word : Words.of(rows.message.get(row))) {
          pages.computeIfAbsent(word, absent -> new BitSet()).set(page);
        }
      }
    }

    int surplus = 0;
    for (var word : pages.entrySet()) {
      BitSet found = index.pagesWithWord(Part.MESSAGE, word.getKey());
      assertThat(word.getValue().stream().allMatch(found::get)).as(word.getKey()).isTrue();
      surplus += index.pagesWithWord(Part.MESSAGE, "z" + word.getKey()).cardinality();
    }
    assertThat(pages).hasSizeGreaterThan(10_000);
    assertThat(surplus).isLessThan(pages.size() / 200);
  }

  /** Those engines refuse the delta encodings and the newer name of a dictionary's. */
  @Test
  void impalaAndOlderSparkKnowItsEncodingsAndTheOrderOfItsColumns() throws IOException {
    EventFile file = write("file", writer -> writer.write(Events.random(new Random(5), 9_000)));

    assertThat(file.footer().rowGroup(0).getColumns())
        .flatMap(chunk -> chunk.getMeta_data().getEncodings())
        .containsOnly(Encoding.PLAIN, Encoding.PLAIN_DICTIONARY, Encoding.RLE);
    assertThat(TableColumn.all()).last().returns("namespace", TableColumn::name);
  }

  @Test
  void damageIsReportedAndNeverReadAsOtherEvents() throws IOException {
    damageIsReportedAndNeverReadAsOtherEvents(150);
  }

  @Test
  @Tag("slow")
  void damageIsReportedAndNeverReadAsOtherEventsAtLength() throws IOException {
    damageIsReportedAndNeverReadAsOtherEvents(1_500);
  }

  private void damageIsReportedAndNeverReadAsOtherEvents(int rounds) throws IOException {
    Random random = new Random(6);
    EventFile file = write("file", writer -> writer.write(Events.random(random, 200)));
    List<String> expected = readAll(file.location());
    byte[] whole = storage.readAll("file");

    int reported = 0;
    for (int round = 0; round < rounds; round++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(whole.length)] ^= (byte) (1 << random.nextInt(8));
      Files.write(
          directory.resolve("file"),
          round % 50 == 0 ? Arrays.copyOf(whole, random.nextInt(whole.length)) : damaged);
      try {
        assertThat(readAll(file.location())).as("round %d", round).isEqualTo(expected);
      } catch (DamagedFileException e) {
        reported++;
      }
    }
    assertThat(reported).isGreaterThan(rounds / 2);
  }

  @Test
  void aBugInDecodingIsNotTakenForDamage() throws IOException {
    EventFile file = write("file", writer -> writer.write(Events.random(new Random(7), 200)));

    try (RowGroupReader reader = file.open(0, Part.ALL, new BitSet())) {
      assertThatThrownBy(() -> reader.read(99, Part.MESSAGE, new EventBatch()))
          .isExactlyInstanceOf(UnreadableFileException.class)
          .hasMessageContaining("fails to decode");
    }
  }

  @Test
  void damageToAnyBitOfAPageHeaderIsProvenOrHarmless() throws IOException {
    EventFile file = write("file", writer -> writer.write(Events.random(new Random(8), 20)));
    List<String> expected = Events.describe(file.readRows(0));
    byte[] whole = storage.readAll("file");

    for (var column : file.footer().rowGroup(0).getColumns()) {
      int header = (int) column.getMeta_data().getData_page_offset();
      for (int bit = 0; bit < 24 * Byte.SIZE; bit++) {
        byte[] damaged = whole.clone();
        damaged[header + bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
        Files.write(directory.resolve("file"), damaged);
        try {
          assertThat(Events.describe(file.readRows(0))).isEqualTo(expected);
        } catch (UnreadableFileException e) {
          assertThat(e).isInstanceOf(DamagedFileException.class);
        }
      }
    }
  }

  private interface Contents {
    void writeTo(EventFileWriter writer) throws IOException;
  }

  private EventFile write(String name, Contents contents) throws IOException {
    try (EventFileWriter writer = new EventFileWriter(storage, name, GROUP_BYTES)) {
      contents.writeTo(writer);
      return writer.finish().orElseThrow();
    }
  }

  private static List<String> readAll(FileLocation location) throws IOException {
    EventFile file = new EventFile(location, Footer.read(location));
    file.checkIndexes();
    List<String> events = new ArrayList<>();
    for (int group = 0; group < file.footer().groups().size(); group++) {
      events.addAll(Events.describe(file.readRows(group)));
    }
    return events;
  }

  private List<String> readWithDuckDb(String name) throws SQLException {
    String query =
        "select * replace (epoch_ms(timestamp) as timestamp, epoch_ms(received) as received) from read_parquet('%s')";
    List<String> events = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet rows =
            duckDb.createStatement().executeQuery(query.formatted(directory.resolve(name)))) {
      while (rows.next()) {
        List<Object> values = new ArrayList<>();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          Object value = rows.getObject(column);
          values.add(value instanceof Map<?, ?> fields ? new TreeMap<>(fields) : value);
        }
        events.add(values.toString());
      }
    }
    return events;
  }
}
