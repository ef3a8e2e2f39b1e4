package io.logloom.core.event;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** Formats ISO times in UTC with milliseconds. Optimised for consecutive times in one second. */
public final class IsoTimeWriter {
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.").withZone(ZoneOffset.UTC);

  private long second = Long.MIN_VALUE;
  private String prefix = "";

  public static String format(long millis) {
    return new IsoTimeWriter().of(millis);
  }

  public String of(long millis) {
    if (Math.floorDiv(millis, 1_000) != second) {
      second = Math.floorDiv(millis, 1_000);
      prefix = SECONDS.format(Instant.ofEpochSecond(second));
    }
    int fraction = Math.floorMod(millis, 1_000);
    return prefix + fraction / 100 + fraction / 10 % 10 + fraction % 10 + 'Z';
  }
}
