package io.logloom.search.query;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalDouble;

/** Which of a field's values are numbers, for ranges and charts alike. */
public final class Numbers {
  /** Longer than any number that a program logs, and short enough to parse at once. */
  private static final int MAX_LENGTH = 64;

  private Numbers() {}

  public static OptionalDouble parse(String text) {
    return exact(text).stream()
        .mapToDouble(BigDecimal::doubleValue)
        .filter(Double::isFinite)
        .findAny();
  }

  static Optional<BigDecimal> exact(String text) {
    // Most values that are no numbers are told without an exception.
    if (text.isEmpty() || text.length() > MAX_LENGTH || !isNumeral(text)) {
      return Optional.empty();
    }
    try {
      return Optional.of(new BigDecimal(text));
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  private static boolean isNumeral(String text) {
    return CharMatcher.inRange('0', '9').matchesAllOf(text) || Doubles.tryParse(text) != null;
  }
}
