package io.logloom.alerts;

import static java.util.Objects.requireNonNullElse;

import io.logloom.alerts.rules.Rule;
import io.logloom.client.api.Excerpt;
import io.logloom.core.event.EventBatch;
import io.logloom.search.query.Field;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates one rule. It has one {@link AlertState}, or one for each group. Times are epoch
 * milliseconds.
 */
final class RuleEvaluator {
  static final int MAX_GROUPS = 100;

  /** The group of events without the field. */
  static final String NO_VALUE = "(none)";

  /** The group for all values beyond {@link #MAX_GROUPS}. */
  static final String OTHERS = "(others)";

  private static final int MAX_GROUP_LENGTH = 100;

  /** An absence rule forgets a group, such as a host, that has been silent for this long. */
  private static final Duration ABSENT_GROUP_LIFE = Duration.ofDays(1);

  /**
   * The stored form. Its component names are part of the format.
   *
   * @param counts see {@link Rule#whatItCounts}
   * @param knownSince every event from this time on has been counted
   * @param liveFrom events that were received before this time were backfilled from the store
   */
  record Saved(
      String counts,
      long knownSince,
      long liveFrom,
      @Nullable Long lastFired,
      List<AlertState.Saved> alarms) {}

  private final Map<String, AlertState> states = new LinkedHashMap<>();
  private final Set<AlertState> unevaluated = new LinkedHashSet<>();
  private final Rule rule;
  private final Optional<Field> standardField;
  private long knownSince;
  private long liveFrom;
  private @Nullable Long lastFired;
  private long arrival;

  RuleEvaluator(Rule rule, long knownSince) {
    this(rule, new Saved(rule.whatItCounts(), knownSince, knownSince, null, List.of()));
    if (rule.groupBy() == null) {
      states.put("", new AlertState(AlertState.Saved.fresh(null)));
    }
  }

  RuleEvaluator(Rule rule, Saved saved) {
    this.rule = rule;
    standardField = Optional.ofNullable(rule.groupBy()).flatMap(Field::named);
    knownSince = saved.knownSince();
    liveFrom = saved.liveFrom();
    lastFired = saved.lastFired();
    for (AlertState.Saved state : saved.alarms()) {
      states.put(requireNonNullElse(state.group(), ""), new AlertState(state));
    }
  }

  Rule rule() {
    return rule;
  }

  Saved save(boolean brief) {
    return new Saved(
        rule.whatItCounts(),
        knownSince,
        liveFrom,
        lastFired,
        states.values().stream().map(state -> state.save(brief)).toList());
  }

  /** Counts a stored event from before the rule was added. Events may come in any order. */
  void backfill(EventBatch batch, int row, long arrived, long now) {
    liveFrom = Math.max(liveFrom, arrived + 1);
    long time = rule.window().timeOf(batch.timeOf(row), arrived);
    if (time >= rule.window().first(now)) {
      stateOf(batch, row).count(rule, batch, row, time, arrived);
    }
  }

  /** Records that events before this time may be missing from the counts. */
  void markIncompleteBefore(long time) {
    knownSince = time;
  }

  /** Counts a matching event. {@link #flush} evaluates the events of one arrival time together. */
  void offer(EventBatch batch, int row, long arrived, AlertListener listener) {
    if (arrived != arrival) {
      flush(listener);
      arrival = arrived;
    }
    long time = rule.window().timeOf(batch.timeOf(row), arrived);
    if (arrived >= liveFrom && time >= rule.window().first(arrived)) {
      AlertState state = stateOf(batch, row);
      state.count(rule, batch, row, time, arrived);
      unevaluated.add(state);
    }
  }

  void flush(AlertListener listener) {
    if (!unevaluated.isEmpty()) {
      unevaluated.forEach(state -> state.evaluate(rule, arrival, false, listener));
      unevaluated.clear();
    }
  }

  /**
   * Advances to a time up to which all events have been offered. If the counts are not {@code
   * complete}, because late events may still come, nothing recovers or fires for absence.
   */
  void settle(long time, boolean complete, AlertListener listener) {
    flush(listener);
    boolean sure = complete && (!rule.isAbsence() || knownSince <= rule.window().first(time));
    for (AlertState state : states.values()) {
      state.settle(rule, time, sure, listener);
      Long since = state.firingSince();
      lastFired = since != null && (lastFired == null || since > lastFired) ? since : lastFired;
    }
    if (rule.groupBy() != null) {
      states.values().removeIf(state -> isForgotten(state, time));
    }
  }

  private boolean isForgotten(AlertState group, long time) {
    long firingFor = time - requireNonNullElse(group.firingSince(), time);
    return rule.isAbsence() ? firingFor >= ABSENT_GROUP_LIFE.toMillis() : group.isIdle(rule, time);
  }

  /** Whether nothing can happen until the next event. */
  boolean isIdle(long time) {
    return states.values().stream()
        .allMatch(state -> !rule.isAbsence() && state.isIdle(rule, time));
  }

  private AlertState stateOf(EventBatch batch, int row) {
    String group = rule.groupBy() == null ? "" : groupOf(batch, row, rule.groupBy());
    AlertState state = states.get(group);
    return state != null
        ? state
        : states.computeIfAbsent(
            states.size() < MAX_GROUPS ? group : OTHERS,
            name -> new AlertState(AlertState.Saved.fresh(name)));
  }

  private String groupOf(EventBatch batch, int row, String name) {
    String value =
        standardField.isPresent()
            ? standardField.get().valueOf(batch, row)
            : ownField(batch, row, Field.customKey(name));
    return value.isEmpty() ? NO_VALUE : Excerpt.shorten(value, MAX_GROUP_LENGTH);
  }

  private static String ownField(EventBatch batch, int row, String key) {
    for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
      if (batch.names.texts().get(batch.fieldKey.get(field)).equals(key)) {
        return batch.fieldValue.get(field);
      }
    }
    return "";
  }
}
