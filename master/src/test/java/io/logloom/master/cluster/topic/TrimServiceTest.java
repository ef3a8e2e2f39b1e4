package io.logloom.master.cluster.topic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.logloom.coordination.ActiveReads;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.RetentionRules;
import io.logloom.coordination.TestZooKeeper;
import io.logloom.coordination.TopicOwnership;
import io.logloom.coordination.pipelines.PipelineCheckpoints;
import io.logloom.coordination.pipelines.PipelineDeployment;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.Topic;
import io.logloom.core.kafka.TopicIdentity;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.kafka.TopicTrimmer;
import io.logloom.core.settings.Settings;
import io.logloom.embedded.EmbeddedKafka;
import io.logloom.search.tail.EventFeed;
import io.logloom.store.Store;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Losses;
import io.logloom.store.owner.PartitionWriter;
import io.logloom.store.owner.PendingCommit;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.storage.Documents;
import io.logloom.store.storage.LocalStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/**
 * One partition on a real broker, whose records are three hours apart: at 0, 3, 6 and 9 o'clock.
 */
final class TrimServiceTest {
  private static final long HOUR = Duration.ofHours(1).toMillis();
  private static final long MIDNIGHT = System.currentTimeMillis() / HOUR * HOUR - 24 * HOUR;
  private static final int RECORDS = 4;

  @TempDir static Path brokerData;
  private static TestZooKeeper zooKeeper;
  private static EmbeddedKafka kafka;
  private static Admin admin;
  private static KafkaProducer<String, String> producer;

  @TempDir Path files;
  private Settings settings;
  private Coordination coordination;
  private Topic topic;
  private String id;
  private TopicOwnership ownership;
  private PartitionWriter writer;
  private TrimService service;
  private long now = MIDNIGHT + 12 * HOUR;

  @BeforeAll
  static void start() throws Exception {
    zooKeeper = TestZooKeeper.start();
    kafka = EmbeddedKafka.start(brokerData, 0);
    Map<String, Object> brokers = Map.of("bootstrap.servers", kafka.bootstrapServers());
    admin = Admin.create(brokers);
    producer = new KafkaProducer<>(brokers, new StringSerializer(), new StringSerializer());
  }

  @AfterAll
  static void stop() throws IOException {
    producer.close();
    admin.close();
    kafka.close();
    zooKeeper.close();
  }

  /** The topic takes its sender's times, which stand in for receipts. */
  @BeforeEach
  void fillTopic(TestInfo test) throws Exception {
    String name = test.getTestMethod().orElseThrow().getName();
    Map<String, String> given = new HashMap<>(zooKeeper.settings().toMap());
    given.put("root.namespace", name);
    given.put("log.kafka.topic", name);
    given.put("kafka.seed.brokers", kafka.bootstrapServers());
    settings = Settings.of(given);
    coordination = Coordination.connect(settings);
    topic = new Topic(settings);
    ownership = new TopicOwnership(coordination, topic);
    admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all().get();
    for (int record = 0; record < RECORDS; record++) {
      producer.send(new ProducerRecord<>(name, 0, MIDNIGHT + 3 * record * HOUR, "", "text")).get();
    }
    id = topic.state().id();
    Store store = openStore();
    writer =
        PartitionWriter.open(
            store, StorePolicy.of(settings), 0, new Checkpoints(coordination).seize(0), id);
    service = service(store);
    ownership.adopt();
  }

  @AfterEach
  void close() {
    topic.close();
    coordination.close();
  }

  @Test
  void keepsAnHourBehindTheSaversAndAllThatTheyHaveNotSaved() throws IOException {
    assertThat(leftAfterTrimming()).isEqualTo(RECORDS);

    save(after(2));
    assertThat(leftAfterTrimming()).isEqualTo(2);

    save(after(4));
    now = MIDNIGHT + 9 * HOUR + HOUR / 2;
    assertThat(leftAfterTrimming()).isOne();

    now += HOUR;
    assertThat(leftAfterTrimming()).isZero();
  }

  @Test
  void aDeletionNeedsNoMarginButWaitsForTheSavers() throws IOException {
    now = MIDNIGHT + 9 * HOUR;
    new RetentionRules(coordination, settings)
        .update(rules -> rules.withDeletion(new Retention.Deletion(Scope.parse("shop"), now + 1)));

    save(after(3));
    assertThat(leftAfterTrimming()).isOne();

    save(after(4));
    assertThat(leftAfterTrimming()).isZero();
  }

  @Test
  void waitsForAPipelineForAsLongAsItIsDeployed() throws IOException {
    save(after(4));
    PipelineDeployment.Entry entry =
        new PipelineDeployment.Entry(
            "audit", "audit.xml", new PipelineDeployment.Blob("x", 1), List.of());
    new PipelineDeployment(List.of(entry), List.of()).publish(coordination);
    assertThat(leftAfterTrimming()).isEqualTo(RECORDS);

    new PipelineCheckpoints(coordination, "audit")
        .commit(
            0,
            Member.current(0, null, "localhost"),
            PipelineCheckpoints.Position.of(after(1), 0, List.of()));
    assertThat(leftAfterTrimming()).isEqualTo(3);

    new PipelineDeployment(List.of(), List.of()).publish(coordination);
    assertThat(leftAfterTrimming()).isZero();
  }

  @Test
  void waitsForTheAlerts() throws IOException {
    record State(EventFeed.Position position) {}
    save(after(4));
    byte[] state =
        Documents.encode(new State(new EventFeed.Position(List.of(after(3)), List.of())));
    coordination.call(zk -> zk.create().creatingParentsIfNeeded().forPath("/alerts/state", state));

    assertThat(leftAfterTrimming()).isOne();
  }

  @Test
  void waitsForAReadThatBeganBeforeTheLastCheckpointAndIsAnnouncedLater() throws IOException {
    save(after(1));
    service.round();
    ActiveReads otherMaster = new ActiveReads(coordination);
    Runnable endRead = otherMaster.beginAt(Map.of(0, after(1)));
    save(after(4));

    service.round();
    otherMaster.announce();
    assertThat(leftAfterTrimming()).isEqualTo(3);

    endRead.run();
    otherMaster.announce();
    assertThat(leftAfterTrimming()).isZero();
  }

  @Test
  void anOffsetInALogThatWasReplacedTakesNoRecordThatCameLater() throws IOException {
    new RetentionRules(coordination, settings)
        .update(rules -> rules.withDeletion(new Retention.Deletion(Scope.parse("shop"), now)));

    save(new PartitionPosition("another-topic", RECORDS, now, null, 0));
    assertThat(leftAfterTrimming()).isEqualTo(RECORDS);

    save(after(2).movedTo(RECORDS));
    assertThat(leftAfterTrimming()).isEqualTo(2);
  }

  @Test
  void leavesAllToARepairWhileTheManifestIsDamaged() throws IOException {
    save(after(4));
    Store store = openStore();
    store.storage().delete(Layout.path(0, new Checkpoints(coordination).all().get(0).manifest()));
    service = service(store);

    assertThat(leftAfterTrimming()).isEqualTo(RECORDS);
  }

  @Test
  void neverTrimsATopicThatMayBeAnothers() throws IOException {
    save(after(4));
    TopicIdentity ours = topic.identity();
    coordination.delete("/topic");
    assertThat(leftAfterTrimming()).isEqualTo(RECORDS);

    for (TopicIdentity other :
        List.of(
            new TopicIdentity(ours.clusterId(), ours.name(), "an-earlier-topic"),
            new TopicIdentity("other-brokers", ours.name(), TopicState.NO_ID),
            new TopicIdentity(ours.clusterId(), "another-name", TopicState.NO_ID))) {
      coordination.write("/topic", other);
      assertThat(leftAfterTrimming()).as("%s", other).isEqualTo(RECORDS);
    }

    coordination.write(
        "/topic", new TopicIdentity(ours.clusterId(), ours.name(), TopicState.NO_ID));
    await().until(ownership::isOurs);
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, ours.name());
    AlterConfigOp reset =
        new AlterConfigOp(new ConfigEntry("segment.ms", null), AlterConfigOp.OpType.DELETE);
    admin.incrementalAlterConfigs(Map.of(resource, List.of(reset)));
    await().until(() -> !ownership.isOurs());
  }

  private Store openStore() {
    return new Store(new LocalStorage(files, new FsPermission("700"), new FsPermission("600")));
  }

  private TrimService service(Store store) {
    TopicConsumers consumers = new TopicConsumers(coordination, store);
    return new TrimService(settings, ownership, consumers, () -> Instant.ofEpochMilli(now));
  }

  private PartitionPosition after(int records) {
    return new PartitionPosition(id, records, MIDNIGHT + 3 * (records - 1) * HOUR, null, 0);
  }

  private void save(PartitionPosition position) throws IOException {
    SeenEvents none = SeenEvents.of(List.of());
    writer.save(
        new PendingCommit(new EventBatch(), none, position, Losses.NONE), Retention.ofDays(7));
  }

  private long leftAfterTrimming() throws IOException {
    service.round();
    service.round();
    return new TopicTrimmer(topic).contents().records();
  }
}
