package io.logloom.alerts;

import io.logloom.alerts.AlertListener.Change;
import io.logloom.alerts.notify.Notification.Kind;
import io.logloom.alerts.rules.Rule;
import io.logloom.core.event.EventBatch;
import io.logloom.search.output.Excerpt;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of one rule, or of one of its groups.
 *
 * <p>It <em>fires</em> for as long as its condition holds. People are told when the cool-down
 * allows, and only if enough events have come since they were last told, so no event notifies
 * twice. Firing that a cool-down held back is told when that ends, even if it is over by then.
 */
final class AlertState {
  private static final int SAMPLES = 10;
  private static final int SAMPLES_OF_A_GROUP = 3;
  private static final int SAMPLE_LENGTH = 1_500;

  /** That the condition held, with so many events. */
  record Breach(long time, long count) {}

  /** What people know of the present firing. */
  enum Told {
    NOTHING,
    SILENCED,
    FIRING
  }

  /** As it is stored. The members are those of the alarm. */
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
    // Otherwise the next master could judge it as of a time before the events that it has counted.
    lastArrival = saved.counts().isEmpty() ? 0 : saved.counts().get(saved.counts().size() - 2);
  }

  /** A {@code brief} one has no samples and rough counts. */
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
      samples.add(Excerpt.of(batch, row).shortened(SAMPLE_LENGTH));
    }
  }

  /**
   * Judges the window as of {@code time}. Unless its count is known to be {@code complete}, the
   * lack of events proves nothing.
   */
  void judge(Rule rule, long time, boolean complete, AlertListener audience) {
    long count = counts.between(rule.window().first(time), rule.window().last(time));
    boolean breached = rule.isAbsence() ? count == 0 : count > rule.threshold();
    if (!complete && breached == rule.isAbsence()) {
      return;
    }
    long clock = audience.clockAt(time);
    boolean cooling = lastTold != null && clock - lastTold < rule.coolDown().toMillis();
    Breach news = heldBack;
    if (breached) {
      firingSince = firingSince != null ? firingSince : time;
      if (rule.isAbsence() || untoldEvents > rule.threshold()) {
        news = new Breach(time, count);
      }
    }
    if (news != null && cooling) {
      heldBack = heldBack == null && told != Told.FIRING ? news : heldBack;
    } else if (news != null) {
      tell(rule, news, clock, audience);
    }
    if (!breached) {
      if (told == Told.FIRING && rule.notifyOnRecovery()) {
        boolean silenced = audience.isSilenced(rule, group);
        audience.tell(new Change(rule, group, Kind.RECOVERED, time, count, silenced, List.of()));
      }
      firingSince = null;
      told = Told.NOTHING;
    }
  }

  /** Judges it as of a time up to which every event has been counted, and forgets what is past. */
  void settle(Rule rule, long time, boolean complete, AlertListener audience) {
    judge(rule, Math.max(time, lastArrival), complete, audience);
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

  /** A silence starts no cool-down: if it is still firing when that ends, people are told. */
  private void tell(Rule rule, Breach breach, long clock, AlertListener audience) {
    heldBack = null;
    if (!audience.isSilenced(rule, group)) {
      audience.tell(firing(rule, breach, false));
      told = Told.FIRING;
      lastTold = clock;
      untoldEvents = 0;
      samples.clear();
    } else if (told == Told.NOTHING) {
      audience.tell(firing(rule, breach, true));
      told = Told.SILENCED;
    }
  }

  private Change firing(Rule rule, Breach breach, boolean silenced) {
    return new Change(
        rule, group, Kind.FIRING, breach.time(), breach.count(), silenced, List.copyOf(samples));
  }

  /** Whether a new alarm would do just the same from {@code time} on. */
  boolean isAtRest(Rule rule, long time) {
    return counts.isEmpty()
        && firingSince == null
        && heldBack == null
        && (lastTold == null || time - lastTold >= rule.coolDown().toMillis());
  }

  @Nullable Long firingSince() {
    return firingSince;
  }
}
