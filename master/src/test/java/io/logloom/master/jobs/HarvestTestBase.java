package io.logloom.master.jobs;

import static org.apache.hadoop.yarn.api.records.LogAggregationStatus.SUCCEEDED;

import com.google.common.testing.FakeTicker;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.Members;
import io.logloom.coordination.Role;
import io.logloom.coordination.TestZooKeeper;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.Ingester;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.http.access.PlacementRule;
import io.logloom.master.cluster.supervision.HarvesterService;
import io.logloom.master.jobs.harvest.HarvestStart;
import io.logloom.master.jobs.harvest.Harvesting;
import io.logloom.publish.QuotaFilter;
import io.logloom.publish.Transport;
import io.logloom.record.Attributes;
import io.logloom.record.PartitionKey;
import io.logloom.record.QuotaLevel;
import io.logloom.record.StreamId;
import io.logloom.runnables.harvester.HarvestQueue;
import io.logloom.runnables.harvester.HarvestWorker;
import io.logloom.runnables.harvester.TaskClaimer;
import io.logloom.runnables.harvester.TaskPlacer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogKey;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogValue;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogWriter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** A leader, a harvester and savers that drop resends, on a real ZooKeeper and real TFiles. */
abstract class HarvestTestBase extends JobsTestBase {
  private static TestZooKeeper zooKeeper;

  final Configuration hadoop = FakeHdfs.create();
  final FakeHdfs.State hdfs = FakeHdfs.state;
  final FakeTicker ticker = new FakeTicker();
  final FakeTicker cpu = new FakeTicker();
  final Coordination session = zooKeeper.coordination();
  final HarvestQueue queue = new HarvestQueue(session);

  /** Each stored event as {@code namespace message}, and then {@code imported} if it is. */
  final List<String> stored = new ArrayList<>();

  private final Map<Integer, SeenEvents> seen = new HashMap<>();
  private int containers;
  private long records;

  /** Of the users' directories. */
  String layout = "bucket-logs-tfile";

  boolean kafkaIsDown;
  IOSupplier<NumberSet> numbersInDefault = NumberSet::new;
  QuotaLevel quota = QuotaLevel.ALL;
  Jobs master;
  Harvesting harvesting;
  HarvestWorker harvester;
  TaskClaimer claimer;

  @BeforeAll
  static void startOwnZooKeeper() throws Exception {
    zooKeeper = TestZooKeeper.start();
  }

  @AfterAll
  static void stopOwnZooKeeper() throws Exception {
    zooKeeper.close();
  }

  @BeforeEach
  void startBoth() throws IOException {
    session.delete("/harvester");
    harvests = true;
    hadoop.set("yarn.nodemanager.remote-app-log-dir", root.resolve("remote").toString());
    startLeader();
    startHarvester(0);
  }

  void startLeader() throws IOException {
    master = start();
    HarvesterService service = new HarvesterService(zooKeeper.settings(), session, true);
    HarvestStart since = new HarvestStart(session, service::requested, clock);
    harvesting =
        new Harvesting(session, service, since, master, hadoop, yarn, () -> retention, clock);
  }

  /** It replaces the earlier one of this instance. */
  void startHarvester(int instance) throws IOException {
    Member member = new Member(instance, "container", "node", 1, ++containers);
    Coordination harvesters = session.of(Role.HARVESTER);
    harvesters.write("/harvesters/" + member.id(), member);
    claimer = new TaskClaimer(queue, new Members(harvesters), member, ticker);
    harvester = newThread();
  }

  HarvestWorker newThread() {
    TaskPlacer.Factory placers =
        new TaskPlacer.Factory(
            new PlacementRule(roles, secured),
            () -> retention,
            (stream, source) -> numbersInDefault.get(),
            clock);
    return new HarvestWorker(
        new HarvestWorker.Context(
            queue,
            claimer,
            placers,
            () ->
                new RecordSender(new Savers(), PartitionKey.PROGRAM, ticker::read)
                    .under(new QuotaFilter(namespace -> quota, ticker::read)),
            hadoop,
            "logloom",
            ticker,
            cpu::read));
  }

  /** One round of the leader's. Two seconds pass. */
  void schedule() throws IOException {
    lead(master);
    harvesting.scan(() -> true);
    harvesting.schedule(() -> true);
    ticker.advance(Duration.ofSeconds(2));
  }

  /** Lets the leader and the harvester do all that they can within about this time. */
  void runFor(int seconds) throws IOException {
    for (int round = 0; round < seconds / 2; round++) {
      schedule();
      while (harvester.step()) {
        ticker.advance(Duration.ofSeconds(1));
      }
    }
  }

  /** A job that has ended, with one node for each line. */
  String aggregated(String user, String... lines) throws IOException {
    String job = yarn.run(user, "load");
    for (int node = 0; node < lines.length; node++) {
      upload(user, job, "node" + node + "_8041", Map.of("stdout", lines[node]));
    }
    yarn.report(job).setLogAggregationStatus(SUCCEEDED);
    return job;
  }

  /** Writes one container's files as a NodeManager does. */
  Path upload(String user, String job, String node, Map<String, String> files) throws IOException {
    return upload(user, job, node, List.of(files));
  }

  Path upload(String user, String job, String node, List<Map<String, String>> ofContainers)
      throws IOException {
    ApplicationId id = ApplicationId.fromString(job);
    String bucket = layout.startsWith("bucket-") ? "%04d".formatted(id.getId() % 10_000) : "";
    Path directory =
        Files.createDirectories(root.resolve(Path.of("remote", user, layout, bucket, job)));
    Path file = directory.resolve(node);
    try (LogWriter writer = new LogWriter()) {
      writer.initialize(
          hadoop,
          new org.apache.hadoop.fs.Path(file.toUri()),
          UserGroupInformation.getCurrentUser());
      writer.writeApplicationOwner(user);
      for (Map<String, String> files : ofContainers) {
        ContainerId container =
            ContainerId.newContainerId(ApplicationAttemptId.newInstance(id, 1), ++containers);
        Path local = Files.createDirectories(root.resolve("local/" + job + "/" + container));
        for (var log : files.entrySet()) {
          Files.writeString(local.resolve(log.getKey()), log.getValue() + "\n");
        }
        writer.append(
            new LogKey(container),
            new LogValue(List.of(root.resolve("local").toString()), container, user));
      }
    }
    Files.deleteIfExists(directory.resolve("." + node + ".crc"));
    for (Path changed : List.of(file, directory, directory.getParent())) {
      Files.setLastModifiedTime(changed, FileTime.from(now));
    }
    return file;
  }

  Harvest.State stateOf(String job) throws IOException {
    return master.catalog().harvestState(entry(master, job));
  }

  String problemOf(String job) throws IOException {
    Harvest harvest = entry(master, job).harvest();
    return harvest == null ? "" : String.valueOf(harvest.problem());
  }

  private final class Savers implements Transport {
    @Override
    public int route(StreamId stream, String container, int earlierPartition) {
      return Math.max(0, earlierPartition);
    }

    @Override
    public CompletableFuture<Void> send(StreamId stream, int partition, byte[] record) {
      EventBatch batch = new EventBatch();
      try {
        if (kafkaIsDown) {
          throw new IOException("Kafka did not answer in time");
        }
        new Ingester("topic", partition, origin -> true)
            .accept(
                new KafkaRecord(partition, ++records, clock.millis(), ByteBuffer.wrap(record)),
                seen.computeIfAbsent(partition, any -> SeenEvents.of(List.of())),
                IngestRules.NONE,
                batch);
      } catch (IOException | UndecodableRecordException e) {
        return CompletableFuture.failedFuture(e);
      }
      int imported = batch.names.idOf(Attributes.IMPORTED);
      boolean isImported =
          IntStream.range(0, batch.fieldKey.size())
              .anyMatch(field -> batch.fieldKey.get(field) == imported);
      String mark = isImported ? " imported" : "";
      IntStream.range(0, batch.size())
          .filter(row -> batch.originOf(row).file().endsWith("stdout"))
          .forEach(row -> stored.add(stream.namespace() + " " + batch.message.get(row) + mark));
      return CompletableFuture.completedFuture(null);
    }

    @Override
    public void close() {}
  }
}
