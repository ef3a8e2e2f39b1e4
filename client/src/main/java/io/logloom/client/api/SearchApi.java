package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Map;

/** The answers of {@code /v3/search/…}. See {@link Remarks} for their notices and hints. */
public final class SearchApi {
  private SearchApi() {}

  /** Describes an event's line, which for speed is written and read without this record. */
  public record Event(
      String id,
      @JsonPropertyDescription(
              "Its own time. If that is impossible, its receipt; the field logloom.claimed.time then has the time that it claimed.")
          String timestamp,
      String level,
      @Nullable String logger,
      @Nullable String thread,
      String message,
      @Nullable String throwable,
      String namespace,
      String application,
      String program,
      @Nullable String run,
      @Nullable String instance,
      @Nullable String host,
      @Nullable String container,
      @JsonProperty("yarn_application") @Nullable String yarnApplication,
      @Nullable String file,
      String received,
      Map<String, String> fields,
      @JsonPropertyDescription(
              "For message and throwable, the starts and ends of the matches, in UTF-16 units.")
          @Nullable
          Map<String, List<List<Integer>>> matches) {}

  /** A line among the events, which says what is missing from them. */
  public record Notice(String notice) {}

  /** A line among a follower's events, with the two parameters with which it can ask again. */
  public record Position(String position, String target) {}

  /** How many events match. */
  public record EventCount(long count, List<String> notices, @Nullable List<Hint> hints) {}

  /** Counts over time. */
  public record Buckets(
      @Nullable String since,
      @JsonPropertyDescription("Excluded.") @Nullable String until,
      @JsonPropertyDescription("Milliseconds.") long interval,
      long total,
      List<Bucket> buckets,
      List<String> notices,
      @Nullable List<Hint> hints) {}

  /** {@code values} is null where no event had a number in the field. */
  public record Bucket(
      String time, long count, Map<String, Long> levels, @Nullable Statistics values) {}

  /** A field's numbers in one bucket. */
  public record Statistics(long count, double min, double max, double mean, double sum) {}

  /** The commonest values of each field. */
  public record TopFields(
      long total, List<FieldValues> fields, List<String> notices, @Nullable List<Hint> hints) {}

  /**
   * A field's commonest values.
   *
   * @param events how many have the field
   * @param approximate whether values were too many or too long to hold, so counts may be too low
   */
  public record FieldValues(
      String name, long events, boolean numeric, boolean approximate, List<TopValue> values) {}

  /** {@code errors} counts ERROR and FATAL, and {@code query} selects the value. */
  public record TopValue(
      String value, long count, long errors, String first, String last, String query) {}

  /** The commonest first. */
  public record PatternList(
      long total,
      List<MessagePattern> patterns,
      List<String> notices,
      @Nullable List<Hint> hints) {}

  /** Messages that differ only in their values. {@code query} finds them, and perhaps others. */
  public record MessagePattern(
      String pattern,
      long count,
      String level,
      @JsonProperty("new") boolean isNew,
      String first,
      String last,
      String query,
      Example example) {}

  /** One of a pattern's events, with the start of its message. */
  public record Example(String id, String stream, String message) {}

  /** The commonest first. */
  public record LeakList(List<Leak> leaks, List<String> notices, @Nullable List<Hint> hints) {}

  /** A logger that has logged one kind of secret. */
  public record Leak(
      String stream,
      String logger,
      String kind,
      long events,
      String last,
      @JsonPropertyDescription("An event's id.") String example) {}

  /**
   * How a query was read.
   *
   * @param suggestion the query with its plain terms matching inside words too, if it has any
   */
  public record QueryExplanation(
      String reading,
      @JsonPropertyDescription("The query in Lucene's syntax, with nothing left to guess.")
          @Since("0.2.0")
          String strict,
      @Nullable String suggestion,
      List<Hint> hints) {}

  /** The fields that every event can have. */
  public record FieldList(List<FieldHelp> fields) {}

  /** A standard field, for someone who is typing a query. */
  public record FieldHelp(String name, String description) {}
}
