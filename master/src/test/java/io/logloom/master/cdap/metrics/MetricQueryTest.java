package io.logloom.master.cdap.metrics;

import static io.logloom.record.Level.ERROR;
import static io.logloom.record.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.base.Splitter;
import io.logloom.client.api.MetricAnswer;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import io.logloom.store.counts.Series;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricQueryTest {
  private static final Instant NOW = Instant.ofEpochSecond(1_000_000);
  private static final Series BILLING = series("shop/Till/Billing", "r1", Map.of());

  private record Count(Series series, long second, Level level, long count) {}

  private final List<Count> counts = new ArrayList<>();
  private final CountSource source =
      (resolution, from, through, visitors) -> {
        for (Count each : counts) {
          long time = resolution.floor(each.second());
          if (time >= resolution.floor(from) && time <= through) {
            visitors
                .apply(each.series())
                .ifPresent(visitor -> visitor.accept(time, each.level().ordinal(), each.count()));
          }
        }
        return List.of();
      };

  @ParameterizedTest
  @CsvSource({
    "start=100&end=700,                     100,     700,     1",
    "start=100&end=701,                     100,     701,     60",
    "start=0&end=36000&resolution=auto,     0,       36000,   60",
    "start=0&end=36001,                     0,       36001,   3600",
    "start=0&end=5&resolution=1h,           0,       5,       3600",
    "start=60&count=3&resolution=1m,        60,      180,     60",
    "end=100&count=10,                      91,      100,     1",
    "start=now-2h+30s&end=now,              992830,  1000000, 60",
    "start=now-1d 5m&end=now-2000ms,        913900,  999998,  3600",
    "count=5,                               0,       1000000, 2147483647",
    "start=1&end=2&aggregate=true,          0,       1000000, 2147483647"
  })
  void aRangeIsTwoOfStartEndAndCount(String text, long start, long end, int resolution) {
    TimeRange range = range(text);
    assertThat(List.of(range.start(), range.end())).containsExactly(start, end);
    assertThat(range.resolution().seconds()).isEqualTo(resolution);
  }

  @ParameterizedTest
  @CsvSource({
    "start=5, two of",
    "start=5&end=4, must not be after",
    "start=yesterday&end=now, epoch seconds",
    "start=1798675200000&end=now, epoch seconds",
    "start=5&count=0, 'count'",
    "start=5&count=1&resolution=5m, 'resolution'",
    "aggregate=sometimes, 'aggregate'",
    "start=5&end=6&interpolate=cubic, 'interpolate'"
  })
  void aBadRangeIsRefused(String text, String words) {
    assertThatIllegalArgumentException().isThrownBy(() -> range(text)).withMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource({
    "start=0&end=20,                                         10=8 14=4 16=6",
    "start=11&end=16,                                        14=4 16=6",
    "start=0&end=20&count=2,                                 10=8 14=4",
    "start=0&end=20&interpolate=step,                        10=8 11=8 12=8 13=8 14=4 15=4 16=6",
    "start=0&end=20&interpolate=linear,                      10=8 11=7 12=6 13=5 14=4 15=5 16=6",
    "start=0&end=20&interpolate=step&maxInterpolateGap=2,    10=8 11=0 12=0 13=0 14=4 15=4 16=6",
    "start=0&end=20&resolution=1m,                           0=18",
    "aggregate=true,                                         0=18"
  })
  void pointsAreAddedUpAndInterpolated(String range, String expected) throws IOException {
    counts.add(new Count(BILLING, 14, ERROR, 4));
    counts.add(new Count(BILLING, 10, ERROR, 5));
    counts.add(new Count(series("shop/Till/Mail", "r2", Map.of()), 10, ERROR, 3));
    counts.add(new Count(BILLING, 16, ERROR, 6));
    counts.add(new Count(BILLING, 15, INFO, 100));

    assertThat(ask(range).series())
        .singleElement()
        .extracting(
            line ->
                line.data().stream()
                    .map(point -> point.time() + "=" + point.value())
                    .collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }

  @Test
  void anAnswerOfTooManyPointsIsRefused() {
    counts.add(new Count(BILLING, 0, ERROR, 1));
    counts.add(new Count(BILLING, MetricQuery.MAX_POINTS, ERROR, 1));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> ask("start=0&end=now&resolution=1s&interpolate=step"))
        .withMessageContaining("coarser");
  }

  @Test
  void aProgramAnswersToEveryTypeUnlessCdapHasNamedOne() {
    Series typed = series("shop/Till/Billing", "r1", Map.of("worker", "Billing"));

    assertThat(Tags.parse(List.of("service:Billing")).select(BILLING)).isTrue();
    assertThat(Tags.parse(List.of("service:Billing")).select(typed)).isFalse();
    assertThat(Tags.parse(List.of("worker:Billing", "run:*")).select(typed)).isTrue();
    assertThat(Tags.parse(List.of("wfr:r1")).select(typed)).isFalse();
  }

  private MetricAnswer ask(String range) throws IOException {
    return new MetricQuery(
            List.of("system.app.log.error"), new Tags(Map.of()), List.of(), range(range))
        .answer(source);
  }

  private static TimeRange range(String text) {
    return TimeRange.parse(Splitter.on('&').withKeyValueSeparator('=').split(text), NOW);
  }

  private static Series series(String stream, String run, Map<String, String> tags) {
    return new Series(StreamId.parse(stream), run, "0", tags);
  }
}
