package io.logloom.parsers.layout;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The date format in the braces of Log4j's {@code %d}. */
final class DatePattern {
  private static final Map<String, String> NAMED =
      Map.of(
          "", "yyyy-MM-dd HH:mm:ss,SSS",
          "DEFAULT", "yyyy-MM-dd HH:mm:ss,SSS",
          // Log4j 1 writes a space, and Log4j 2 a T.
          "ISO8601", "yyyy-MM-dd[ ]['T']HH:mm:ss,SSS",
          "ISO8601_BASIC", "yyyyMMdd'T'HHmmss,SSS",
          "ISO8601_OFFSET_DATE_TIME_HHCMM", "yyyy-MM-dd'T'HH:mm:ss,SSSXXX",
          "ABSOLUTE", "HH:mm:ss,SSS",
          "DATE", "dd MMM yyyy HH:mm:ss,SSS",
          "COMPACT", "yyyyMMddHHmmssSSS");
  private static final Pattern PART = Pattern.compile("'([^']*)'|([a-zA-Z])\\2*|.");

  private final String regex;
  private final @Nullable DateTimeFormatter format;
  private final long millisPerUnit;
  private final boolean hasDate;
  private final @Nullable ZoneId statedZone;

  /** Throws {@link IllegalArgumentException} for a pattern or a zone that Java does not know. */
  DatePattern(String name, @Nullable String zone) {
    String pattern = NAMED.getOrDefault(name, name);
    String letters = pattern.replaceAll("'[^']*'", "");
    if (letters.matches(".*[hK].*") && !letters.contains("a")) {
      throw new IllegalArgumentException(
          "%d{" + name + "} has a 12-hour clock without AM or PM; write HH for its hours");
    }
    boolean counted = name.equals("UNIX") || name.equals("UNIX_MILLIS");
    hasDate = counted || letters.matches(".*[dD].*");
    millisPerUnit = name.equals("UNIX") ? 1000 : 1;
    regex = counted ? "\\d{1,13}" : regexOf(pattern);
    try {
      statedZone = zone == null ? null : ZoneId.of(zone, ZoneId.SHORT_IDS);
      DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
      format = counted ? null : builder.appendPattern(pattern).toFormatter(Locale.US);
    } catch (DateTimeException | IllegalArgumentException e) {
      throw new IllegalArgumentException("%d{" + name + "} is no time: " + e.getMessage(), e);
    }
  }

  boolean hasDate() {
    return hasDate;
  }

  String regex() {
    return regex;
  }

  /** Parses a time, or returns null. A missing year or date becomes the latest that is possible. */
  @Nullable Instant read(String text, Supplier<ZoneId> usualZone, Instant modified) {
    if (format == null) {
      return Instant.ofEpochMilli(Long.parseLong(text) * millisPerUnit);
    }
    try {
      TemporalAccessor parsed = format.parse(text);
      ZoneId zone = zoneOf(parsed, usualZone);
      LocalTime time =
          Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIN);
      LocalDate date = parsed.query(TemporalQueries.localDate());
      if (date != null) {
        return ZonedDateTime.of(date, time, zone).toInstant();
      }
      ZonedDateTime latest = TimeReader.latestPossible(modified, zone);
      boolean hasDay = parsed.isSupported(ChronoField.DAY_OF_MONTH);
      date = hasDay ? MonthDay.from(parsed).atYear(latest.getYear()) : latest.toLocalDate();
      ZonedDateTime guess = ZonedDateTime.of(date, time, zone);
      return (!guess.isAfter(latest) ? guess : hasDay ? guess.minusYears(1) : guess.minusDays(1))
          .toInstant();
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }

  private ZoneId zoneOf(TemporalAccessor parsed, Supplier<ZoneId> usualZone) {
    ZoneId written = parsed.query(TemporalQueries.zone());
    return written != null ? written : Objects.requireNonNullElseGet(statedZone, usualZone);
  }

  private static String regexOf(String pattern) {
    StringBuilder regex = new StringBuilder();
    for (Matcher part = PART.matcher(pattern); part.find(); ) {
      int length = part.group().length();
      regex.append(
          switch (part.group().charAt(0)) {
            case '\'' -> Pattern.quote(part.group(1).isEmpty() ? "'" : part.group(1));
            case '[' -> "(?:";
            case ']' -> ")?";
            case 'M', 'L' -> length >= 3 ? "[A-Za-z]{3,9}" : "\\d{" + length + ",2}";
            case 'E', 'a' -> "[A-Za-z]{2,9}";
            case 'z', 'Z', 'X', 'x', 'V', 'O' -> "[\\w/+:-]{1,40}";
            default ->
                part.group(2) == null
                    ? Pattern.quote(part.group())
                    : "\\d{" + length + (length == 1 ? ",4}" : "}");
          });
    }
    return regex.toString();
  }
}
