package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answers of {@code /v3/search/…}. See {@link Remarks} for their notices and hints. */
public final class SearchApi {
  private SearchApi() {}

  /** A line among the events, which says what is missing from them. */
  public record Notice(String notice) {}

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
          String strict,
      @Nullable String suggestion,
      List<Hint> hints) {}

  /** The fields that every event can have. */
  public record FieldList(List<FieldHelp> fields) {}

  /** A standard field, for someone who is typing a query. */
  public record FieldHelp(String name, String description) {}
}
