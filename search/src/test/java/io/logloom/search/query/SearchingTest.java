package io.logloom.search.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.logloom.client.api.SearchApi.QueryExplanation;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.event.Part;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.RandomLog;
import io.logloom.search.SearchablePartition;
import io.logloom.search.aggregate.Count;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.scan.EventSink;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries over events that are spread over sealed files, recent files and Kafka. */
class SearchingTest {
  private final RandomLog log = new RandomLog();
  private final SearchablePartition rig = log.rig;

  @Test
  void randomQueriesEqualAPlainScan() throws IOException {
    randomQueriesEqualAPlainScan(200);
  }

  @Test
  @Tag("slow")
  void randomQueriesEqualAPlainScanAtLength() throws IOException {
    randomQueriesEqualAPlainScan(2_000);
  }

  private void randomQueriesEqualAPlainScan(int rounds) throws IOException {
    log.fill();
    LogReader reader = log.reader();
    int selective = 0;
    for (int round = 0; round < rounds; round++) {
      RandomLog.Query query = log.randomQuery(2);
      List<EventId> expected = log.matching(query).stream().map(RandomLog.Event::id).toList();
      SearchablePartition.Answer answer = new SearchablePartition.Answer();
      reader.read(RandomLog.selecting(query.text()), Order.NEWEST_FIRST, answer);

      assertThat(answer.ids()).as(query.text()).isEqualTo(expected);
      selective += expected.isEmpty() || expected.size() == log.events.size() ? 0 : 1;
    }
    assertThat(selective).isGreaterThan(rounds / 2);
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(ints = {1, 2})
  void tinyPagesGiveTheSameEventsWhileFilesAreMergedAndSealed(int pageSize) throws IOException {
    pagesOfAnySizeGiveTheSameEventsWhileFilesAreMergedAndSealed(pageSize);
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 33})
  void pagesOfAnySizeGiveTheSameEventsWhileFilesAreMergedAndSealed(int pageSize)
      throws IOException {
    for (int record = 0; record < 60; record++) {
      log.sendRandomEvents(record % 3);
    }
    RandomLog.Query query = new RandomLog.Query("lag_i:[20 TO *]", event -> event.lag() >= 20);
    Selection all = RandomLog.selecting(query.text());
    TestPartition.Saver saver = rig.new Saver();
    LogReader reader = log.reader();
    List<EventId> ids = new ArrayList<>();
    Set<Integer> merges = new HashSet<>();
    for (int page = 0; ids.size() == page * pageSize; page++) {
      boolean flush = page % 20 == 14;
      int wanted = ids.size() + pageSize;
      Condition rest = ids.isEmpty() ? Condition.ALWAYS : Condition.before(Iterables.getLast(ids));
      reader.read(
          all.matching(Condition.allOf(List.of(all.condition(), rest))),
          Order.NEWEST_FIRST,
          new EventSink() {
            @Override
            public boolean event(EventBatch batch, int row) throws IOException {
              ids.add(batch.eventId(row));
              if (ids.size() == wanted - pageSize + 1) {
                saver.poll();
                saver.partition.checkpoint();
                saver.maintain(flush ? List.of(rig.cluster.topic()) : List.of());
              }
              return ids.size() < wanted;
            }

            @Override
            public void notice(String text) {
              throw new AssertionError(text);
            }
          });
      rig.manifest().recent().forEach(file -> merges.add(file.merges()));
    }

    assertThat(ids).isEqualTo(log.matching(query).stream().map(RandomLog.Event::id).toList());
    assertThat(merges).as("files were merged meanwhile").contains(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    ioexception              | Größe java.io.<IOException> at 42
    *exception GRÖßE         | <Größe> java.io.<IOException> at 42
    "io.IOException at" -foo | Größe java.<io.IOException at> 42
    /[0-9][0-9]+/ OR at    | Größe java.io.IOException <at> <42>
    logger:java OR NOT java  | Größe java.io.IOException at 42
    """)
  void marksWhatAQueryLooksFor(String query, String expected) {
    StringBuilder text = new StringBuilder("Größe java.io.IOException at 42");
    RangeSet<Integer> marks = TreeRangeSet.create();
    QueryCompiler.parse(query, Instant.EPOCH).mark(Part.MESSAGE, text.toString(), marks);
    marks
        .asDescendingSetOfRanges()
        .forEach(mark -> text.insert(mark.upperEndpoint(), ">").insert(mark.lowerEndpoint(), "<"));

    assertThat(text).hasToString(expected);
  }

  @Test
  void marksAllowForColourCodes() {
    RangeSet<Integer> marks = TreeRangeSet.create();
    QueryCompiler.parse("red", Instant.EPOCH)
        .mark(Part.MESSAGE, "a \u001b[31mred\u001b[0m b", marks);

    assertThat(marks.asRanges()).containsExactly(Range.closedOpen(7, 10));
  }

  @Test
  void anEmptyResultCanSayHowTheQueryWasRead() {
    assertThat(QueryExplainer.explain("xcept level: ERROR (a.b OR NOT \"c d\") lag:[1 TO 2}"))
        .isEqualTo(
            new QueryExplanation(
                "any text has \"xcept\" as whole words and level is \"ERROR\" and (any text has \"a.b\" as whole words or not (any text has \"c d\" as whole words)) and the field lag is from 1 to below 2",
                "xcept level: ERROR (a.b OR NOT \"c d\") lag:[1 TO 2}",
                "*xcept* level: ERROR (*a.b* OR NOT \"c d\") lag:[1 TO 2}",
                List.of()));
  }

  @Test
  void aStackTraceIsSearchedByWholeWordsAndAWildcardIsOfferedForAPart() throws IOException {
    RecordEncoder encoder = new RecordEncoder(new Source(1, StreamId.parse("n/a/p")));
    encoder.begin(0, 1_000_000, Level.INFO, "shop.Till").message("opened").end();
    encoder
        .begin(1, 2_000_000, Level.ERROR, "shop.Till")
        .message("failed")
        .throwable("java.io.IOException: no paper")
        .end();
    rig.cluster.append(encoder.finish());
    Count whole = new Count();
    Count part = new Count();

    rig.reader().scan(RandomLog.selecting("ioexception"), whole, Assertions::fail);
    rig.reader().scan(RandomLog.selecting("exception"), part, Assertions::fail);

    assertThat(whole.count()).isOne();
    assertThat(part.count()).isZero();
    assertThat(QueryExplainer.explain("exception").suggestion()).isEqualTo("*exception*");
  }

  @Test
  void aSearchThatRunsOutOfTimeSaysSo() throws IOException {
    log.fill();
    SearchablePartition.Answer answer = new SearchablePartition.Answer();
    log.reader()
        .within(Duration.ofNanos(1))
        .read(RandomLog.selecting("*"), Order.NEWEST_FIRST, answer);

    assertThat(answer.ids()).hasSizeLessThan(log.events.size());
    assertThat(answer.notices()).isNotEmpty().allMatch(notice -> notice.contains("time limit"));
  }

  @Test
  void findsEventsInAnyPageOfALargeRowGroup() throws IOException {
    SearchablePartition large = new SearchablePartition();
    List<String> messages = new ArrayList<>();
    for (int source = 0; source < 5; source++) {
      RecordEncoder encoder =
          new RecordEncoder(
              new Source(source, StreamId.parse("n/a/p" + source / 2))
                  .with(Attributes.HOST, "host" + source));
      for (int i = 0; i < 3_000; i++) {
        int event = messages.size();
        messages.add("word" + event % 4_999 + " of " + event);
        encoder
            .begin(
                i,
                (1 + event) * 1_000_000L,
                event % 1_000 == 0 ? Level.ERROR : Level.INFO,
                event % 3 == 0 ? "" : "log" + event % 300)
            .message(messages.get(event));
        if (event % 7 == 0) {
          encoder.field("seventh", event);
        }
        encoder.end();
      }
      large.cluster.append(encoder.finish());
    }
    large.new Saver().catchUp(List.of());
    Map<String, IntPredicate> meanings =
        Map.of(
            "word4100", event -> event % 4_999 == 4_100,
            "program:p1 word2*",
                event -> event / 6_000 == 1 && ("" + event % 4_999).startsWith("2"),
            "level:ERROR NOT word0", event -> event % 1_000 == 0 && event > 0,
            "program:p2 seventh>=12500 logger:log1",
                event -> event >= 12_500 && event % 7 == 0 && event % 300 == 1,
            "host:host3 NOT logger:*", event -> event / 3_000 == 3 && event % 3 == 0,
            "seventh:12600", event -> event == 12_600);

    for (var query : meanings.entrySet()) {
      assertThat(
              large
                  .read(
                      RandomLog.selecting(query.getKey()),
                      Order.OLDEST_FIRST,
                      large.storage,
                      Long.MAX_VALUE)
                  .messages())
          .as(query.getKey())
          .isEqualTo(
              IntStream.range(0, messages.size())
                  .filter(query.getValue())
                  .mapToObj(messages::get)
                  .toList());
    }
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
          true                              | false
          logloom.imported:true             | true
          exit code -104                    | true
          exit code -105                    | false
          code: -104                        | true
          exit -failed                      | false
          exit NOT 104                      | false
          pipe - failed                     | true
          -Xmx4g --verbose -Duser.dir=/tmp  | true
          absent or broken                  | true
          broken and not absent             | true
          not level:ERROR                   | true
          level:INFO+                       | true
          level:>=warning                   | true
          level>WARN                        | false
          level:ERROR+                      | false
          level:WARN,ERROR                  | true
          """)
  void textMatchesAsPeoplePasteIt(String query, boolean matches) throws IOException {
    RecordEncoder encoder =
        new RecordEncoder(
            new Source(1, StreamId.parse("n/app2/p"))
                .with(Attributes.HOST, "node7.example.com")
                .with("logloom.imported", "true")
                .with(Attributes.CONTAINER, "container_1542189090588_0012_01_000003"));
    encoder
        .begin(0, 1_000_000, Level.WARN, "shop.Till")
        .message(
            "java.io.IOException: Broken pipe, failed  at 10.0.0.7:8020 in /data/1 (full) 中接続失敗"
                + " exit code -104, code: -104 -Xmx4g --verbose -Duser.dir=/tmp")
        .thread("main")
        .field("order", "1187.5")
        .field("host", "own")
        .end();
    rig.cluster.append(encoder.finish());
    rig.new Saver().catchUp(List.of());

    Selection selection =
        Selection.of(Target.ALL).matching(QueryCompiler.parse(query, Instant.ofEpochMilli(1_000)));

    assertThat(rig.read(selection, Order.NEWEST_FIRST, rig.storage, Long.MAX_VALUE).ids())
        .hasSize(matches ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a AND (b                     | near character 8
          (till                        | near character
          /data/1/dfs                  | double quotes
          level:loud                   | expected one of [TRACE
          level:loud+                  | expected one of [TRACE
          level:WARN-                  | expected one of [TRACE
          level:X*                     | no level
          level:[ERROR TO WARN]        | no level
          -104 or (b                   | near character 10
          timestamp:[NOW-1FORTNIGHT TO *] | is not a time
          /a[/                         | not a regular expression
          /a.{40}b/                    | too complex
          /(a{9999}){9999}/            | too complex
          /(ab){2000000000}/           | too complex
          /(a*){2000000000}/           | too complex
          fuzzy~                       | not supported
          """)
  void aBadQueryIsRefusedWithAHint(String query, String hint) {
    assertThatThrownBy(() -> QueryCompiler.parse(query, Instant.EPOCH))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(hint);
  }

  @Test
  void aWordThatTheIndexLacksReadsNoRows() throws IOException {
    log.sendRandomEvents(0);
    rig.new Saver().catchUp(List.of());
    rig.damageEveryPage();

    assertThat(noticesOf("zebrafinch")).isEmpty();
    assertThat(noticesOf("*zebrafinch")).isEmpty();
    assertThat(noticesOf("/zebra(finch)?/")).isEmpty();
    assertThat(noticesOf("id1000")).isEmpty();
    assertThat(noticesOf("java")).hasSize(1);
  }

  private List<String> noticesOf(String query) throws IOException {
    return rig.read(
            Selection.of(Target.ALL).matching(QueryCompiler.parse(query, Instant.EPOCH)),
            Order.NEWEST_FIRST,
            rig.storage,
            Long.MAX_VALUE)
        .notices();
  }
}
