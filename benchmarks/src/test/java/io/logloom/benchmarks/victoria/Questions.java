package io.logloom.benchmarks.victoria;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.victoria.Question.Request;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What both servers are asked. VictoriaLogs' words are case-sensitive, and Logloom's are not. */
final class Questions {
  static final String ABSENT = "An absent word";

  private Questions() {}

  /**
   * @param interval that of Logloom's histogram, in milliseconds
   */
  static List<Question> of(String block, String application, long interval) {
    return List.of(
        events("A block id", block),
        events("A rare word", Corpus.RARE_WORD),
        events(ABSENT, "quetzal"),
        count("Count of a common word", "terminating", "terminating"),
        count("Count of a phrase", "\"Connection broken\"", "\"Connection broken\""),
        count("Count of a substring", "message:*roadcas*", "~roadcas"),
        count("Count of a prefix", "message:termin*", "termin*"),
        count("Count of a regular expression", "message:/fail(ed|ure)/", "~\"(?i)fail(ed|ure)\""),
        count("Count of a level", "level:ERROR", "level:=ERROR"),
        histogram(interval),
        top("Top hosts", "host", "*", "*"),
        top("Top loggers of a level", "logger", "level:WARN", "level:=WARN"),
        allFields(),
        new Question(
            "The newest events",
            ours("?limit=100", "*", event -> Stream.of(timeOf(event, "timestamp"))),
            theirs("limit=100&", "*", event -> Stream.of(timeOf(event, "_time")))),
        new Question(
            "One job's events",
            new Request(
                "/v3/logs?target=" + ShortJobs.NAMESPACE + "/" + application, Questions::ourEvent),
            theirs("{application=\"" + application + "\"}", Questions::theirEvent)),
        top("Errors by application", "application", "level:ERROR", "level:=ERROR"),
        patterns());
  }

  static Request histogram() {
    return ours(
        "/histogram?",
        "*",
        answer ->
            answer
                .path("buckets")
                .valueStream()
                .flatMap(
                    bucket ->
                        bucket
                            .path("levels")
                            .propertyStream()
                            .filter(level -> level.getValue().asLong() > 0)
                            .map(
                                level ->
                                    fact(
                                        timeOf(bucket, "time"),
                                        level.getKey(),
                                        level.getValue()))));
  }

  private static Question histogram(long interval) {
    return new Question(
        "Histogram by level",
        histogram(),
        theirs(
            "* | stats by (_time:%dms, level) count() n".formatted(interval),
            row ->
                Stream.of(fact(timeOf(row, "_time"), row.path("level").asText(), row.path("n")))));
  }

  private static Question events(String name, String word) {
    return new Question(
        name, ours("?limit=0", word, Questions::ourEvent), theirs(word, Questions::theirEvent));
  }

  private static Question count(String name, String ours, String theirs) {
    Function<JsonNode, Stream<String>> count =
        answer -> Stream.of(answer.path("count").asText()).filter(number -> !number.equals("0"));
    return new Question(
        name, ours("/count?", ours, count), theirs(theirs + " | count() as \"count\"", count));
  }

  /** Only the counts are compared, since values may tie. */
  private static Question top(String name, String field, String ours, String theirs) {
    return new Question(
        name,
        ours("/top?field=" + field, ours, answer -> countsOf(field, answer)),
        theirs(theirs + " | top 10 by (" + field + ")", Questions::hitsOf));
  }

  /** The servers have different fields, so one of them is compared. */
  private static Question allFields() {
    return new Question(
        "Top values of all fields",
        ours("/top?", "*", answer -> countsOf("host", answer)),
        theirs(
            "* | facets 10",
            row -> row.path("field_name").asText().equals("host") ? hitsOf(row) : Stream.empty()));
  }

  /** Each server has its own idea of a pattern, so only their number is compared. */
  private static Question patterns() {
    return new Question(
        "Patterns",
        ours("/patterns?limit=10", "*", all -> all.path("patterns").valueStream().map(one -> "1")),
        theirs("* | collapse_nums | top 10 by (_msg)", one -> Stream.of("1")));
  }

  private static Request ours(
      String route, String query, Function<JsonNode, Stream<String>> facts) {
    return new Request(
        "/v3/search%s&target=%s&since=all&timeout=0&q=%s"
            .formatted(route, ShortJobs.NAMESPACE, URLEncoder.encode(query, UTF_8)),
        facts);
  }

  private static Request theirs(String query, Function<JsonNode, Stream<String>> facts) {
    return theirs("", query, facts);
  }

  private static Request theirs(
      String options, String query, Function<JsonNode, Stream<String>> facts) {
    return new Request(
        "/select/logsql/query?" + options + "query=" + URLEncoder.encode(query, UTF_8), facts);
  }

  private static Stream<String> ourEvent(JsonNode event) {
    return Stream.of(
        fact(timeOf(event, "timestamp"), event.path("host").asText(), event.path("message")));
  }

  private static Stream<String> theirEvent(JsonNode event) {
    return Stream.of(fact(timeOf(event, "_time"), event.path("host").asText(), event.path("_msg")));
  }

  private static Stream<String> countsOf(String field, JsonNode answer) {
    return answer
        .path("fields")
        .valueStream()
        .filter(values -> values.path("name").asText().equals(field))
        .flatMap(values -> values.path("values").valueStream())
        .map(value -> value.path("count").asText());
  }

  private static Stream<String> hitsOf(JsonNode row) {
    return Stream.of(row.path("hits").asText());
  }

  private static String timeOf(JsonNode object, String member) {
    return Instant.parse(object.path(member).asText()).toString();
  }

  private static String fact(String time, String key, JsonNode value) {
    return time + " " + key + " " + value.asText();
  }
}
