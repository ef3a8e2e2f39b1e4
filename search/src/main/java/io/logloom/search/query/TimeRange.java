package io.logloom.search.query;

import java.time.Duration;
import java.time.Instant;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A range of times that moves with {@code NOW}. All times are epoch milliseconds. */
public final class TimeRange {
  private static final Pattern FIXED_DISTANCE =
      Pattern.compile("(?i)NOW([+-]\\d+(MILLI|SECOND|MINUTE|HOUR|DAY)[A-Z]*)*");

  private final String text;
  private final LongUnaryOperator first;
  private final LongUnaryOperator last;
  private final @Nullable Long length;

  /** The ends are in Solr's date math, or {@code *}; the brackets are those of a query. */
  TimeRange(String opening, String low, String high, String closing) {
    text = opening + low + " TO " + high + closing;
    first = end(low, Long.MIN_VALUE, opening.equals("[") ? 0 : 1);
    last = end(high, Long.MAX_VALUE, closing.equals("]") ? 0 : -1);
    length =
        FIXED_DISTANCE.matcher(low).matches() && high.matches("(?i)NOW|\\*")
            ? Long.valueOf(-DateMath.evaluate(low, Instant.EPOCH))
            : null;
  }

  /** The whole seconds of {@code span} that end at {@code NOW}. */
  public static TimeRange ofLast(Duration span) {
    return new TimeRange("[", "NOW-" + span.toSeconds() + "SECONDS", "NOW", "]");
  }

  private static LongUnaryOperator end(String expression, long open, int inward) {
    if (expression.equals("*")) {
      return now -> open;
    }
    long distance = DateMath.evaluate(expression, Instant.EPOCH) + inward;
    return FIXED_DISTANCE.matcher(expression).matches()
        ? now -> now + distance
        : now -> DateMath.evaluate(expression, Instant.ofEpochMilli(now)) + inward;
  }

  public long first(long now) {
    return first.applyAsLong(now);
  }

  public long last(long now) {
    return last.applyAsLong(now);
  }

  /** In milliseconds, if it is simply the time just before {@code NOW}. */
  public @Nullable Long length() {
    return length;
  }

  @Override
  public String toString() {
    return text;
  }
}
