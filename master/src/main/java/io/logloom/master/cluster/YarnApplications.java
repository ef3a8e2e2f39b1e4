package io.logloom.master.cluster;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptReport;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/** What the ResourceManager says of every user's applications. The defaults are for no YARN. */
public interface YarnApplications {
  YarnApplications NONE = new YarnApplications() {};

  /** Nothing for an application that YARN has forgotten. */
  default Optional<ApplicationReport> find(String id) throws IOException {
    return Optional.empty();
  }

  default List<ApplicationReport> notEnded() throws IOException {
    return List.of();
  }

  /** Those with a finish time from this one on, which is by the ResourceManager's clock. */
  default List<ApplicationReport> endedSince(long time) throws IOException {
    return List.of();
  }

  /** None if YARN has forgotten the application, or will not show them. */
  default List<ApplicationAttemptReport> attempts(ApplicationReport application)
      throws IOException {
    return List.of();
  }
}
