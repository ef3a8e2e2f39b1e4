package io.logloom.master.jobs.harvest;

import io.logloom.master.cluster.YarnApplications;
import io.logloom.master.jobs.JobEntry;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the ResourceManager about uploads. The harvest goes on while it is down. For one thread. */
final class AggregationReports {
  private static final Logger LOG = LoggerFactory.getLogger(AggregationReports.class);

  /** Each question to a ResourceManager that is down takes seconds. */
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(1);

  private final YarnApplications yarn;
  private final InstantSource clock;
  private long pausedUntil;

  AggregationReports(YarnApplications yarn, InstantSource clock) {
    this.yarn = yarn;
    this.clock = clock;
  }

  Aggregation of(JobEntry job) {
    if (!job.hasEnded()) {
      return Aggregation.UNDER_WAY;
    }
    if (job.fromYarn() && clock.millis() >= pausedUntil) {
      try {
        return Aggregation.of(
            yarn.find(job.id()).map(ApplicationReport::getLogAggregationStatus).orElse(null));
      } catch (IOException e) {
        LOG.debug("Harvesting without the ResourceManager", e);
        pausedUntil = clock.millis() + PAUSE_AFTER_FAILURE.toMillis();
      }
    }
    return Aggregation.UNKNOWN;
  }
}
