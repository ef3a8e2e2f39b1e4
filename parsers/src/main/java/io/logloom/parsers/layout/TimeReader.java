package io.logloom.parsers.layout;

import static io.logloom.parsers.layout.LineCursor.NONE;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Parses the time that starts a log line. It rejects formats in which day and month are ambiguous,
 * since a wrong time is worse than none.
 */
final class TimeReader {
  private static final List<Long> MONTHS =
      Arrays.stream(Month.values())
          .map(month -> LineCursor.key(month.name().substring(0, 3)))
          .toList();
  private static final List<Long> NAMES_OF_UTC =
      List.of(LineCursor.key("Z"), LineCursor.key("UTC"), LineCursor.key("GMT"));
  private static final long AM = LineCursor.key("AM");
  private static final long PM = LineCursor.key("PM");
  private static final int NANO_DIGITS = 9;
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final int NO_OFFSET = Integer.MIN_VALUE;

  /** Nanoseconds since 1970 fit a long until 2262. */
  static final int LAST_YEAR = 2261;

  private final LineCursor line;
  private final Supplier<ZoneId> zone;
  private final Supplier<Instant> modified;

  private int year;
  private int month;
  private int day;
  private int hour;
  private int minute;
  private int second;
  private int nanos;
  private int offsetSeconds;
  private boolean hasDate;

  // Lines come in order, so the calendar computation is cached for the last minute.
  private long cachedMinute = NONE;
  private int cachedOffset;
  private long cachedEpochSecond;

  /** A time of day without a date is taken to lie in the 24 hours up to {@code modified}. */
  TimeReader(LineCursor line, Supplier<ZoneId> zone, Supplier<Instant> modified) {
    this.line = line;
    this.zone = zone;
    this.modified = modified;
  }

  /** Returns nanoseconds since 1970, or {@link LineCursor#NONE}; the cursor is then undefined. */
  long read() {
    int start = line.at;
    int first = line.number(6);
    int digits = line.at - start;
    hasDate = line.peek() != ':';
    if (first == NONE) {
      return NONE;
    } else if (!hasDate) {
      line.at = start;
    } else if (digits == 6) {
      return readCompact(first) ? toNanos() : NONE;
    } else if (!readDate(first, digits) || !(line.skip('T') || line.skip(' ') || line.skip(':'))) {
      return NONE;
    }
    return readClock() ? toNanos() : NONE;
  }

  /** Whether the last time read had a date. */
  boolean hasDate() {
    return hasDate;
  }

  /** {@code 081109 203615}, as early HDFS wrote it. */
  private boolean readCompact(int date) {
    int start = line.at;
    int time = line.skip(' ') ? line.number(6) : NONE;
    year = 2000 + date / 10_000;
    month = date / 100 % 100;
    day = date % 100;
    hour = time / 10_000;
    minute = time / 100 % 100;
    second = time % 100;
    nanos = 0;
    offsetSeconds = NO_OFFSET;
    return line.at == start + 7;
  }

  /** {@code 2015-10-18}, {@code 2015/10/18}, Spark's {@code 15/10/18}, or {@code 18 Oct 2015}. */
  private boolean readDate(int first, int digits) {
    char separator = (char) line.peek();
    if ("-/. ".indexOf(separator) < 0 || !line.skip(separator)) {
      return false;
    }
    if (!line.isDigitAt(line.at)) {
      day = first;
      month = MONTHS.indexOf(line.word()) + 1;
      year = line.skip(separator) ? line.number(4) : NONE;
      return digits <= 2;
    }
    year = digits == 2 ? 2000 + first : first;
    month = line.number(2);
    day = line.skip(separator) ? line.number(2) : NONE;
    return digits == 4 || (digits == 2 && separator == '/');
  }

  private boolean readClock() {
    hour = line.number(2);
    minute = line.skip(':') ? line.number(2) : NONE;
    second = line.skip(':') ? line.number(2) : NONE;
    nanos = 0;
    int separator = line.peek();
    if ((separator == ',' || separator == '.' || separator == ':') && line.isDigitAt(line.at + 1)) {
      int start = ++line.at;
      nanos = line.number(NANO_DIGITS);
      for (int digits = line.at - start; digits < NANO_DIGITS; digits++) {
        nanos *= 10;
      }
    }
    readSuffix();
    return hour != NONE && minute != NONE && second != NONE;
  }

  /** Reads an offset, a name of UTC, AM or PM, if one follows. */
  private void readSuffix() {
    int start = line.at;
    offsetSeconds = NO_OFFSET;
    line.skip(' ');
    int sign = line.skip('+') ? 1 : line.skip('-') ? -1 : 0;
    int digitsStart = line.at;
    if (sign != 0) {
      int hours = line.number(2);
      line.skip(':');
      int minutes = Math.max(0, line.number(2));
      if (line.at >= digitsStart + 2 && hours != NONE) {
        offsetSeconds = sign * (hours * 3600 + minutes * 60);
        return;
      }
    } else if ("zugap".indexOf(line.peek() | 0x20) >= 0) {
      long word = line.word();
      boolean whole = line.peek() == ' ' || line.peek() == ']' || line.peek() == '\t';
      if (whole && NAMES_OF_UTC.contains(word)) {
        offsetSeconds = 0;
        return;
      } else if (whole && (word == AM || word == PM)) {
        hour = hour % 12 + (word == PM ? 12 : 0);
        return;
      }
    }
    line.at = start;
  }

  private long toNanos() {
    if (second > 60 || (hasDate && (year < 1970 || year > LAST_YEAR || month < 1 || day < 1))) {
      return NONE;
    }
    // Without a date, the cache key has the hour of the last write, since a pipe can run for days.
    long date =
        hasDate ? (year * 100L + month) * 100 + day : -modified.get().getEpochSecond() / 3600;
    long thisMinute = (date * 100 + hour) * 100 + minute;
    if (thisMinute != cachedMinute || offsetSeconds != cachedOffset) {
      try {
        cachedEpochSecond = startOfMinute();
      } catch (DateTimeException noSuchTime) {
        return NONE;
      }
      cachedMinute = thisMinute;
      cachedOffset = offsetSeconds;
    }
    return Math.max(0, (cachedEpochSecond + second) * NANOS_PER_SECOND + nanos);
  }

  /** An hour's grace allows for a file system whose clock is behind. */
  static ZonedDateTime latestPossible(Instant modified, ZoneId zone) {
    return modified.atZone(zone).plusHours(1);
  }

  private long startOfMinute() {
    ZoneId stated =
        offsetSeconds == NO_OFFSET ? zone.get() : ZoneOffset.ofTotalSeconds(offsetSeconds);
    if (hasDate) {
      return LocalDateTime.of(year, month, day, hour, minute).atZone(stated).toEpochSecond();
    }
    ZonedDateTime latestPossible = latestPossible(modified.get(), stated);
    ZonedDateTime time = latestPossible.toLocalDate().atTime(hour, minute).atZone(stated);
    return (time.isAfter(latestPossible) ? time.minusDays(1) : time).toEpochSecond();
  }
}
