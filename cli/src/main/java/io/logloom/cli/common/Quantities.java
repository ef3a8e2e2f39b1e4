package io.logloom.cli.common;

import java.time.Duration;
import java.util.List;

/** Numbers for people. {@code String.format} would take a new JVM 20 ms for one table of them. */
public final class Quantities {
  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

  private Quantities() {}

  public static String count(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  public static String size(long bytes) {
    int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
    long tenths = Math.round(bytes / Math.pow(1024, unit) * 10);
    return unit == 0 ? bytes + " B" : tenths / 10 + "." + tenths % 10 + " " + UNITS.get(unit);
  }

  /** As {@code 1:02:03}. */
  public static String duration(Duration time) {
    return time.toHours() + twoDigits(time.toMinutesPart()) + twoDigits(time.toSecondsPart());
  }

  private static String twoDigits(int part) {
    return (part < 10 ? ":0" : ":") + part;
  }
}
