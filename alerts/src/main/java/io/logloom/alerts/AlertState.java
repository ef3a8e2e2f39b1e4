package io.logloom.alerts;

import io.logloom.alerts.AlertListener.Change;
import io.logloom.alerts.notify.Notification.Kind;
import io.logloom.alerts.rules.Rule;
import io.logloom.client.api.Excerpt;
import io.logloom.core.event.EventBatch;
import io.logloom.search.output.Excerpts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of one rule, or of one of its groups.
 *
 * <p>The rule <em>fires</em> for as long as its condition holds. A notification is sent when the
 * cool-down has ended and enough new events have come, so no event causes two. A firing during a
 * cool-down is notified when the cool-down ends, even if the rule has recovered by then.
 */
final class AlertState {
  private static final int SAMPLES = 10;
  private static final int SAMPLES_OF_A_GROUP = 3;
  private static final int SAMPLE_LENGTH = 1_500;

  /** A time at which the condition held, and the count at that time. */
  record Breach(long time, long count) {}

  /** What has been notified about the current firing. */
  enum Told {
    NOTHING,
    SILENCED,
    FIRING
  }

  /** The stored form. Its component names are part of the format. */
  record Saved(
      @Nullable String group,
      List<Long> counts,
      long untoldEvents,
      @Nullable Long firingSince,
      Told told,
      @Nullable Long lastTold,
      @Nullable Breach heldBack,
      List<Excerpt> samples) {
    static Saved fresh(@Nullable String group) {
      return new Saved(group, List.of(), 0, null, Told.NOTHING, null, null, List.of());
    }
  }

  private final @Nullable String group;
  private final WindowCounts counts;
  private final List<Excerpt> samples;
  private long untoldEvents;
  private @Nullable Long firingSince;
  private Told told;
  private @Nullable Long lastTold;
  private @Nullable Breach heldBack;
  private long lastArrival;

  AlertState(Saved saved) {
    group = saved.group();
    counts = new WindowCounts(saved.counts());
    samples = new ArrayList<>(saved.samples());
    untoldEvents = saved.untoldEvents();
    firingSince = saved.firingSince();
    told = saved.told();
    lastTold = saved.lastTold();
    heldBack = saved.heldBack();
    // So that a new master does not evaluate as of a time before the events already counted.
    lastArrival = saved.counts().isEmpty() ? 0 : saved.counts().get(saved.counts().size() - 2);
  }

  /** The {@code brief} form has no samples and only rough counts. */
  Saved save(boolean brief) {
    return new Saved(
        group,
        counts.pairs(brief ? 3 : WindowCounts.CAPACITY),
        untoldEvents,
        firingSince,
        told,
        lastTold,
        heldBack,
        brief ? List.of() : List.copyOf(samples));
  }

  void count(Rule rule, EventBatch batch, int row, long time, long arrival) {
    counts.add(time, 1);
    untoldEvents++;
    lastArrival = Math.max(lastArrival, arrival);
    if (!rule.isAbsence() && samples.size() < (group == null ? SAMPLES : SAMPLES_OF_A_GROUP)) {
      samples.add(Excerpts.of(batch, row).shortened(SAMPLE_LENGTH));
    }
  }

  /**
   * Evaluates the window as of {@code time}. If the count is not {@code complete}, events may be
   * missing, so the rule can neither recover nor fire for absence.
   */
  void evaluate(Rule rule, long time, boolean complete, AlertListener listener) {
    long count = counts.between(rule.window().first(time), rule.window().last(time));
    boolean breached = rule.isAbsence() ? count == 0 : count > rule.threshold();
    if (!complete && breached == rule.isAbsence()) {
      return;
    }
    long clock = listener.clockAt(time);
    boolean cooling = lastTold != null && clock - lastTold < rule.coolDown().toMillis();
    Breach breach = heldBack;
    if (breached) {
      firingSince = firingSince != null ? firingSince : time;
      if (rule.isAbsence() || untoldEvents > rule.threshold()) {
        breach = new Breach(time, count);
      }
    }
    if (breach != null && cooling) {
      heldBack = heldBack == null && told != Told.FIRING ? breach : heldBack;
    } else if (breach != null) {
      notifyFiring(rule, breach, clock, listener);
    }
    if (!breached) {
      if (told == Told.FIRING && rule.notifyOnRecovery()) {
        boolean silenced = listener.isSilenced(rule, group);
        listener.changed(new Change(rule, group, Kind.RECOVERED, time, count, silenced, List.of()));
      }
      firingSince = null;
      told = Told.NOTHING;
    }
  }

  /** Evaluates as of a time up to which all events are counted, and drops expired ones. */
  void settle(Rule rule, long time, boolean complete, AlertListener listener) {
    evaluate(rule, Math.max(time, lastArrival), complete, listener);
    long first = rule.window().first(time);
    counts.forgetBefore(first);
    if (heldBack == null && !samples.isEmpty()) {
      samples.removeIf(
          sample -> counts.isEmpty() || (firingSince == null && sample.time() < first));
    }
    if (firingSince == null && heldBack == null) {
      untoldEvents = Math.min(untoldEvents, counts.between(first, Long.MAX_VALUE));
    }
  }

  /** A silenced firing starts no cool-down, so the rule can notify when the silence ends. */
  private void notifyFiring(Rule rule, Breach breach, long clock, AlertListener listener) {
    heldBack = null;
    if (!listener.isSilenced(rule, group)) {
      listener.changed(firing(rule, breach, false));
      told = Told.FIRING;
      lastTold = clock;
      untoldEvents = 0;
      samples.clear();
    } else if (told == Told.NOTHING) {
      listener.changed(firing(rule, breach, true));
      told = Told.SILENCED;
    }
  }

  private Change firing(Rule rule, Breach breach, boolean silenced) {
    return new Change(
        rule, group, Kind.FIRING, breach.time(), breach.count(), silenced, List.copyOf(samples));
  }

  /** Whether this state can be dropped, because a fresh one would behave the same. */
  boolean isIdle(Rule rule, long time) {
    return counts.isEmpty()
        && firingSince == null
        && heldBack == null
        && (lastTold == null || time - lastTold >= rule.coolDown().toMillis());
  }

  @Nullable Long firingSince() {
    return firingSince;
  }
}
