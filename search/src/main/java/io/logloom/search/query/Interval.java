package io.logloom.search.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.core.event.EventTimes;
import io.logloom.core.word.Words;
import io.logloom.record.Level;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A range as it was written. An end that is null is open. */
record Interval(@Nullable String low, boolean withLow, @Nullable String high, boolean withHigh) {
  /** Compares as numbers if the ends are numbers, and otherwise as text. */
  ValueTest onValues() {
    if (Stream.of(low, high)
            .filter(Objects::nonNull)
            .allMatch(end -> Numbers.exact(end).isPresent())
        && (low != null || high != null)) {
      Predicate<BigDecimal> contains = as(end -> Numbers.exact(end).orElseThrow());
      return (utf8, offset, length) ->
          Numbers.exact(new String(utf8, offset, length, UTF_8)).filter(contains).isPresent();
    }
    Predicate<String> contains = as(Words::fold);
    return (utf8, offset, length) -> contains.test(Words.fold(utf8, offset, length));
  }

  ValueTest onLevels() {
    Predicate<Level> contains = as(QueryCompiler::level);
    return (utf8, offset, length) ->
        contains.test(Level.valueOf(new String(utf8, offset, length, UTF_8)));
  }

  Condition onTimes(Instant now, boolean ofReceipt) {
    long first = low == null ? Long.MIN_VALUE : DateMath.evaluate(low, now) + (withLow ? 0 : 1);
    long last = high == null ? Long.MAX_VALUE : DateMath.evaluate(high, now) - (withHigh ? 0 : 1);
    if (ofReceipt) {
      return Condition.receivedIn(first, last);
    }
    return EventTimes.isImpossible(first, last, now.toEpochMilli())
        ? Condition.claimedIn(first, last)
        : Condition.loggedIn(first, last);
  }

  private <T extends Comparable<T>> Predicate<T> as(Function<String, T> parser) {
    T from = low == null ? null : parser.apply(low);
    T to = high == null ? null : parser.apply(high);
    return value ->
        (from == null || value.compareTo(from) > (withLow ? -1 : 0))
            && (to == null || value.compareTo(to) < (withHigh ? 1 : 0));
  }
}
