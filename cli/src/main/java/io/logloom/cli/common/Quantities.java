package io.logloom.cli.common;

import java.util.List;
import java.util.Locale;

/** Numbers for people. */
public final class Quantities {
  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

  private Quantities() {}

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  public static String size(long bytes) {
    int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
    return unit == 0
        ? bytes + " B"
        : String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1024, unit), UNITS.get(unit));
  }
}
