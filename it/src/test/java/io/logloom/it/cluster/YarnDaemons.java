package io.logloom.it.cluster;

import io.logloom.it.harness.Sockets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One ResourceManager or a pair, and two NodeManagers that shuffle and aggregate logs. */
final class YarnDaemons {
  private static final int NODES = 2;

  private static final String SERVER = "org.apache.hadoop.yarn.server.";
  private static final String ROOT = "yarn.scheduler.capacity.root.";

  private final Hadoop hadoop;
  private final List<Daemon> resourceManagers = new ArrayList<>();
  private final List<Daemon> nodes = new ArrayList<>();

  YarnDaemons(Hadoop hadoop, ZooKeeperServer zooKeeper, boolean highlyAvailable)
      throws IOException {
    this.hadoop = hadoop;
    for (int id = 0; id < (highlyAvailable ? 2 : 1); id++) {
      addResourceManager(id, highlyAvailable ? ".rm" + id : "");
    }
    if (highlyAvailable) {
      hadoop
          .yarn
          .set("yarn.resourcemanager.zk-address", zooKeeper.daemon().address())
          .set("yarn.resourcemanager.ha.enabled", true)
          .set("yarn.resourcemanager.ha.rm-ids", "rm0,rm1")
          // On one machine, a client cannot tell by the addresses which of them is local.
          .set("yarn.resourcemanager.ha.id", "rm0")
          .set("yarn.resourcemanager.cluster-id", "test")
          .set("yarn.resourcemanager.recovery.enabled", true)
          .set(
              "yarn.resourcemanager.store.class",
              SERVER + "resourcemanager.recovery.ZKRMStateStore");
    }
    hadoop
        .scheduler
        .set("yarn.scheduler.capacity.maximum-am-resource-percent", 1)
        .set(ROOT + "queues", "default")
        .set(ROOT + "default.capacity", 100);
    hadoop
        .yarn
        .set("yarn.application.classpath", hadoop.classPath().replace(':', ','))
        .set("yarn.scheduler.minimum-allocation-mb", 256)
        .set("yarn.log-aggregation-enable", true)
        .set("yarn.nodemanager.hostname", Machine.HOST)
        .set("yarn.nodemanager.localizer.address", Machine.at(0))
        .set("yarn.nodemanager.webapp.address", Machine.at(0))
        .set("yarn.nodemanager.resource.memory-mb", 6656)
        .set("yarn.nodemanager.vmem-check-enabled", false)
        .set("yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", 100)
        .set("yarn.nodemanager.aux-services", "mapreduce_shuffle");
    for (int id = 0; id < NODES; id++) {
      addNode(id);
    }
  }

  private void addResourceManager(int id, String suffix) throws IOException {
    int port = Sockets.freePort();
    hadoop.yarn.set("yarn.resourcemanager.hostname" + suffix, Machine.HOST);
    hadoop.yarn.set("yarn.resourcemanager.address" + suffix, Machine.at(port));
    for (String service : List.of("scheduler", "resource-tracker", "admin", "webapp")) {
      String key = "yarn.resourcemanager." + service + ".address" + suffix;
      hadoop.yarn.set(key, Machine.at(Sockets.freePort()));
    }
    String self = "-Dyarn.resourcemanager.ha.id=rm" + id;
    resourceManagers.add(
        hadoop.daemon("rm" + id, port, SERVER + "resourcemanager.ResourceManager", self));
  }

  private void addNode(int id) throws IOException {
    int port = Sockets.freePort();
    nodes.add(
        hadoop.daemon(
            "node" + id,
            port,
            OneMachineAgent.option(hadoop.machine.resolve("")),
            SERVER + "nodemanager.NodeManager",
            "-Dyarn.nodemanager.address=" + Machine.at(port),
            "-Dmapreduce.shuffle.port=0",
            "-Dyarn.nodemanager.local-dirs=" + hadoop.machine.resolve("local" + id),
            "-Dyarn.nodemanager.log-dirs=" + hadoop.machine.resolve("logs/" + id)));
  }

  /** Version 1 of the Timeline Service, which the ResourceManager then publishes to. */
  Daemon addTimelineServer() throws IOException {
    int port = Sockets.freePort();
    hadoop
        .yarn
        .set("yarn.timeline-service.enabled", true)
        .set("yarn.timeline-service.generic-application-history.enabled", true)
        .set("yarn.system-metrics-publisher.enabled", true)
        .set("yarn.timeline-service.hostname", Machine.HOST)
        .set("yarn.timeline-service.address", Machine.at(Sockets.freePort()))
        .set("yarn.timeline-service.webapp.address", Machine.at(port))
        // LevelDB's library is for x86 alone.
        .set("yarn.timeline-service.store-class", SERVER + "timeline.MemoryTimelineStore");
    return hadoop.daemon(
        "timeline", port, SERVER + "applicationhistoryservice.ApplicationHistoryServer");
  }

  /** Returns once the first is active. */
  void startResourceManagers() throws Exception {
    resourceManagers.get(0).start().awaitListening();
    if (resourceManagers.size() > 1) {
      resourceManagers.get(1).start();
    }
  }

  void startNodes() throws Exception {
    for (Daemon node : nodes) {
      node.start();
    }
    nodes.forEach(Daemon::awaitListening);
  }

  /** Kills the first ResourceManager, and returns once the second has taken over. */
  void failOver() {
    resourceManagers.get(0).kill();
    resourceManagers.get(1).awaitListening();
  }
}
