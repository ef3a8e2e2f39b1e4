package io.logloom.master.why;

import io.logloom.client.api.Explanation.State;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.JobStates;
import java.util.Objects;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.jspecify.annotations.Nullable;

/** What YARN says of an application, or once said. A time is 0 if there is none. */
record YarnReport(
    @Nullable String name,
    String user,
    @Nullable String queue,
    State state,
    String diagnostics,
    long started,
    long finished) {
  static YarnReport of(ApplicationReport report) {
    return new YarnReport(
        report.getName(),
        report.getUser(),
        report.getQueue(),
        JobStates.of(report),
        report.getDiagnostics(),
        report.getStartTime(),
        report.getFinishTime());
  }

  /** Of a job that only its files name, the user alone is sure. */
  static YarnReport of(JobEntry job, @Nullable String diagnostics) {
    return job.fromYarn()
        ? new YarnReport(
            job.name(),
            job.user(),
            job.report().queue(),
            job.state(),
            Objects.toString(diagnostics, ""),
            job.started(),
            job.finished())
        : new YarnReport(null, job.user(), null, State.UNKNOWN, "", 0, 0);
  }
}
