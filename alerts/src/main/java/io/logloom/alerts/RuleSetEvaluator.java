package io.logloom.alerts;

import io.logloom.alerts.rules.Application;
import io.logloom.core.column.IntColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.Condition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;

/** Evaluates many rules in one pass over the events. A rule sees only its application's rows. */
final class RuleSetEvaluator {
  private final List<RuleEvaluator> all;
  private final Map<Application, List<RuleEvaluator>> byApplication = new LinkedHashMap<>();

  RuleSetEvaluator(List<RuleEvaluator> all) {
    this.all = all;
    for (RuleEvaluator evaluator : all) {
      Application application = evaluator.rule().application();
      byApplication.computeIfAbsent(application, key -> new ArrayList<>()).add(evaluator);
    }
  }

  List<RuleEvaluator> all() {
    return all;
  }

  boolean watches(Origin origin) {
    return target().contains(origin);
  }

  /** Where the earliest of the rules' windows begins. */
  long firstInWindows(long now) {
    return all.stream().mapToLong(it -> it.rule().window().first(now)).min().orElse(now);
  }

  /** The events that any rule matches. */
  Selection selection() {
    List<Condition> rules = new ArrayList<>();
    byApplication.forEach(
        (application, evaluators) -> {
          Target streams = new Target.Streams(application::contains);
          Condition isOwn = Condition.fromOrigins(streams::matchCount, streams::contains);
          List<Condition> own = evaluators.stream().map(it -> it.rule().condition()).toList();
          rules.add(Condition.allOf(List.of(isOwn, Condition.anyOf(own))));
        });
    return Selection.of(target()).matching(Condition.anyOf(rules));
  }

  /** Finds each rule's matches among the {@code eligible} rows, in row order. */
  void match(EventBatch batch, IntPredicate eligible, ObjIntConsumer<RuleEvaluator> matches) {
    byApplication.forEach(
        (application, evaluators) -> {
          int[] rows = rowsOf(application, batch, eligible);
          if (rows.length == 0) {
            return;
          }
          // A condition scans all text in a batch, so first drop the other applications' rows.
          EventBatch own = batch.only(rows);
          for (RuleEvaluator evaluator : evaluators) {
            IntPredicate test = evaluator.rule().condition().on(own);
            for (int i = 0; i < rows.length; i++) {
              if (test.test(i)) {
                matches.accept(evaluator, rows[i]);
              }
            }
          }
        });
  }

  private Target target() {
    return new Target.Streams(
        stream -> byApplication.keySet().stream().anyMatch(name -> name.contains(stream)));
  }

  private static int[] rowsOf(Application application, EventBatch batch, IntPredicate eligible) {
    List<Origin> origins = batch.origins();
    BitSet own = new BitSet();
    for (int id = 0; id < origins.size(); id++) {
      own.set(id, application.contains(origins.get(id).stream()));
    }
    if (own.isEmpty()) {
      return new int[0];
    }
    IntColumn rows = new IntColumn();
    for (int row = 0; row < batch.size(); row++) {
      if (own.get(batch.origin.get(row)) && eligible.test(row)) {
        rows.add(row);
      }
    }
    return rows.toArray();
  }
}
