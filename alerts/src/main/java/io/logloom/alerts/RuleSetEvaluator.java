package io.logloom.alerts;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.logloom.alerts.rules.Application;
import io.logloom.core.column.IntColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Many rules that share one pass over the events. A rule looks only at its application's rows. */
final class RuleSetEvaluator {
  private final List<RuleEvaluator> all;
  private final Map<Application, List<RuleEvaluator>> byApplication;

  /** Takes the matches of one watch after another, each in the order of the rows. */
  interface Matches {
    void add(RuleEvaluator watch, int row);
  }

  RuleSetEvaluator(List<RuleEvaluator> all) {
    this.all = all;
    this.byApplication =
        all.stream()
            .collect(groupingBy(watch -> watch.rule().application(), LinkedHashMap::new, toList()));
  }

  List<RuleEvaluator> all() {
    return all;
  }

  boolean concern(Origin origin) {
    return target().contains(origin);
  }

  /** The events that any rule matches. */
  Selection selection() {
    List<Condition> rules = new ArrayList<>();
    byApplication.forEach(
        (application, watches) ->
            rules.add(
                Condition.allOf(
                    List.of(
                        Condition.fromOrigins(
                            summary -> MatchCount.of(application.contains(summary.stream()), true),
                            origin -> application.contains(origin.stream())),
                        Condition.anyOf(
                            watches.stream().map(watch -> watch.rule().condition()).toList())))));
    return Selection.of(target()).matching(Condition.anyOf(rules));
  }

  /** Finds each rule's matches among the {@code eligible} rows. */
  void match(EventBatch batch, IntPredicate eligible, Matches matches) {
    byApplication.forEach(
        (application, watches) -> {
          int[] rows = rowsOf(application, batch, eligible);
          if (rows.length == 0) {
            return;
          }
          // A condition searches a batch's texts as a whole, other applications' too.
          EventBatch own = batch.only(rows);
          for (RuleEvaluator watch : watches) {
            IntPredicate test = watch.rule().condition().on(own);
            for (int i = 0; i < rows.length; i++) {
              if (test.test(i)) {
                matches.add(watch, rows[i]);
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
