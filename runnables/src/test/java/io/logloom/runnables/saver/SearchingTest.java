package io.logloom.runnables.saver;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.logloom.core.event.EventId;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.Order;
import io.logloom.search.ReadMemory;
import io.logloom.search.Selection;
import io.logloom.search.Target;
import io.logloom.search.query.Queries;
import io.logloom.store.Store;
import io.logloom.store.owner.StorePolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queries over events that are spread over sealed files, recent files and Kafka. */
class SearchingTest {
  private static final List<String> WORDS =
      List.of(
          "java",
          "IOException",
          "blk",
          "1542189090588",
          "0012",
          "Größe",
          "ΟΔΟΣ",
          "timeout",
          "time",
          "out");
  private static final List<String> BETWEEN = List.of(" ", ".", "_", "\u001b[31m ", "-");

  private record Event(
      EventId id, String program, Level level, String logger, String message, int lag) {}

  /** A query, and what it means, written without any of the product's code. */
  private record Query(String text, Predicate<Event> meaning) {}

  private final Random random = new Random(1);
  private final Rig rig =
      new Rig(StorePolicy.of(Settings.of(Map.of(StoreSettings.ROW_GROUP_BYTES.key(), "8192"))));
  private final List<Event> events = new ArrayList<>();

  @Test
  void randomQueriesEqualAPlainScan() throws IOException {
    Rig.Saver saver = rig.new Saver();
    for (int record = 0; record < 30; record++) {
      sendRandomEvents(random.nextInt(3));
      if (record < 24) {
        saver.catchUp(record == 11 ? List.of(rig.cluster.topic()) : List.of());
      }
    }
    events.sort(comparing(Event::id).reversed());
    LogReader reader = new LogReader(rig.cluster, new Store(rig.storage), ReadMemory.ofHeap());

    int selective = 0;
    for (int round = 0; round < 2_000; round++) {
      Query query = randomQuery(2);
      List<EventId> expected = events.stream().filter(query.meaning()).map(Event::id).toList();
      Rig.Answer answer = new Rig.Answer();

      reader.read(
          Selection.of(Target.ALL)
              .matching(Queries.parse(query.text(), Instant.ofEpochMilli(1_000))),
          Order.NEWEST_FIRST,
          answer);

      assertThat(answer.ids()).as(query.text()).isEqualTo(expected);
      selective += expected.isEmpty() || expected.size() == events.size() ? 0 : 1;
    }
    assertThat(selective).isGreaterThan(1_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ioexception                       | true
          Exception                         | false
          *Exception                        | true
          java*IOException                  | false
          java.io.IOException: Broken       | true
          10.0.0.7:8020                     | true
          0.0.7:802                         | false
          "/data/1 (full)"                  | true
          "broken*"                         | false
          接続                              | true
          続接                              | false
          /fail(ed)?\\s+at/                  | true
          category:Till threadName:main     | true
          container_id:01_000003            | true
          container:1542189090588_0012      | true
          application:app                   | false
          application:app*                  | true
          order:1187                        | false
          order:[1187 TO 1188]              | true
          order>=2e3                        | false
          fields.host:own hostname:node7    | true
          throwable:*                       | false
          level: warning                    | true
          level:[ERROR TO *]                | false
          -level:INFO                       | true
          timestamp:[NOW/DAY TO NOW+1HOUR}  | true
          timestamp:[1970-01-01 TO NOW-1DAY]| false
          absent AND broken OR failed       | true
          *:*                               | true
          """)
  void textMatchesAsPeoplePasteIt(String query, boolean matches) throws IOException {
    RecordEncoder encoder =
        new RecordEncoder(
            new Source(1, StreamId.parse("n/app2/p"))
                .with(Attributes.HOST, "node7.example.com")
                .with(Attributes.CONTAINER, "container_1542189090588_0012_01_000003"));
    encoder
        .begin(0, 1_000_000, Level.WARN, "shop.Till")
        .message(
            "java.io.IOException: Broken pipe, failed  at 10.0.0.7:8020 in /data/1 (full) 中接続失敗")
        .thread("main")
        .field("order", "1187.5")
        .field("host", "own")
        .end();
    rig.cluster.append(encoder.finish());
    rig.new Saver().catchUp(List.of());

    Selection selection =
        Selection.of(Target.ALL).matching(Queries.parse(query, Instant.ofEpochMilli(1_000)));

    assertThat(rig.read(selection, Order.NEWEST_FIRST, rig.storage, Long.MAX_VALUE).ids())
        .hasSize(matches ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a AND (b                     | near character 8
          /data/1/dfs                  | double quotes
          level:loud                   | expected one of [TRACE
          timestamp:[NOW-1FORTNIGHT TO *] | is not a time
          /a[/                         | not a regular expression
          /a.{40}b/                    | too complex
          /(a{9999}){9999}/            | too complex
          fuzzy~                       | not supported
          """)
  void aBadQueryIsRefusedWithAHint(String query, String hint) {
    assertThatThrownBy(() -> Queries.parse(query, Instant.EPOCH))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(hint);
  }

  @Test
  void aWordThatNoFilterHoldsReadsNoRows() throws IOException {
    sendRandomEvents(0);
    rig.new Saver().catchUp(List.of());
    Path file = rig.root.resolve(Iterables.getOnlyElement(rig.files(".recent")));
    byte[] bytes = Files.readAllBytes(file);
    bytes[40] ^= 1;
    Files.write(file, bytes);

    assertThat(noticesOf("zebrafinch")).isEmpty();
    assertThat(noticesOf("*zebrafinch")).hasSize(1);
  }

  private List<String> noticesOf(String query) throws IOException {
    return rig.read(
            Selection.of(Target.ALL).matching(Queries.parse(query, Instant.EPOCH)),
            Order.NEWEST_FIRST,
            rig.storage,
            Long.MAX_VALUE)
        .notices();
  }

  private void sendRandomEvents(int source) {
    RecordEncoder encoder = new RecordEncoder(new Source(source, StreamId.parse("n/a/p" + source)));
    for (int i = 5 + random.nextInt(20); i > 0; i--) {
      String message =
          IntStream.range(0, 4).mapToObj(word -> word() + any(BETWEEN)).collect(joining())
              + "id"
              + random.nextInt(300);
      Event event =
          new Event(
              new EventId(1 + random.nextInt(999), source, events.size()),
              "p" + source,
              Level.values()[random.nextInt(2) * random.nextInt(6)],
              "log.Name" + random.nextInt(40),
              message,
              random.nextInt(200));
      encoder
          .begin(event.id().number(), event.id().time() * 1_000_000, event.level(), event.logger())
          .message(message)
          .field("lag_i", event.lag())
          .end();
      events.add(event);
    }
    rig.cluster.append(encoder.finish());
  }

  private Query randomQuery(int depth) {
    int number = random.nextInt(200);
    Level level = any(List.of(Level.values()));
    return switch (random.nextInt(depth == 0 ? 8 : 14)) {
      case 0 -> term(word().toUpperCase(Locale.ROOT).replace("SS", "ß"));
      case 1 -> term(word() + any(List.of(".", "_", "-")) + word());
      case 2 -> term(any(List.of("id" + number, "name" + number % 40, "id" + number / 10 + "?")));
      case 3 ->
          term(
              any(List.of("", "*"))
                  + word().substring(random.nextInt(2), 3)
                  + "*"
                  + any(List.of("", "." + word(), "t")));
      case 4 -> new Query("level:" + level, event -> event.level() == level);
      case 5 ->
          new Query("program:p" + number % 3, event -> event.program().equals("p" + number % 3));
      case 6 -> new Query("lag_i:{" + number + " TO *]", event -> event.lag() > number);
      case 7 ->
          new Query(
              "timestamp:[NOW-" + 5 * number + "MILLIS TO NOW]",
              event -> event.id().time() >= 1_000 - 5 * number);
      default -> combined(randomQuery(depth - 1), randomQuery(depth - 1));
    };
  }

  private Query combined(Query a, Query b) {
    return switch (random.nextInt(4)) {
      case 0 -> new Query("(" + a.text() + " " + b.text() + ")", a.meaning().and(b.meaning()));
      case 1 -> new Query("(" + a.text() + " OR " + b.text() + ")", a.meaning().or(b.meaning()));
      case 2 ->
          new Query(
              "(" + a.text() + " AND NOT " + b.text() + ")", a.meaning().and(b.meaning().negate()));
      default ->
          new Query(
              "(NOT " + a.text() + " OR " + b.text() + ")", a.meaning().negate().or(b.meaning()));
    };
  }

  private static Query term(String text) {
    String letter = "[\\p{L}\\p{N}]";
    String body = text.replace(".", "\\.").replace("*", letter + "*").replace("?", letter);
    String boundary = "(?:(?<!" + letter + ")|(?!" + letter + "))";
    Pattern pattern =
        Pattern.compile(
            boundary + body + boundary, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    return new Query(
        text,
        event ->
            Stream.of(
                    event.message().replace("\u001b[31m", ""),
                    event.logger(),
                    event.level().name(),
                    Integer.toString(event.lag()))
                .anyMatch(value -> pattern.matcher(value).find()));
  }

  private String word() {
    return any(WORDS);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
