package io.logloom.it.cluster;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The savers' queue uses labelled nodes, which have room for only two of the three savers. */
@Tag("long")
final class NodeLabelsIT {
  /** Longer than the master bears an application that seems stuck. */
  private static final Duration WATCHED = Duration.ofSeconds(80);

  private static final String ROOT = "yarn.scheduler.capacity.root.";

  @Test
  void saversThatWaitForRoomAreNotLaunchedAgain(
      @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) throws Exception {
    try (Cluster cluster = new Cluster(directory.resolve("conf"))) {
      cluster.hadoop.yarn.set("yarn.node-labels.enabled", true);
      cluster
          .hadoop
          .scheduler
          .set(ROOT + "accessible-node-labels.ssd.capacity", 100)
          .set(ROOT + "default.accessible-node-labels", "ssd")
          .set(ROOT + "default.accessible-node-labels.ssd.capacity", 100)
          .set(ROOT + "default.default-node-label-expression", "ssd");
      cluster.logloom.set("log.saver.num.instances", 3).set("log.saver.container.memory.mb", 4096);
      cluster.logloom.set("harvester.num.instances", 0);
      cluster.start();
      String admin = "org.apache.hadoop.yarn.client.cli.RMAdminCLI";
      cluster.hadoop.run(admin, "-addToClusterNodeLabels", "ssd");
      cluster.hadoop.run(admin, "-replaceLabelsOnNode", Machine.HOST + "=ssd");
      cluster.yarn.startNodes();

      try (Deployment logloom = new Deployment(cluster, directory)) {
        logloom.startMaster();
        eventually().until(() -> logloom.edge().run("status").out().contains("2 of 3 running"));
        String application = logloom.edge().run("status").find("application_\\w+");

        eventually()
            .during(WATCHED)
            .pollInterval(Duration.ofSeconds(5))
            .untilAsserted(
                () ->
                    assertThat(logloom.edge().run("status").out())
                        .contains(application, "no node with the label ssd has more than"));
      }
    }
  }
}
