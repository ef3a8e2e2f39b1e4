package io.logloom.search.aggregate;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.api.SearchApi.Bucket;
import io.logloom.client.api.SearchApi.Buckets;
import io.logloom.client.api.SearchApi.FieldValues;
import io.logloom.client.api.SearchApi.MessagePattern;
import io.logloom.client.api.SearchApi.PatternList;
import io.logloom.client.api.SearchApi.Statistics;
import io.logloom.client.api.SearchApi.TopFields;
import io.logloom.client.api.SearchApi.TopValue;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.RandomLog;
import io.logloom.search.scan.BatchSink;
import java.io.IOException;
import java.time.Instant;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Counts, histograms, top values and patterns, wherever their events are. */
class AggregationTest {
  private final RandomLog log = new RandomLog();
  private long sent;

  @Test
  void randomQueriesAddUpAsAPlainScanDoes() throws IOException {
    randomQueriesAddUpAsAPlainScanDoes(30);
  }

  @Test
  @Tag("slow")
  void randomQueriesAddUpAsAPlainScanDoesAtLength() throws IOException {
    randomQueriesAddUpAsAPlainScanDoes(300);
  }

  private void randomQueriesAddUpAsAPlainScanDoes(int rounds) throws IOException {
    log.fill();
    for (int round = 0; round < rounds; round++) {
      RandomLog.Query query =
          round == 0 ? new RandomLog.Query("*", event -> true) : log.randomQuery(round % 3);
      List<RandomLog.Event> events = log.matching(query);

      assertThat(scan(query.text(), new Count()).count()).as(query.text()).isEqualTo(events.size());
      assertHistogram(
          scan(query.text(), new Histogram(1 + round % 40, round % 2 == 0 ? null : "lag_i"))
              .result(),
          events,
          round % 2 == 1);
      Histogram wide = new Histogram(2, null);
      wide.cover(50_000);
      assertHistogram(scan(query.text(), wide).result(), events, false);
      TopFields top =
          scan(query.text(), new TopValues(List.of("program", "category", "lag_i"))).result(1_000);
      assertThat(top.fields().stream().map(AggregationTest::countsOf))
          .as(query.text())
          .containsExactly(
              countsOf(events, RandomLog.Event::program),
              countsOf(events, RandomLog.Event::logger),
              countsOf(events, event -> "" + event.lag()));
      assertThat(patterns(query.text(), Long.MIN_VALUE, 1).total()).isEqualTo(events.size());
    }
  }

  @Test
  void theQueryOfATopValueSelectsExactlyIt() throws IOException {
    List<String> values =
        List.of("a", "a.b", "OR", "x \"y\" \\z*", "-1", "<b>(1)</b>", "中", "*", "TO");
    for (String value : values) {
      for (String key : List.of("host", "odd key:[1]", "plain", "OR", "a=b@c")) {
        RecordEncoder encoder = encoder();
        encoder.begin(sent++, 1_000_000, Level.INFO, value).message("m").field(key, value).end();
        log.rig.cluster.append(encoder.finish());
      }
    }

    List<FieldValues> fields = scan("*", new TopValues(List.of())).result(100).fields();

    assertThat(fields)
        .extracting(FieldValues::name)
        .contains("logger", "stream", "fields.host", "odd key:[1]")
        .doesNotContain("host");
    for (FieldValues field : fields) {
      for (TopValue value : field.values()) {
        assertThat(scan(value.query(), new Count()).count())
            .as(value.query())
            .isEqualTo(value.count());
      }
    }
  }

  @Test
  void aCommonValueOutlastsAFloodOfUniqueOnes() throws IOException {
    for (int record = 0; record < 40; record++) {
      RecordEncoder encoder = encoder();
      for (int i = 0; i < 1_000; i++) {
        encoder
            .begin(sent++, 1_000_000, Level.INFO, "l")
            .message("m")
            .field("user", i % 100 == 0 ? "common" : sent + "x".repeat(400))
            .end();
      }
      log.rig.cluster.append(encoder.finish());
    }

    FieldValues user = scan("*", new TopValues(List.of("user"))).result(1).fields().get(0);

    assertThat(user.approximate()).isTrue();
    assertThat(countsOf(user)).isEqualTo(Map.of("common", 400L));
  }

  @Test
  void patternsMaskValuesAndKnowWhatIsNew() throws IOException {
    send(
        10,
        "Received block blk_1 of size 12 from /10.0.0.1",
        "Session opened for user ada by cron");
    send(
        100,
        "Received block blk_-77 of size 9 from /10.0.0.2",
        "\u001b[31mReceived\u001b[0m block blk_3 of size 1 from /h\nmore",
        "Disk /data/1 failed: code=5, retries=[1, 2, 3].",
        "Disk /data/2 failed: code=7, retries=[4].",
        "Disk /data/2 failed: code=7, retries=[5].",
        "Job started");
    send(
        100,
        Stream.of("root", "hdfs", "yarn", "hive")
            .map(user -> "Session opened for user " + user + " by cron")
            .toArray(String[]::new));

    List<MessagePattern> found = patterns("*", 50, 10).patterns();

    assertThat(found)
        .map(pattern -> pattern.count() + (pattern.isNew() ? " new " : " ") + pattern.pattern())
        .containsExactly(
            "4 Session opened for user <*> by cron",
            "3 new Disk <*> failed: code=<*>, retries=[<*>].",
            "2 Received block <*> of size <*> from <*>",
            "1 new Job started");
    for (MessagePattern pattern : found) {
      assertThat(scan("timestamp:[NOW-950MILLIS TO *] " + pattern.query(), new Count()).count())
          .as(pattern.query())
          .isEqualTo(pattern.count());
    }
  }

  @Test
  void aPatternWhoseExampleCannotBeReadIsReportedAsMissing() throws IOException {
    send(1, "Job started");

    PatternList list =
        scan("*", new Patterns(Long.MIN_VALUE)).result(10, false, (times, sink) -> {});

    assertThat(list.patterns()).isEmpty();
    assertThat(list.notices()).singleElement().asString().contains("1 of the patterns");
  }

  @Test
  void messagesWithoutAPatternStillAllCount() throws IOException {
    for (int record = 0; record < 25; record++) {
      send(
          1,
          Stream.generate(
                  () ->
                      log.random
                          .ints(30, 0, 40)
                          .mapToObj(letter -> letter < 26 ? Character.toString('a' + letter) : " ")
                          .collect(joining()))
              .limit(1_000)
              .toArray(String[]::new));
    }

    assertThat(patterns("*", Long.MIN_VALUE, 10).total()).isEqualTo(25_000);
  }

  private static void assertHistogram(
      Buckets histogram, List<RandomLog.Event> events, boolean withLag) {
    assertThat(histogram.total()).isEqualTo(events.size());
    for (Bucket bucket : histogram.buckets()) {
      long start = Instant.parse(bucket.time()).toEpochMilli();
      List<RandomLog.Event> inside =
          events.stream()
              .filter(
                  event ->
                      event.id().time() >= start
                          && event.id().time() < start + histogram.interval())
              .toList();
      assertThat(bucket.levels())
          .isEqualTo(
              inside.stream().collect(groupingBy(event -> event.level().name(), counting())));
      DoubleSummaryStatistics lags =
          inside.stream().mapToDouble(RandomLog.Event::lag).summaryStatistics();
      assertThat(bucket.values())
          .isEqualTo(
              withLag && !inside.isEmpty()
                  ? new Statistics(
                      lags.getCount(),
                      lags.getMin(),
                      lags.getMax(),
                      lags.getAverage(),
                      lags.getSum())
                  : null);
    }
  }

  private static Map<String, Long> countsOf(FieldValues field) {
    return field.values().stream().collect(toMap(TopValue::value, TopValue::count));
  }

  private static Map<String, Long> countsOf(
      List<RandomLog.Event> events, Function<RandomLog.Event, String> field) {
    return events.stream().collect(groupingBy(field, counting()));
  }

  private PatternList patterns(String query, long windowStart, int limit) throws IOException {
    return scan(query, new Patterns(windowStart))
        .result(
            limit,
            false,
            (times, sink) ->
                log.reader().scan(RandomLog.selecting(query).and(times), sink, notice -> {}));
  }

  private <T extends BatchSink> T scan(String query, T tally) throws IOException {
    log.reader()
        .scan(
            RandomLog.selecting(query),
            tally,
            notice -> {
              throw new AssertionError(notice);
            });
    return tally;
  }

  private void send(long millis, String... messages) {
    RecordEncoder encoder = encoder();
    for (String message : messages) {
      encoder.begin(sent++, millis * 1_000_000, Level.INFO, "l").message(message).end();
    }
    log.rig.cluster.append(encoder.finish());
  }

  private static RecordEncoder encoder() {
    return new RecordEncoder(new Source(1, StreamId.parse("n/a/p")));
  }
}
