package io.logloom.master.api.jobs;

import com.google.common.base.Splitter;
import com.google.common.collect.ComparisonChain;
import io.logloom.master.jobs.JobEntry;
import java.util.List;

/**
 * A place in the order of {@link JobEntry#NEWEST_FIRST}. An id would not do: several users can have
 * a job with one id, and a job can leave the catalog between two pages.
 */
record JobCursor(long started, String id, String user) {
  static JobCursor at(JobEntry job) {
    return new JobCursor(job.started(), job.id(), job.user());
  }

  static JobCursor parse(String text) {
    List<String> parts = Splitter.on('.').limit(3).splitToList(text);
    if (parts.size() < 3 || !parts.get(0).matches("-?\\d{1,18}")) {
      throw new IllegalArgumentException("expected the 'next' of an earlier answer");
    }
    return new JobCursor(Long.parseLong(parts.get(0)), parts.get(1), parts.get(2));
  }

  boolean precedes(JobEntry job) {
    return ComparisonChain.start()
            .compare(started, job.started())
            .compare(id, job.id())
            .compare(user, job.user())
            .result()
        > 0;
  }

  @Override
  public String toString() {
    return started + "." + id + "." + user;
  }
}
