package io.logloom.master.cdap.metrics;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.logloom.store.counts.Resolution;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * When a query asks about, in epoch seconds with both ends included, and how its points are given.
 *
 * @param count the most points that a series has
 * @param maxGap the most seconds between two points that are interpolated; beyond, zeros are given
 */
record TimeRange(
    long start,
    long end,
    long count,
    Resolution resolution,
    Interpolation interpolation,
    long maxGap) {
  static final List<String> PARAMETERS =
      List.of(
          "start", "end", "count", "resolution", "aggregate", "interpolate", "maxInterpolateGap");

  private static final String STEP = "([+-]\\d{1,9})(ms|s|m|h|d)";
  private static final Pattern RELATIVE = Pattern.compile("now(?:" + STEP + "){0,20}");
  private static final Map<String, Long> UNIT_MILLIS =
      Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
  private static final long MINUTES_BEYOND = 600;
  private static final long HOURS_BEYOND = 36_000;

  /** What stands between two points of a series. */
  enum Interpolation {
    NONE,
    STEP,
    LINEAR
  }

  /** Throws {@link IllegalArgumentException} for parameters that make no range. */
  static TimeRange parse(Map<String, String> given, Instant now) {
    Optional<Long> start = Optional.ofNullable(given.get("start")).map(text -> time(text, now));
    Optional<Long> end = Optional.ofNullable(given.get("end")).map(text -> time(text, now));
    Optional<Long> count = positive(given, "count");
    Interpolation interpolation = interpolation(given.getOrDefault("interpolate", ""));
    long maxGap = positive(given, "maxInterpolateGap").orElse(Long.MAX_VALUE);
    long seconds = start.isPresent() && end.isPresent() ? end.get() - start.get() : 0;
    if (seconds < 0) {
      throw new IllegalArgumentException(
          "'start' (%d) must not be after 'end' (%d)".formatted(start.get(), end.get()));
    }
    Resolution resolution = resolution(given.getOrDefault("resolution", "auto"), seconds);
    if (isAggregate(given.getOrDefault("aggregate", "false"))
        || resolution == Resolution.TOTAL
        || (start.isEmpty() && end.isEmpty())) {
      return new TimeRange(
          0, now.getEpochSecond(), 1, Resolution.TOTAL, Interpolation.NONE, maxGap);
    }
    if (count.isEmpty() && (start.isEmpty() || end.isEmpty())) {
      throw new IllegalArgumentException("Give two of 'start', 'end' and 'count'");
    }
    long reach = (count.orElse(1L) - 1) * resolution.seconds();
    return new TimeRange(
        start.orElseGet(() -> end.get() - reach),
        end.orElseGet(() -> start.get() + reach),
        count.orElse(Long.MAX_VALUE),
        resolution,
        interpolation,
        maxGap);
  }

  private static long time(String text, Instant now) {
    // An unescaped plus in a URL arrives as a space.
    String time = text.strip().replace(' ', '+');
    if (time.matches("\\d{1,11}")) {
      return Long.parseLong(time);
    }
    if (!RELATIVE.matcher(time).matches()) {
      throw new IllegalArgumentException(
          "A time is epoch seconds, or like now-2h+30s (ms, s, m, h or d); got '" + text + "'");
    }
    long millis = now.toEpochMilli();
    for (Matcher step = Pattern.compile(STEP).matcher(time); step.find(); ) {
      millis += Long.parseLong(step.group(1)) * requireNonNull(UNIT_MILLIS.get(step.group(2)));
    }
    return Math.floorDiv(millis, 1_000);
  }

  private static Optional<Long> positive(Map<String, String> given, String name) {
    String text = given.get(name);
    if (text == null) {
      return Optional.empty();
    }
    Long number = Longs.tryParse(text);
    if (number == null || number < 1 || (name.equals("count") && number > Integer.MAX_VALUE)) {
      throw new IllegalArgumentException(
          "'%s' must be a whole number from 1 to %d, got '%s'"
              .formatted(name, Integer.MAX_VALUE, text));
    }
    return Optional.of(number);
  }

  private static boolean isAggregate(String text) {
    if (!text.matches("(?i)true|false")) {
      throw new IllegalArgumentException("'aggregate' must be true or false, got '" + text + "'");
    }
    return Boolean.parseBoolean(text);
  }

  private static Interpolation interpolation(String text) {
    return switch (text) {
      case "" -> Interpolation.NONE;
      case "step" -> Interpolation.STEP;
      case "linear" -> Interpolation.LINEAR;
      default ->
          throw new IllegalArgumentException(
              "'interpolate' must be step or linear, got '" + text + "'");
    };
  }

  /** Also accepts each resolution in the form that an answer gives. */
  private static Resolution resolution(String text, long seconds) {
    return switch (text) {
      case "1s" -> Resolution.SECOND;
      case "1m", "60s" -> Resolution.MINUTE;
      case "1h", "60m", "3600s" -> Resolution.HOUR;
      case "2147483647s" -> Resolution.TOTAL;
      case "auto" -> {
        if (seconds > HOURS_BEYOND) {
          yield Resolution.HOUR;
        }
        yield seconds > MINUTES_BEYOND ? Resolution.MINUTE : Resolution.SECOND;
      }
      default ->
          throw new IllegalArgumentException(
              "'resolution' must be 1s, 1m, 1h or auto, got '" + text + "'");
    };
  }
}
