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
      Condition inWindows = Condition.receivedIn(evaluators.firstInWindows(now), Long.MAX_VALUE);
      Selection any = evaluators.selection();
      Condition wanted = Condition.allOf(List.of(inWindows, any.condition(), AlertEvaluator.LIVE));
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
      reader.within(TIME_LIMIT).scan(any.matching(wanted), aggregator, notices::add);
      return notices.isEmpty();
    };
  }
}
