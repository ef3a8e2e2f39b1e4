package io.logloom.search.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Doubles;
import io.logloom.core.column.LongColumn;
import io.logloom.core.word.Words;
import io.logloom.record.Level;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A range as it was written. An end that is null is open. */
record Interval(@Nullable String low, boolean withLow, @Nullable String high, boolean withHigh) {
  /** Longer than any number that a program logs, and short enough to parse at once. */
  private static final int MAX_NUMBER_LENGTH = 64;

  /** Compares as numbers if the ends are numbers, and otherwise as text. */
  ValueTest onValues() {
    if (Stream.of(low, high).filter(Objects::nonNull).allMatch(end -> numberOf(end).isPresent())
        && (low != null || high != null)) {
      Predicate<BigDecimal> contains = as(end -> numberOf(end).orElseThrow());
      return (utf8, offset, length) ->
          numberOf(new String(utf8, offset, length, UTF_8)).filter(contains).isPresent();
    }
    Predicate<String> contains = as(Words::fold);
    return (utf8, offset, length) -> contains.test(Words.fold(utf8, offset, length));
  }

  ValueTest onLevels() {
    Predicate<Level> contains = as(Queries::level);
    return (utf8, offset, length) ->
        contains.test(Level.valueOf(new String(utf8, offset, length, UTF_8)));
  }

  Condition onTimes(Instant now, boolean ofReceipt) {
    long first = low == null ? Long.MIN_VALUE : DateMath.evaluate(low, now) + (withLow ? 0 : 1);
    long last = high == null ? Long.MAX_VALUE : DateMath.evaluate(high, now) - (withHigh ? 0 : 1);
    return new Hinted(
        batch -> {
          LongColumn times = ofReceipt ? batch.received : batch.time;
          return row -> first <= times.get(row) && times.get(row) <= last;
        },
        summary ->
            ofReceipt
                ? first <= summary.lastReceived() && summary.firstReceived() <= last
                : first <= summary.lastTime() && summary.firstTime() <= last,
        words -> true);
  }

  private <T extends Comparable<T>> Predicate<T> as(Function<String, T> parser) {
    T from = low == null ? null : parser.apply(low);
    T to = high == null ? null : parser.apply(high);
    return value ->
        (from == null || value.compareTo(from) > (withLow ? -1 : 0))
            && (to == null || value.compareTo(to) < (withHigh ? 1 : 0));
  }

  private static Optional<BigDecimal> numberOf(String text) {
    // Most values that are no numbers are told without an exception.
    if (text.length() > MAX_NUMBER_LENGTH || Doubles.tryParse(text) == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(new BigDecimal(text));
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }
}
