package io.logloom.alerts;

import io.logloom.alerts.notify.Notification.Kind;
import io.logloom.alerts.rules.Rule;
import io.logloom.search.output.Excerpt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whom a {@link RuleEvaluator} tells what it finds. */
interface AlertListener {
  /**
   * A rule fired or recovered.
   *
   * @param time when that was so; earlier than now if it had to wait
   */
  record Change(
      Rule rule,
      @Nullable String group,
      Kind kind,
      long time,
      long count,
      boolean silenced,
      List<Excerpt> samples) {}

  /**
   * The time by which cool-downs pass while the state at {@code time} is judged. Live, that is the
   * present, so that catching up on hours of events sends no more than one notification.
   */
  long clockAt(long time);

  boolean isSilenced(Rule rule, @Nullable String group);

  void tell(Change change);
}
