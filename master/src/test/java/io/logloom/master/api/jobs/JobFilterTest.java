package io.logloom.master.api.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.api.Explanation.State;
import io.logloom.core.event.Scope;
import io.logloom.http.access.JobPlacement;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.JobReport;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class JobFilterTest {
  @ParameterizedTest
  @CsvSource({
    "LOAD,       nightly load 7, true",
    "load*,      nightly load 7, false",
    "n*l*d ?,    nightly load 7, true",
    "*load,      nightly load 7, false",
    "*a*a,       banana,         true",
    "a.c,        abc,            false",
    "(x\\E?,     (x\\Ey,         true",
  })
  void aNameMatchesInPartOrByWildcards(String pattern, String name, boolean matches) {
    assertThat(JobFilter.namesLike(pattern).test(name)).isEqualTo(matches);
  }

  @Test
  void manyWildcardsDoNotBacktrackForEver() {
    assertThat(JobFilter.namesLike("*a".repeat(100) + "*b").test("a".repeat(500))).isFalse();
  }

  @Test
  void timesSelectTheJobsThatRanInBetween() {
    JobFilter night = new JobFilter(null, null, "etl", null, 100, 200);

    assertThat(night)
        .accepts(job(50, 100), job(199, 300), job(50, 0))
        .rejects(job(50, 99), job(200, 300));
  }

  private static JobEntry job(long started, long finished) {
    State state = finished == 0 ? State.RUNNING : State.SUCCEEDED;
    return new JobEntry(
        "application_1_1",
        new JobReport(
            "", "root.etl", "", List.of(), state, started, finished, JobReport.Source.LIVE, 1),
        new JobPlacement("ann", Scope.parse("ann/yarn"), JobPlacement.Basis.OWNER));
  }
}
