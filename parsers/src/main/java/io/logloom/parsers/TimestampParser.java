package io.logloom.parsers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.time.temporal.ChronoField.YEAR;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Parses times to nanoseconds since 1970. Events come roughly in order, so the slow calendar
 * computation is cached for each minute.
 */
final class TimestampParser {
  static final long NONE = -1;

  private static final int ISO_MINUTE_LENGTH = "2027-01-31T12:00".length();
  private static final int SECONDS_LENGTH = ":00".length();
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long LAST_SECOND = Long.MAX_VALUE / NANOS_PER_SECOND - 120;
  private static final long MILLIS_PER_HOUR = Duration.ofHours(1).toMillis();
  private static final int YEARS_BETWEEN_LEAP_DAYS = 8;
  private static final DateTimeFormatter MONTH_FIRST =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("MMM [ ]d [uuuu ]HH:mm")
          .toFormatter(Locale.ENGLISH);

  private static final int MAX_MINUTES = 1000;

  private static final int MAX_WHOLE_DIGITS = 19;
  private static final int MAX_FRACTION_DIGITS = 20;
  private static final Pattern WITH_EXPONENT =
      Pattern.compile("\\d{9,19}(\\.\\d{1,20})?[eE]\\+?\\d|\\d\\.\\d{1,20}[eE]\\+?1?\\d");

  /** 10^11 seconds is the year 5138, and 10^11 ms is 1973, so the size gives the unit. */
  private static final long LEAST_EPOCH_NANOS = 100_000_000_000_000_000L;

  /** A cache key. The context is the stated zone, or the hour of the reference time. */
  private record Minute(String text, Object context) {}

  private final Map<Minute, Long> minutes = new HashMap<>();
  private final Supplier<ZoneId> zone;
  private final Duration furthestAhead;

  private byte[] minuteText = {};
  private byte[] zoneText = {};
  private long hourOfReference;
  private long minuteStart = NONE;

  /** Where the time that was last read ends. */
  int end;

  /** A date without a year is never taken to be more than {@code furthestAhead} in the future. */
  TimestampParser(Supplier<ZoneId> zone, Duration furthestAhead) {
    this.zone = zone;
    this.furthestAhead = furthestAhead;
  }

  /** Reads an ISO time, or a number of seconds, or of a smaller unit, since 1970. */
  long isoOrEpoch(Utf8 text) {
    long nanos = iso(text.bytes(), text.offset(), text.end());
    nanos = nanos != NONE ? nanos : epoch(text);
    if (nanos != NONE) {
      return nanos;
    }
    String unusual = text.toString();
    if (WITH_EXPONENT.matcher(unusual).matches()) {
      return epoch(Utf8.of(new BigDecimal(unusual).toPlainString()));
    }
    Utf8 stripped = Utf8.of(unusual.strip());
    return iso(stripped.bytes(), 0, stripped.length());
  }

  private static long epoch(Utf8 number) {
    byte[] text = number.bytes();
    int point = skipDigits(text, number.offset(), number.end());
    int fraction = number.end() - point - 1;
    boolean isNumber =
        point == number.end()
            || (text[point] == '.'
                && fraction > 0
                && fraction <= MAX_FRACTION_DIGITS
                && skipDigits(text, point + 1, number.end()) == number.end());
    if (!isNumber || point - number.offset() > MAX_WHOLE_DIGITS) {
      return NONE;
    }
    long value = 0;
    for (int at = number.offset(); at < point; at++) {
      value = withDigit(value, text[at]);
    }
    // Each smaller unit takes three more digits.
    for (int digits = 0; digits < 9 && (digits % 3 != 0 || value < LEAST_EPOCH_NANOS); digits++) {
      value = withDigit(value, digits < fraction ? text[point + 1 + digits] : (byte) '0');
    }
    return value >= LEAST_EPOCH_NANOS && value < Long.MAX_VALUE ? value : NONE;
  }

  /** Stays at the largest long, once it would overflow. */
  private static long withDigit(long value, byte digit) {
    long longer = 10 * value + digit - '0';
    return value > Long.MAX_VALUE / 10 || longer < 0 ? Long.MAX_VALUE : longer;
  }

  private static int skipDigits(byte[] text, int from, int to) {
    int at = from;
    while (at < to && isDigit(text[at])) {
      at++;
    }
    return at;
  }

  /** Reads all of {@code 2027-01-31T12:00:00.123+01:00}, or a looser spelling of it. */
  long iso(byte[] text, int from, int to) {
    int minuteEnd = from + ISO_MINUTE_LENGTH;
    long intoMinute = seconds(text, minuteEnd, to);
    if (intoMinute == NONE) {
      return NONE;
    }
    if (!isCached(text, from, minuteEnd, end, to)) {
      remember(text, from, minuteEnd, end, to);
      String stated = new String(zoneText, ISO_8859_1).strip();
      minuteStart = minuteStart(stated, minute -> isoMinute(minute, stated));
    }
    end = to;
    return minuteStart == NONE ? NONE : minuteStart * NANOS_PER_SECOND + intoMinute;
  }

  /** Reads {@code Jan 31 12:00:00} at the start, in the year that is nearest to the reference. */
  long monthFirst(byte[] text, int from, int to, long referenceMillis) {
    int colon = from + "Jan 1 12".length();
    int lastColon = Math.min(to, from + "Jan 31 2027 12".length());
    while (colon < lastColon && text[colon] != ':') {
      colon++;
    }
    int minuteEnd = colon + SECONDS_LENGTH;
    long intoMinute = seconds(text, minuteEnd, to);
    if (intoMinute == NONE) {
      return NONE;
    }
    long hour = referenceMillis / MILLIS_PER_HOUR;
    // Pass the first byte as the zone, so that this never matches a cached ISO time.
    if (hour != hourOfReference || !isCached(text, from, minuteEnd, from, from + 1)) {
      remember(text, from, minuteEnd, from, from + 1);
      hourOfReference = hour;
      minuteStart =
          minuteStart(
              hour, minute -> monthFirstMinute(minute, Instant.ofEpochMilli(referenceMillis)));
    }
    return minuteStart == NONE ? NONE : minuteStart * NANOS_PER_SECOND + intoMinute;
  }

  /** Reads {@code :59} and any fraction. */
  private long seconds(byte[] text, int at, int to) {
    if (at + SECONDS_LENGTH > to
        || text[at] != ':'
        || !isDigit(text[at + 1])
        || !isDigit(text[at + 2])) {
      return NONE;
    }
    int second = 10 * (text[at + 1] - '0') + text[at + 2] - '0';
    long nanos = second * NANOS_PER_SECOND;
    end = at + SECONDS_LENGTH;
    if (end + 1 < to && (text[end] == '.' || text[end] == ',') && isDigit(text[end + 1])) {
      long unit = NANOS_PER_SECOND;
      for (end++; end < to && isDigit(text[end]); end++) {
        unit /= 10;
        nanos += unit * (text[end] - '0');
      }
    }
    return second > 60 ? NONE : nanos;
  }

  private boolean isCached(byte[] text, int from, int minuteEnd, int zoneFrom, int zoneTo) {
    return Arrays.equals(minuteText, 0, minuteText.length, text, from, minuteEnd)
        && Arrays.equals(zoneText, 0, zoneText.length, text, zoneFrom, zoneTo);
  }

  private void remember(byte[] text, int from, int minuteEnd, int zoneFrom, int zoneTo) {
    minuteText = Arrays.copyOfRange(text, from, minuteEnd);
    zoneText = Arrays.copyOfRange(text, zoneFrom, zoneTo);
  }

  /** Caches many minutes, since senders with different clocks or zones may alternate. */
  private long minuteStart(Object context, ToLongFunction<String> calendar) {
    Minute minute = new Minute(new String(minuteText, ISO_8859_1), context);
    Long known = minutes.get(minute);
    if (known != null) {
      return known;
    }
    long start = calendar.applyAsLong(minute.text());
    if (minutes.size() == MAX_MINUTES) {
      minutes.clear();
    }
    if (start != NONE) {
      minutes.put(minute, start);
    }
    return start;
  }

  private long isoMinute(String text, String stated) {
    String minute = text.replace(' ', 'T').replace('/', '-');
    try {
      LocalDateTime time = LocalDateTime.parse(minute);
      ZoneId in = stated.isEmpty() ? zone.get() : ZoneId.of(stated.equals("z") ? "Z" : stated);
      return storable(time.atZone(in).toInstant());
    } catch (DateTimeException notATime) {
      return NONE;
    }
  }

  private long monthFirstMinute(String text, Instant reference) {
    try {
      TemporalAccessor parsed = MONTH_FIRST.parse(text);
      MonthDay day = MonthDay.from(parsed);
      LocalTime time = LocalTime.from(parsed);
      if (parsed.isSupported(YEAR)) {
        return storable(day.atYear(parsed.get(YEAR)).atTime(time).atZone(zone.get()).toInstant());
      }
      int thisYear = reference.atZone(zone.get()).getYear();
      return IntStream.rangeClosed(thisYear - YEARS_BETWEEN_LEAP_DAYS, thisYear + 1)
          .filter(day::isValidYear)
          .mapToObj(year -> day.atYear(year).atTime(time).atZone(zone.get()).toInstant())
          .filter(candidate -> candidate.isBefore(reference.plus(furthestAhead)))
          .min(Comparator.comparing(candidate -> Duration.between(candidate, reference).abs()))
          .map(TimestampParser::storable)
          .orElse(NONE);
    } catch (DateTimeException notATime) {
      return NONE;
    }
  }

  private static long storable(Instant minute) {
    long second = minute.getEpochSecond();
    return second < 0 || second > LAST_SECOND ? NONE : second;
  }

  static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }
}
