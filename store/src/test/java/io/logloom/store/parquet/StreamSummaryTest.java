package io.logloom.store.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.Json;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class StreamSummaryTest {
  private static final long CLUSTER = 1_800_000_000_000L;

  @Test
  void aJobTakesAFewBytesAndIsFoundAsARunToo() throws IOException {
    StreamSummary summary = ofJobs(1_000);

    assertThat(summary.listedBytes()).isLessThan(9_000);
    assertThat(Json.MAPPER.readValue(Json.MAPPER.writeValueAsBytes(summary), StreamSummary.class))
        .isEqualTo(summary);
    assertThat(summary.mayHaveRun("application_1800000000000_0014")).isTrue();
    assertThat(summary.mayHaveRun("application_1800000000000_0015")).isFalse();
  }

  @Test
  void whatVersion1ListsStaysUncountedBesideCountedJobs() throws IOException {
    String version1 =
        """
        {"stream":"a/yarn/stderr","events":1,"bytes":9,"firstTime":1,"lastTime":1,"firstReceived":1,
         "lastReceived":1,"levels":[0,0,1,0,0,0],"runs":["r"],"yarnApplications":["application_1_0001"]}
        """;
    StreamSummary old = Json.MAPPER.readValue(version1, StreamSummary.class);

    StreamSummary both = StreamSummary.combine(Stream.of(ofJobs(1), old, ofJobs(1))).get(0);

    assertThat(both.uncountedApplications()).containsExactly("application_1_0001");
    assertThat(both.jobs().entries())
        .containsExactly(new JobCounts.Entry(new JobKey(CLUSTER, 7), new Totals(400, 2, 60_000)));
    assertThat(both.textBytes()).as("unknown").isZero();
    assertThat(both.possibleRuns())
        .containsExactlyInAnyOrder("r", "application_1_0001", "application_1800000000000_0007");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "application_1_1",
        "application_01_0001",
        "application_1_00001",
        "application_-1_0001",
        "application_1_-001",
        "application_0001",
        "application_99999999999999999999_0001",
        "job_1_0001"
      })
  void anIdThatCouldNotBeGivenBackIsNotPacked(String id) {
    assertThat(JobKey.parse(id)).isEmpty();
  }

  private static StreamSummary ofJobs(int count) {
    SortedMap<JobKey, Totals> jobs = new TreeMap<>();
    for (int job = 1; job <= count; job++) {
      jobs.put(new JobKey(CLUSTER, 7L * job), new Totals(200, 1, 30_000));
    }
    List<Long> levels = List.of(0L, 0L, 199L * count, 0L, (long) count, 0L);
    return new StreamSummary(
        StreamId.parse("a/yarn/stderr"),
        200L * count,
        9,
        1,
        1,
        1,
        1,
        levels,
        Set.of(),
        Set.of(),
        JobCounts.of(jobs),
        30_000L * count);
  }
}
