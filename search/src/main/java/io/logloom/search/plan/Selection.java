package io.logloom.search.plan;

import io.logloom.core.event.EventTimes;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import io.logloom.search.query.Condition;
import java.util.List;
import java.util.function.Predicate;

/**
 * Which events a read wants.
 *
 * @param level the least severe that is wanted
 * @param since the earliest time, in epoch milliseconds
 * @param until the time that events must precede
 */
public record Selection(Target target, Level level, long since, long until, Condition condition) {
  /** Everything of a target. */
  public static Selection of(Target target) {
    return new Selection(target, Level.TRACE, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  /** With no condition beyond these. */
  public Selection(Target target, Level level, long since, long until) {
    this(target, level, since, until, Condition.ALWAYS);
  }

  public Selection within(Predicate<StreamId> streams) {
    return from(new Target.Within(target, streams));
  }

  public Selection from(Target other) {
    return new Selection(other, level, since, until, condition);
  }

  /** Someone who asks for times at which no event can be is looking for those that claim them. */
  public Selection asOf(long now) {
    return EventTimes.isImpossible(since, until - 1, now)
        ? new Selection(
            target,
            level,
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            Condition.allOf(List.of(Condition.claimedIn(since, until - 1), condition)))
        : this;
  }

  public Selection and(Condition more) {
    return matching(Condition.allOf(List.of(condition, more)));
  }

  public Selection matching(Condition other) {
    return new Selection(target, level, since, until, other);
  }
}
