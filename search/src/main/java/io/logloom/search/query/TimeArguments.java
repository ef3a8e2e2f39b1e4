package io.logloom.search.query;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people type them. */
public final class TimeArguments {
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final Pattern AGO = Pattern.compile("(\\d{1,9})([smhdw])");
  private static final Map<String, Duration> UNITS =
      Map.of(
          "s",
          Duration.ofSeconds(1),
          "m",
          Duration.ofMinutes(1),
          "h",
          Duration.ofHours(1),
          "d",
          Duration.ofDays(1),
          "w",
          Duration.ofDays(7));
  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[XXX][XX][X]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private static final Pattern TIME_OF_DAY = Pattern.compile("\\d\\d:\\d\\d.*");

  private TimeArguments() {}

  /** A length of time, which is more than none. */
  public static Duration duration(String text) {
    Matcher length = AGO.matcher(text);
    if (!length.matches() || span(length).isZero()) {
      throw new IllegalArgumentException(
          "expected a length of time such as 10m (s, m, h, d or w), got '" + text + "'");
    }
    return span(length);
  }

  private static Duration span(Matcher match) {
    return requireNonNull(UNITS.get(match.group(2))).multipliedBy(Long.parseLong(match.group(1)));
  }

  /**
   * Epoch milliseconds for an age, an ISO time or the latest such time of day, in UTC unless it
   * says; {@code all} is as given.
   */
  public static long parse(String text, Instant now, long all) {
    if (text.equalsIgnoreCase("all")) {
      return all;
    }
    Matcher ago = AGO.matcher(text);
    if (ago.matches()) {
      return now.minus(span(ago)).toEpochMilli();
    }
    try {
      String time = text.strip();
      if (TIME_OF_DAY.matcher(time).matches()) {
        long onSomeDay = epochMillis(LocalDate.EPOCH + "T" + time);
        return now.toEpochMilli() - Math.floorMod(now.toEpochMilli() - onSomeDay, DAY_MILLIS);
      }
      return epochMillis(time);
    } catch (DateTimeException | ArithmeticException e) {
      throw new IllegalArgumentException(
          "expected an age such as 15m (s, m, h, d or w), a time such as 08:00 or 2027-01-31T08:00Z, or all; got '"
              + text
              + "'",
          e);
    }
  }

  /** As {@link #parse}, but a time of day that has not come since the start is the next one. */
  public static long parseEnd(String text, Instant now, long start) {
    long end = parse(text, now, Long.MAX_VALUE);
    return end < start && TIME_OF_DAY.matcher(text.strip()).matches() ? end + DAY_MILLIS : end;
  }

  private static long epochMillis(String text) {
    // Times are pasted from logs, which put a space before the hour and a comma after the second.
    TemporalAccessor time = ISO.parse(text.replaceFirst(" ", "T").replace(',', '.'));
    return LocalDate.from(time)
        .atTime(
            Objects.requireNonNullElse(time.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT))
        .toInstant(Objects.requireNonNullElse(time.query(TemporalQueries.offset()), ZoneOffset.UTC))
        .toEpochMilli();
  }
}
