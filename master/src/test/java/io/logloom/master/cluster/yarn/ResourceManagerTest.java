package io.logloom.master.cluster.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationResourceUsageReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.util.Records;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ResourceManagerTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "its master has no container,            ACCEPTED, 0, 0, 0,   true",
    "its master is starting,                 ACCEPTED, 7, 1, 0,   false",
    "the same on Hadoop 3.1,                 ACCEPTED, 0, 1, 0,   false",
    "it is between attempts,                 ACCEPTED, 7, 0, 0,   false",
    "its master has not asked yet,           RUNNING,  7, 1, 0,   false",
    "its master has asked,                   RUNNING,  7, 1, 0.5, true",
    "its master has all that it asked for,   RUNNING,  7, 2, 1,   false"
  })
  void anApplicationIsQueuedOnlyWhileTheSchedulerOwesItAContainer(
      String situation,
      YarnApplicationState state,
      long launchTime,
      int containers,
      float progress,
      boolean queued) {
    ApplicationResourceUsageReport usage = Records.newRecord(ApplicationResourceUsageReport.class);
    usage.setNumUsedContainers(containers);
    ApplicationReport application = Records.newRecord(ApplicationReport.class);
    application.setYarnApplicationState(state);
    application.setLaunchTime(launchTime);
    application.setApplicationResourceUsageReport(usage);
    application.setProgress(progress);

    assertThat(ResourceManager.isQueued(application)).isEqualTo(queued);
  }
}
