package io.logloom.master.api.health;

import io.logloom.master.api.health.CheckRunner.CheckResult;
import io.logloom.master.cluster.supervision.HarvesterService;
import io.logloom.master.jobs.harvest.Harvesting;
import io.logloom.master.jobs.harvest.ReadAccessCheck;
import java.io.IOException;
import java.util.List;

/** The doctor's checks of the harvesters, and of their right to read YARN's aggregated logs. */
record HarvestChecks(Harvesting harvesting) {
  boolean isLaunching() {
    try {
      return harvesters().running().size() < harvesters().requested();
    } catch (IOException e) {
      return false;
    }
  }

  void runIn(CheckRunner runner) throws InterruptedException {
    runner.check(
        "Harvesters",
        this::running,
        "Remove that cause; Logloom then recovers by itself. 'logloom logs system/services/harvester' has their logs.");
    if (harvesters().aggregates()) {
      runner.assess(
          "YARN's logs",
          this::access,
          "Check HDFS, and yarn.nodemanager.remote-app-log-dir in the master's yarn-site.xml.");
    }
  }

  private String running() throws IOException {
    List<String> problems = harvesters().problems();
    if (!problems.isEmpty()) {
      throw new IOException(String.join("; ", problems));
    }
    return harvesters().aggregates()
        ? "%d of %d are running".formatted(harvesters().running().size(), harvesters().requested())
        : "none is needed, since " + HarvesterService.NO_AGGREGATION;
  }

  private CheckResult access() throws IOException {
    if (harvesters().requested() == 0) {
      return new CheckResult("they are not read, since no harvester is asked for");
    }
    ReadAccessCheck.Result result = harvesting.checkAccess();
    return new CheckResult(result.ok(), result.detail(), result.remedy().orElse(null));
  }

  private HarvesterService harvesters() {
    return harvesting.harvesters();
  }
}
