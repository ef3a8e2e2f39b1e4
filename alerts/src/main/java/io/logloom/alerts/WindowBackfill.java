package io.logloom.alerts;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.search.LogReader;
import io.logloom.search.plan.Selection;
import io.logloom.search.query.Condition;
import io.logloom.search.scan.BatchSink;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Fills the windows of new rules with what has already been logged. */
@FunctionalInterface
interface WindowBackfill {
  /** Short, because no rule is checked during a backfill. */
  Duration TIME_LIMIT = Duration.ofSeconds(4);

  /** Returns false if some events may be missing. */
  boolean backfill(RuleSetEvaluator evaluators, long now) throws IOException;

  static WindowBackfill in(LogReader reader) {
    return (evaluators, now) -> {
      long first =
          evaluators.all().stream()
              .mapToLong(evaluator -> evaluator.rule().window().first(now))
              .min()
              .orElse(now);
      Selection any = evaluators.selection();
      BatchSink aggregator =
          new BatchSink() {
            @Override
            public Set<Part> needs() {
              return Part.ALL;
            }

            @Override
            public void add(EventBatch batch, int[] rows) {
              evaluators.match(
                  batch,
                  row -> Arrays.binarySearch(rows, row) >= 0,
                  (evaluator, row) -> evaluator.backfill(batch, row, batch.received.get(row), now));
            }
          };
      List<String> notices = new ArrayList<>();
      reader
          .within(TIME_LIMIT)
          .scan(
              any.matching(
                  Condition.allOf(
                      List.of(
                          Condition.receivedIn(first, Long.MAX_VALUE),
                          any.condition(),
                          AlertEvaluator.LIVE))),
              aggregator,
              notices::add);
      return notices.isEmpty();
    };
  }
}
