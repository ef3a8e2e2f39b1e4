package io.logloom.master.api.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.api.Explanation.State;
import io.logloom.core.event.Scope;
import io.logloom.http.access.JobPlacement;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.JobReport;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class JobCursorTest {
  @Test
  void eachPageGoesOnAfterItsLastJobThoughUsersShareIds() {
    List<JobEntry> jobs =
        Stream.of(
                job(1, "application_1_1", "ann"),
                job(2, "application_1_2", "ann"),
                job(2, "application_1_2", "bob.lee"),
                job(2, "application_1_3", "ann"),
                job(3, "application_1_1", "bob.lee"))
            .sorted(JobEntry.NEWEST_FIRST)
            .toList();

    for (int last = 0; last < jobs.size(); last++) {
      JobCursor after = JobCursor.parse(JobCursor.at(jobs.get(last)).toString());
      assertThat(jobs.stream().filter(after::precedes))
          .isEqualTo(jobs.subList(last + 1, jobs.size()));
    }
  }

  private static JobEntry job(long started, String id, String user) {
    return new JobEntry(
        id,
        new JobReport("", "", "", List.of(), State.UNKNOWN, started, 9, JobReport.Source.FILES, 9),
        new JobPlacement(user, Scope.parse("shop/yarn"), JobPlacement.Basis.OWNER));
  }
}
