package io.logloom.master.api.logs;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import io.logloom.store.parquet.JobCounts;
import io.logloom.store.parquet.StreamSummary;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class RemovalCountTest {
  private static final long DAY = Duration.ofDays(1).toMillis();
  private static final Retention BEFORE =
      Retention.ofDays(7).withRule(Scope.parse("ops/audit"), OptionalInt.of(30));

  private final RemovalCount count =
      new RemovalCount(BEFORE, BEFORE.withRule(Scope.parse("ops"), OptionalInt.of(2)), 10 * DAY);

  @Test
  void onlyAFileThatTheChangeCutsIsOpened() {
    assertThat(count.addAll(file("ops/etl/a", 7 * DAY, 8 * DAY - 1))).isTrue();
    assertThat(count.addAll(file("ops/etl/a", 8 * DAY, 9 * DAY))).isTrue();
    assertThat(count.addAll(file("ops/etl/a", 8 * DAY - 1, 8 * DAY))).isFalse();

    assertThat(count.events()).isEqualTo(5);
    assertThat(count.bytes()).isEqualTo(100);
  }

  @Test
  void streamsThatKeepTheirRuleAreNotRead() {
    assertThat(List.of("ops/etl/a", "ops/audit/a", "shop/etl/a"))
        .map(stream -> count.selection().target().matchCount(file(stream, 0, 0)).name())
        .containsExactly("ALL", "NONE", "NONE");
  }

  private static StreamSummary file(String stream, long first, long last) {
    List<Long> levels = List.of(0L, 0L, 5L, 0L, 0L, 0L);
    return new StreamSummary(
        StreamId.parse(stream),
        5,
        100,
        first,
        last,
        first,
        last,
        levels,
        Set.of(),
        Set.of(),
        JobCounts.NONE,
        500);
  }
}
