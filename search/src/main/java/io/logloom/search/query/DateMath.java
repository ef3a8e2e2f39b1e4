package io.logloom.search.query;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Solr's date math, in UTC: {@code NOW-10MINUTES}, {@code 2027-01-31T00:00:00Z+1DAY/HOUR}. */
final class DateMath {
  private static final Pattern START = Pattern.compile("NOW|\\d{4}-\\d\\d-\\d\\d(T[\\d:.]+Z)?");
  private static final Pattern STEP =
      Pattern.compile(
          "(?:([+-]\\d{1,9})|/)(YEAR|MONTH|DAY|DATE|HOUR|MINUTE|SECOND|MILLI)(?:SECOND)?S?");

  private DateMath() {}

  /** Epoch milliseconds. */
  static long evaluate(String expression, Instant now) {
    String text = expression.toUpperCase(Locale.ROOT);
    Matcher part = START.matcher(text);
    try {
      if (part.lookingAt()) {
        String start = part.group() + (part.group(1) == null ? "T00:00Z" : "");
        ZonedDateTime time =
            text.startsWith("NOW") ? now.atZone(ZoneOffset.UTC) : ZonedDateTime.parse(start);
        int end = part.end();
        for (part.usePattern(STEP); part.region(end, text.length()).lookingAt(); end = part.end()) {
          ChronoUnit unit = ChronoUnit.valueOf(part.group(2).replace("DATE", "DAY") + "S");
          time =
              part.group(1) == null
                  ? roundedDown(time, unit)
                  : time.plus(Long.parseLong(part.group(1)), unit);
        }
        if (end == text.length()) {
          return time.toInstant().toEpochMilli();
        }
      }
    } catch (DateTimeException | ArithmeticException e) {
      throw new IllegalArgumentException(
          "'" + expression + "' is not a time: " + e.getMessage(), e);
    }
    throw new IllegalArgumentException(
        "'"
            + expression
            + "' is not a time such as NOW-10MINUTES, NOW/DAY or 2027-01-31T08:00:00Z");
  }

  private static ZonedDateTime roundedDown(ZonedDateTime time, ChronoUnit unit) {
    return switch (unit) {
      case YEARS -> time.withDayOfYear(1).truncatedTo(ChronoUnit.DAYS);
      case MONTHS -> time.withDayOfMonth(1).truncatedTo(ChronoUnit.DAYS);
      default -> time.truncatedTo(unit);
    };
  }
}
