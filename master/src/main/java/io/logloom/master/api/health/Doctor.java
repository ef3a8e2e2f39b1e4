package io.logloom.master.api.health;

import io.logloom.client.api.ClusterApi.Finding;
import io.logloom.client.api.Status;
import io.logloom.coordination.TopicOwnership;
import io.logloom.core.kafka.Replication;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.master.cluster.Platform;
import io.logloom.master.cluster.supervision.StatusReporter;
import io.logloom.master.cluster.topic.TopicConsumers;
import io.logloom.master.jobs.harvest.Harvesting;
import io.logloom.search.LogReader;
import io.logloom.search.plan.ClusterState;
import io.logloom.store.Store;
import io.logloom.store.layout.Layout;
import io.logloom.store.storage.Storage;
import io.logloom.time.Deadline;
import io.logloom.time.RetryPolicy;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/** Checks each dependency, and sends canaries from end to end. */
public final class Doctor {
  /** For this long after the master's start, the doctor waits for savers that are missing. */
  private static final Duration LAUNCH_TIME = Duration.ofMinutes(2);

  private static final RetryPolicy POLL = RetryPolicy.fixed(Duration.ofMillis(500));

  private final Deadline launchEnd = Deadline.after(LAUNCH_TIME);
  private final Settings settings;
  private final KerberosChecks kerberos;
  private final ServerVersions versions;
  private final TopicChecks topicChecks;
  private final Topic topic;
  private final ClusterState cluster;
  private final Store store;
  private final Supplier<Canary> canaries;
  private final StatusReporter status;
  private final HarvestChecks harvest;

  public Doctor(
      Settings settings,
      TopicOwnership ownership,
      Platform platform,
      ClusterState cluster,
      Store store,
      LogReader reader,
      TopicConsumers consumers,
      StatusReporter status,
      Harvesting harvesting,
      InstantSource clock) {
    this.settings = settings;
    this.topic = ownership.topic();
    this.kerberos = new KerberosChecks(settings, ownership.coordination());
    this.versions = new ServerVersions(settings, topic, platform);
    this.topicChecks = new TopicChecks(settings, ownership, consumers, clock);
    this.cluster = cluster;
    this.store = store;
    this.canaries = () -> new Canary(settings, cluster, reader, clock);
    this.status = status;
    this.harvest = new HarvestChecks(harvesting);
  }

  List<Finding> examine() throws InterruptedException {
    CheckRunner runner = new CheckRunner();
    boolean hasZooKeeper =
        runner.check("ZooKeeper", this::zooKeeper, "Start ZooKeeper, or correct zookeeper.quorum.");
    boolean hasKafka =
        runner.check(
            "Kafka",
            this::kafka,
            "Start the brokers, or correct kafka.seed.brokers. Restart the master to create a missing topic.");
    runner.check(
        "Versions",
        CheckRunner.TIMEOUT.multipliedBy(3),
        versions::check,
        "Upgrade the servers that are named.");
    if (KerberosSettings.isOn(settings)) {
      kerberos.runIn(runner);
    }
    runner.check(
        "Store",
        this::store,
        "Check HDFS: 'hdfs dfsadmin -report', '-safemode get', and the quota and owner of log.collection.root.");
    if (!hasZooKeeper || !hasKafka) {
      return runner.findings();
    }
    runner.check("Documents", this::documents, "Run 'logloom verify --repair'.");
    runner.check(
        "Replicas",
        this::replicas,
        "Start the brokers that are down. Change the topic's settings with kafka-configs.sh, and add replicas with kafka-reassign-partitions.sh.");
    topicChecks.runIn(runner);
    POLL.retry(() -> launchEnd.hasPassed() || !(status.isLaunching() || harvest.isLaunching()));
    runner.check(
        "Savers",
        this::savers,
        "Remove that cause; Logloom then recovers by itself. 'logloom logs system/services' has the savers' and the master's logs.");
    harvest.runIn(runner);
    runner.check(
        "Gaps",
        this::gaps,
        "'logloom status' gives the causes. Accept the losses with 'logloom acknowledge ID', or --all.");
    canaries.get().runIn(runner);
    return runner.findings();
  }

  private String zooKeeper() throws IOException {
    return "%s has checkpoints of %d partitions"
        .formatted(
            settings.get(ClusterSettings.ZOOKEEPER_QUORUM).orElse(""),
            cluster.checkpoints().size());
  }

  private String kafka() throws IOException {
    topic.check();
    return "topic %s has %d partitions"
        .formatted(settings.get(KafkaSettings.TOPIC), topic.state().partitions());
  }

  private String replicas() throws IOException {
    Replication replication = topic.replication();
    List<String> risks = new ArrayList<>(replication.risks());
    topic.state().problem().ifPresent(problem -> risks.add(0, problem));
    if (!risks.isEmpty()) {
      throw new IOException(String.join("; ", risks));
    }
    return "replication factor %d, min.insync.replicas %d, no unclean election"
        .formatted(replication.replicas(), replication.minInSync());
  }

  private String store() throws IOException {
    Storage storage = store.storage();
    String probe = Layout.PRIVATE + "/probe-" + UUID.randomUUID();
    try (Closeable removal = () -> storage.delete(probe)) {
      try (OutputStream out = storage.create(probe)) {
        out.write(1);
      }
      storage.read(probe, 0, 1);
    }
    return settings.get(StoreSettings.ROOT) + " can be written and read";
  }

  private String documents() throws IOException {
    List<String> problems = status.documents().recheck();
    if (!problems.isEmpty()) {
      throw new IOException(String.join("; ", problems));
    }
    return "no damaged list or level count was found";
  }

  private String savers() throws IOException {
    Status current = status.current();
    List<String> problems = new ArrayList<>(current.problems());
    if (current.harvest() != null) {
      problems.removeAll(current.harvest().problems());
    }
    if (current.status() != Status.Health.OK || !problems.isEmpty()) {
      throw new IOException(
          problems.isEmpty() ? "some partitions have no saver" : String.join("; ", problems));
    }
    return "%d of %d are running".formatted(current.savers().size(), current.requested());
  }

  private String gaps() throws IOException {
    List<String> open = status.current().openGaps().stream().map(Status.Gap::id).toList();
    if (!open.isEmpty()) {
      throw new IOException("reads are incomplete because of the gaps " + String.join(" ", open));
    }
    return "no gap is waiting to be acknowledged";
  }
}
