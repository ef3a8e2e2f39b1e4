package io.logloom.alerts;

import io.logloom.alerts.notify.Notification.Kind;
import io.logloom.alerts.rules.Rule;
import io.logloom.client.api.Excerpt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives the state changes that a {@link RuleEvaluator} finds. */
interface AlertListener {
  /**
   * A rule fired or recovered.
   *
   * @param time when the change happened; earlier than now if a cool-down delayed it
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
   * The clock for cool-downs, while the rule is evaluated as of {@code time}. A live evaluator
   * returns the present, so that catching up on hours of events sends only one notification.
   */
  long clockAt(long time);

  boolean isSilenced(Rule rule, @Nullable String group);

  void changed(Change change);
}
