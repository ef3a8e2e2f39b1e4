package io.logloom.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.logloom.client.api.SearchApi.Bucket;
import io.logloom.client.api.SearchApi.Buckets;
import io.logloom.client.api.SearchApi.TopValue;
import io.logloom.core.event.EventId;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.aggregate.Histogram;
import io.logloom.search.aggregate.TopValues;
import io.logloom.search.output.JsonLines;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.Condition;
import io.logloom.search.query.QueryCompiler;
import io.logloom.store.testing.TestPartition;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Events with impossible times, in sealed files of several days, recent files and Kafka. */
class MisdatedEventsTest {
  private static final long MINUTE = 60_000;
  private static final long IN_2099 = Instant.parse("2099-01-01T00:00:00Z").toEpochMilli();

  /** {@code time} is where it belongs. */
  private record Event(String message, int source, int number, long claimed, long time) {
    boolean isMisdated() {
      return claimed != time;
    }

    String releasedId() {
      return "%x-%x-%x".formatted(claimed, source, number);
    }
  }

  private final Random random = new Random(1);
  private final SearchablePartition rig = new SearchablePartition();
  private final LogReader reader = rig.reader();
  private final List<Event> events = new ArrayList<>();
  private final long start = rig.cluster.now;

  @BeforeEach
  void spreadEvents() throws IOException {
    TestPartition.Saver saver = rig.new Saver();
    for (int record = 0; record < 30; record++) {
      rig.cluster.now += random.nextInt(150) * MINUTE;
      send(random.nextInt(4));
      if (record < 26) {
        saver.catchUp(List.of());
      }
    }
    events.sort(
        comparingLong(Event::time).thenComparing(Event::source).thenComparing(Event::number));
  }

  @Test
  void anyRangeHasThemAtTheirReceiptAndOldEventsAtTheirOwnTimes() throws IOException {
    assertThat(rig.readAll().messages()).isEqualTo(messages(event -> true));
    for (int round = 0; round < 60; round++) {
      long since = any().time() - random.nextInt(2);
      long until = round % 4 == 0 ? Long.MAX_VALUE : Math.max(since, any().time()) + 1;
      Selection range = new Selection(Target.ALL, Level.TRACE, since, until);
      List<String> expected = messages(event -> event.time() >= since && event.time() < until);

      assertThat(
              rig.read(range, Order.OLDEST_FIRST, rig.storage, round == 0 ? 1 : 1 << 30).messages())
          .isEqualTo(expected);
      assertThat(newest(range).messages()).isEqualTo(Lists.reverse(expected));
      assertThat(histogram(range).total()).isEqualTo(expected.size());
    }
  }

  @Test
  void histogramsStayOnThePresent() throws IOException {
    Buckets histogram = histogram(matching("NOT imported"));

    assertThat(Instant.parse(histogram.since())).isAfter(Instant.ofEpochMilli(start - MINUTE));
    assertThat(Instant.parse(histogram.until()))
        .isBefore(Instant.ofEpochMilli(rig.cluster.now + 6 * MINUTE));

    Buckets unread = histogram(matching("NOT program:p0"));
    for (Bucket bucket : unread.buckets()) {
      long from = Instant.parse(bucket.time()).toEpochMilli();
      assertThat(
              messages(
                  event ->
                      event.source() != 0
                          && event.time() >= from
                          && event.time() < from + unread.interval()))
          .hasSize((int) bucket.count());
    }
    assertThat(unread.total()).isEqualTo(messages(event -> event.source() != 0).size());
    assertThat(unread.until()).isLessThanOrEqualTo(histogram.until());
  }

  @Test
  void pagesGoOnAfterAnyOfThem() throws IOException {
    List<EventId> ids = newest(Selection.of(Target.ALL)).ids();
    for (int last = 0; last < ids.size(); last += 3) {
      Condition rest = Condition.before(EventId.parse(ids.get(last).toString()));

      assertThat(newest(Selection.of(Target.ALL).matching(rest)).ids())
          .isEqualTo(ids.subList(last + 1, ids.size()));
    }
  }

  @Test
  void theyAreFoundByTheFlagAndByTheTimeThatTheyClaim() throws IOException {
    List<String> far = Lists.reverse(messages(event -> event.claimed() == IN_2099));
    Selection from2099 = new Selection(Target.ALL, Level.TRACE, IN_2099, Long.MAX_VALUE);

    assertThat(newest(matching("logloom.claimed.time:*")).messages())
        .isEqualTo(Lists.reverse(messages(Event::isMisdated)));
    assertThat(newest(matching("logloom.claimed.time:2099*")).messages()).isEqualTo(far);
    assertThat(newest(matching("timestamp:[2098-01-01 TO *]")).messages()).isEqualTo(far);
    assertThat(newest(from2099.asOf(rig.cluster.now)).messages()).isNotEmpty().isEqualTo(far);

    TopValues top = new TopValues(List.of("logloom.claimed.time"));
    reader.scan(Selection.of(Target.ALL), top, new SearchablePartition.Answer());
    TopValue commonest = top.result(1).fields().get(0).values().get(0);
    assertThat(commonest.count()).isEqualTo(far.size());
    assertThat(newest(matching(commonest.query())).messages()).isEqualTo(far);
  }

  @Test
  void theirReleasedIdsFindThemAndAnswersShowBothTimes() throws IOException {
    for (Event event : events.stream().filter(Event::isMisdated).toList()) {
      EventId id = Iterables.getOnlyElement(newest(matching("id:" + event.releasedId())).ids());
      assertThat(id.toString()).startsWith(event.releasedId() + "-");

      for (String text : List.of(event.releasedId(), id.toString())) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        JsonLines lines = new JsonLines(out, 0, null);
        new EventContext(reader, 0, 0, lines).read(Target.ALL, EventId.parse(text));
        lines.flush();

        assertThat(out.toString(UTF_8))
            .contains(
                "\"timestamp\":\"" + toSeconds(event.time()),
                "\"logloom.claimed.time\":\"" + toSeconds(event.claimed()));
      }
    }
  }

  private static String toSeconds(long millis) {
    return Instant.ofEpochMilli(millis).toString().substring(0, "2027-01-31T12:00:00".length());
  }

  /** Only source 0 imports an old log. */
  private void send(int source) {
    long now = rig.cluster.now;
    RecordEncoder encoder = new RecordEncoder(new Source(source, StreamId.parse("n/a/p" + source)));
    for (int i = 0; i < 4; i++) {
      int kind = random.nextInt(12);
      boolean imported = source == 0 && kind > 6;
      long claimed =
          switch (kind) {
            case 0 -> IN_2099;
            case 1 -> now + 6 * MINUTE + random.nextInt(600) * MINUTE;
            case 2 -> 1 + random.nextInt(1_000_000);
            case 3 -> now + 5 * MINUTE;
            default -> imported ? now - 9_000_000 * MINUTE : now - random.nextInt(1_000);
          };
      int number = events.size();
      String message = (imported ? "imported " : "line ") + number;
      events.add(new Event(message, source, number, claimed, kind < 3 ? now : claimed));
      encoder.begin(number, claimed * 1_000_000, Level.INFO, "").message(message).end();
    }
    rig.cluster.append(encoder.finish());
  }

  private Event any() {
    return events.get(random.nextInt(events.size()));
  }

  private List<String> messages(Predicate<Event> wanted) {
    return events.stream().filter(wanted).map(Event::message).toList();
  }

  private Selection matching(String query) {
    return Selection.of(Target.ALL)
        .matching(QueryCompiler.parse(query, Instant.ofEpochMilli(rig.cluster.now)));
  }

  private SearchablePartition.Answer newest(Selection selection) throws IOException {
    SearchablePartition.Answer answer = new SearchablePartition.Answer();
    reader.read(selection, Order.NEWEST_FIRST, answer);
    return answer;
  }

  private Buckets histogram(Selection selection) throws IOException {
    Histogram histogram = new Histogram(1 + random.nextInt(10), null);
    reader.scan(selection, histogram, new SearchablePartition.Answer());
    return histogram.result();
  }
}
