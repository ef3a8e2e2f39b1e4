package io.logloom.alerts;

import io.logloom.alerts.notify.Notification.Kind;
import io.logloom.alerts.rules.Rule;
import io.logloom.client.api.AlertsApi.StateChange;
import io.logloom.client.api.AlertsApi.TestedRule;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.search.plan.Selection;
import io.logloom.search.scan.EventSink;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs rules over stored events, oldest first, as if each had arrived at its own time. Imported
 * events count too, so that a rule can be tried on the logs of an old incident.
 */
public final class Backtest implements EventSink {
  private static final int MAX_CHANGES = 200;
  private static final int BATCH_BYTES = 1 << 20;
  private static final long MAX_STEPS = 200_000;

  private final long since;
  private final long until;
  private final Map<RuleEvaluator, RuleRun> runs = new LinkedHashMap<>();
  private final RuleSetEvaluator evaluators;
  private final EventBatch batch = new EventBatch();
  private final List<String> notices = new ArrayList<>();

  /** With {@link Long#MIN_VALUE} for {@code since}, each rule begins at its first event. */
  public Backtest(List<Rule> rules, long since, long until) {
    this.since = since;
    this.until = until;
    rules.stream().map(RuleRun::new).forEach(run -> runs.put(run.evaluator, run));
    evaluators = new RuleSetEvaluator(List.copyOf(runs.keySet()));
  }

  /** The events to read. The range starts one window early, so that the first windows are full. */
  public Selection selection() {
    long first =
        since == Long.MIN_VALUE ? since : Math.min(since, evaluators.firstInWindows(since));
    Selection any = evaluators.selection();
    return new Selection(any.target(), any.level(), first, until, any.condition());
  }

  @Override
  public boolean event(EventBatch events, int row) {
    batch.add(events, row);
    if (batch.usedBytes() >= BATCH_BYTES) {
      evaluateBatch();
    }
    return true;
  }

  @Override
  public void notice(String text) {
    notices.add(text);
  }

  public List<String> notices() {
    return notices;
  }

  /** To be called once, after the last event. */
  public List<TestedRule> finish() {
    evaluateBatch();
    return runs.values().stream().map(RuleRun::finish).toList();
  }

  private void evaluateBatch() {
    evaluators.match(
        batch,
        row -> true,
        (evaluator, row) -> Objects.requireNonNull(runs.get(evaluator)).take(row));
    batch.clear();
  }

  /** The backtest of one rule. */
  private final class RuleRun implements AlertListener {
    final RuleEvaluator evaluator;
    private final List<StateChange> changes = new ArrayList<>();
    private long next = since;
    private long step;
    private long matches;
    private long firings;
    private boolean truncated;

    RuleRun(Rule rule) {
      evaluator = new RuleEvaluator(rule, Long.MIN_VALUE);
    }

    void take(int row) {
      long time = batch.timeOf(row);
      if (time < since) {
        evaluator.backfill(batch, row, time, since);
        return;
      }
      next = next == Long.MIN_VALUE ? time : next;
      advanceTo(time);
      matches++;
      evaluator.offer(batch, row, time, this);
    }

    TestedRule finish() {
      if (next != Long.MIN_VALUE) {
        advanceTo(until);
        evaluator.flush(this);
      }
      Rule rule = evaluator.rule();
      return new TestedRule(rule.id(), rule.describe(), matches, firings, truncated, changes);
    }

    /** Advances time a second at a time, as a master does, or in larger steps over a long range. */
    private void advanceTo(long time) {
      step =
          step > 0 ? step : Math.max(Duration.ofSeconds(1).toMillis(), (until - next) / MAX_STEPS);
      while (next < time) {
        evaluator.settle(next, true, this);
        next = evaluator.isIdle(next) ? Math.max(time, next + step) : next + step;
      }
    }

    @Override
    public long clockAt(long time) {
      return time;
    }

    @Override
    public boolean isSilenced(Rule rule, @Nullable String group) {
      return false;
    }

    @Override
    public void changed(Change change) {
      firings += change.kind() == Kind.FIRING ? 1 : 0;
      truncated |= changes.size() == MAX_CHANGES;
      if (!truncated) {
        changes.add(
            new StateChange(
                IsoTimeWriter.format(change.time()),
                change.kind().name().toLowerCase(Locale.ROOT),
                change.group(),
                change.count()));
      }
    }
  }
}
