package io.logloom.master.jobs;

import io.logloom.client.api.Explanation.State;
import io.logloom.http.Caller;
import io.logloom.search.jobs.RunSpecifics;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the run with which a job is compared. */
public final class LastGoodRun {
  private LastGoodRun() {}

  /**
   * The latest earlier job that succeeded, among those with the same user and type, and with a name
   * that differs at most in its dates and ids.
   */
  public static Optional<JobEntry> before(JobEntry job, JobResolver resolver, Caller caller)
      throws IOException {
    Predicate<String> isSameName = RunSpecifics.sameJobAs(job.name());
    return resolver
        .jobs(
            caller,
            other ->
                other.state() == State.SUCCEEDED
                    && other.user().equals(job.user())
                    && other.report().type().equals(job.report().type())
                    && JobEntry.NEWEST_FIRST.compare(other, job) > 0)
        .stream()
        .sorted(JobEntry.NEWEST_FIRST)
        .filter(other -> isSameName.test(other.name()))
        .findFirst();
  }
}
