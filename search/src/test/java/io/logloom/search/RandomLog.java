package io.logloom.search;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.logloom.core.event.EventId;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.QueryCompiler;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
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

/** Seeded random events in a real store, and random queries with their plain meanings. */
public final class RandomLog {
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

  public record Event(
      EventId id, String program, Level level, String logger, String message, int lag) {}

  /** A query, and what it means, written without any of the product's code. */
  public record Query(String text, Predicate<Event> meaning) {}

  public final Random random = new Random(1);
  public final SearchablePartition rig =
      new SearchablePartition(
          StorePolicy.of(Settings.of(Map.of(StoreSettings.ROW_GROUP_BYTES.key(), "8192"))));
  public final List<Event> events = new ArrayList<>();

  public RandomLog() {
    // The events' times are small numbers, which must not look misdated.
    rig.cluster.now = 1_000;
  }

  /** Spreads events over sealed files, recent files and Kafka. */
  public void fill() throws IOException {
    TestPartition.Saver saver = rig.new Saver();
    for (int record = 0; record < 30; record++) {
      sendRandomEvents(random.nextInt(3));
      if (record < 24) {
        saver.catchUp(record == 11 ? List.of(rig.cluster.topic()) : List.of());
      }
    }
  }

  public LogReader reader() {
    return rig.reader();
  }

  /** Newest first. */
  public List<Event> matching(Query query) {
    return events.stream().filter(query.meaning()).sorted(comparing(Event::id).reversed()).toList();
  }

  public static Selection selecting(String query) {
    return Selection.of(Target.ALL)
        .matching(QueryCompiler.parse(query, Instant.ofEpochMilli(1_000)));
  }

  public void sendRandomEvents(int source) {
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

  public Query randomQuery(int depth) {
    int number = random.nextInt(200);
    Level level = any(List.of(Level.values()));
    return switch (random.nextInt(depth == 0 ? 10 : 17)) {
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
      case 8 -> {
        String phrase = word() + " " + word();
        yield new Query('"' + phrase + '"', term(phrase).meaning());
      }
      case 9 -> {
        String expression = any(List.of("time(out)?[._]", "ID[0-9]", "[a-k]+-")) + number % 10;
        Pattern pattern = Pattern.compile(expression.replace("ID", "id"));
        yield new Query(
            "message:/" + expression + "/", event -> pattern.matcher(event.message()).find());
      }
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
