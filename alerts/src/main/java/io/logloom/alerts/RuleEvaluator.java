package io.logloom.alerts;

import static java.util.Objects.requireNonNullElse;

import io.logloom.alerts.rules.Rule;
import io.logloom.core.event.EventBatch;
import io.logloom.search.output.Excerpt;
import io.logloom.search.query.Field;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One rule at work: its alarm, or one for each of its groups. Times are epoch milliseconds. */
final class RuleEvaluator {
  static final int MAX_GROUPS = 100;

  /** The group of events without the field. */
  static final String NO_VALUE = "(none)";

  /** The group of all values for which there was no room. */
  static final String OTHERS = "(others)";

  private static final int MAX_GROUP_LENGTH = 100;

  /** After this long, a silent host is taken to be gone for good. */
  private static final Duration ABSENT_GROUP_LIFE = Duration.ofDays(1);

  /**
   * As it is stored.
   *
   * @param counts what the rule counted, in words
   * @param knownSince every event from this time on has been counted
   * @param liveFrom events that were received before this were read from the store
   */
  record Saved(
      String counts,
      long knownSince,
      long liveFrom,
      @Nullable Long lastFired,
      List<AlertState.Saved> alarms) {}

  private final Map<String, AlertState> alarms = new LinkedHashMap<>();
  private final Set<AlertState> unjudged = new LinkedHashSet<>();
  private final Rule rule;
  private final Optional<Field> standardField;
  private long knownSince;
  private long liveFrom;
  private @Nullable Long lastFired;
  private long arrival;

  RuleEvaluator(Rule rule, long knownSince) {
    this(
        rule,
        new Saved(
            rule.whatItCounts(),
            knownSince,
            knownSince,
            null,
            rule.groupBy() == null ? List.of(AlertState.Saved.fresh(null)) : List.of()));
  }

  RuleEvaluator(Rule rule, Saved saved) {
    this.rule = rule;
    standardField = Optional.ofNullable(rule.groupBy()).flatMap(Field::named);
    knownSince = saved.knownSince();
    liveFrom = saved.liveFrom();
    lastFired = saved.lastFired();
    saved
        .alarms()
        .forEach(
            alarm -> alarms.put(alarm.group() == null ? "" : alarm.group(), new AlertState(alarm)));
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
        alarms.values().stream().map(alarm -> alarm.save(brief)).toList());
  }

  /** Counts an event from before the watch began, in any order. It is judged when settling. */
  void recall(EventBatch batch, int row, long arrived, long now) {
    liveFrom = Math.max(liveFrom, arrived + 1);
    long time = rule.window().timeOf(batch.timeOf(row), arrived);
    if (time >= rule.window().first(now)) {
      alarmOf(batch, row).count(rule, batch, row, time, arrived);
    }
  }

  /** Admits that the past could not be read. */
  void knowsOnlySince(long time) {
    knownSince = time;
  }

  /** Counts a matching event. Those that arrive together are judged together, by {@link #flush}. */
  void offer(EventBatch batch, int row, long arrived, AlertListener audience) {
    if (arrived != arrival) {
      flush(audience);
      arrival = arrived;
    }
    long time = rule.window().timeOf(batch.timeOf(row), arrived);
    if (arrived >= liveFrom && time >= rule.window().first(arrived)) {
      AlertState alarm = alarmOf(batch, row);
      alarm.count(rule, batch, row, time, arrived);
      unjudged.add(alarm);
    }
  }

  void flush(AlertListener audience) {
    if (!unjudged.isEmpty()) {
      unjudged.forEach(alarm -> alarm.judge(rule, arrival, false, audience));
      unjudged.clear();
    }
  }

  /**
   * Lets time pass up to when everything has been offered. Unless nothing more is to be expected
   * from before then, so that the counts are {@code complete}, nothing recovers or counts as
   * absent.
   */
  void settle(long time, boolean complete, AlertListener audience) {
    flush(audience);
    boolean sure = complete && (!rule.isAbsence() || knownSince <= rule.window().first(time));
    for (AlertState alarm : alarms.values()) {
      alarm.settle(rule, time, sure, audience);
      Long since = alarm.firingSince();
      lastFired = since != null && (lastFired == null || since > lastFired) ? since : lastFired;
    }
    if (rule.groupBy() != null) {
      alarms
          .values()
          .removeIf(
              alarm ->
                  rule.isAbsence()
                      ? time - requireNonNullElse(alarm.firingSince(), time)
                          >= ABSENT_GROUP_LIFE.toMillis()
                      : alarm.isAtRest(rule, time));
    }
  }

  /** Whether nothing can happen until the next event. */
  boolean isAtRest(long time) {
    return alarms.values().stream()
        .allMatch(alarm -> !rule.isAbsence() && alarm.isAtRest(rule, time));
  }

  private AlertState alarmOf(EventBatch batch, int row) {
    String group = rule.groupBy() == null ? "" : groupOf(batch, row, rule.groupBy());
    AlertState alarm = alarms.get(group);
    return alarm != null
        ? alarm
        : alarms.computeIfAbsent(
            alarms.size() < MAX_GROUPS ? group : OTHERS,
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
