package io.logloom.alerts;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.search.LogReader;
import io.logloom.search.aggregate.Aggregator;
import io.logloom.search.plan.Selection;
import io.logloom.search.query.Condition;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Fills the windows of new rules with what has already been logged. */
@FunctionalInterface
interface WindowBackfill {
  /** Meanwhile no other rule is checked. */
  Duration TIME_LIMIT = Duration.ofSeconds(4);

  /** False if some events may have been left out. */
  boolean recall(RuleSetEvaluator watches, long now) throws IOException;

  static WindowBackfill in(LogReader reader) {
    return (watches, now) -> {
      long first =
          watches.all().stream()
              .mapToLong(watch -> watch.rule().window().first(now))
              .min()
              .orElse(now);
      Selection any = watches.selection();
      Aggregator tally =
          new Aggregator() {
            @Override
            public Set<Part> needs() {
              return Part.ALL;
            }

            @Override
            public void add(EventBatch batch, int[] rows) {
              watches.match(
                  batch,
                  row -> Arrays.binarySearch(rows, row) >= 0,
                  (watch, row) -> watch.recall(batch, row, batch.received.get(row), now));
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
              tally,
              notices::add);
      return notices.isEmpty();
    };
  }
}
