package io.logloom.core.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.Settings;
import io.logloom.embedded.EmbeddedKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class KafkaTopicReaderTest {
  private static final Map<String, String> STAMPED =
      Map.of("message.timestamp.type", "LogAppendTime");

  @TempDir static Path directory;
  private static EmbeddedKafka kafka;

  @BeforeAll
  static void start() throws IOException {
    kafka = EmbeddedKafka.start(directory.resolve("kafka"), 0);
  }

  @AfterAll
  static void stop() {
    kafka.close();
  }

  /** The controller's data is restored too, so that leader epochs are given out again. */
  @Test
  void onARestoredDiskEveryRecordIsGivenOnceHoweverFarTheLogHasGrown() throws Exception {
    create(new NewTopic("restored", 4, (short) 1).configs(STAMPED));
    for (int partition = 0; partition < 4; partition++) {
      send("restored", partition, "a", "b");
    }
    try (Reader running = new Reader("restored");
        Reader resumed = new Reader("restored")) {
      restart(() -> copy("kafka", "backup"));
      for (int partition = 0; partition < 3; partition++) {
        send("restored", partition, "c", "d");
      }
      running.startAll();
      running.readUntil(() -> running.records.size() == 14);
      Map<Integer, PartitionPosition> before = Map.copyOf(running.positions);

      restart(() -> copy("backup", "kafka"));
      send("restored", 0, "e");
      send("restored", 1, "e", "f");
      send("restored", 2, "e", "f", "g");
      send("restored", 3, "e");
      before.forEach(resumed.journal::start);
      running.readUntil(() -> running.records.size() >= 21);
      resumed.readUntil(() -> resumed.records.size() >= 7);

      assertThat(running.texts()).containsExactly("abcde", "abcdef", "abcdefg", "abe");
      assertThat(resumed.texts()).containsExactly("e", "ef", "efg", "e");
      assertThat(running.jumps)
          .hasSize(3)
          .allMatch(
              jump -> jump.cause() == Discontinuity.Cause.TRUNCATED && jump.to().offset() == 2);
    }
  }

  @Test
  void recordsOfAnotherLogAreHeldBackEvenIfNobodyChecks() throws Exception {
    create(new NewTopic("unnamed", 1, (short) 1).configs(STAMPED));
    send("unnamed", 0, "a", "b", "c");
    try (Reader reader = new Reader("unnamed")) {
      reader.journal.start(0, new PartitionPosition(TopicState.NO_ID, 2, 1_000, 0, 0));
      while (reader.records.isEmpty()) {
        reader.journal.poll(Duration.ofMillis(50), reader);
      }

      assertThat(reader.records.get(0).offset()).isZero();
      assertThat(reader.jumps)
          .singleElement()
          .returns(Discontinuity.Cause.RECREATED, Discontinuity::cause);
    }
  }

  @Test
  void aReaderInBulkStillGetsASingleSmallRecord() throws Exception {
    create(new NewTopic("quiet", 1, (short) 1).configs(STAMPED));
    send("quiet", 0, "a");
    try (Reader reader = new Reader("quiet", /* inBulk= */ true)) {
      reader.startAll();
      reader.readUntil(() -> !reader.records.isEmpty());

      assertThat(reader.texts()).first().isEqualTo("a");
    }
  }

  @Test
  void aPositionThatIsOnlyAnOffsetLearnsItsLastRecord() throws Exception {
    create(new NewTopic("marked", 1, (short) 1).configs(STAMPED));
    send("marked", 0, "a", "b");
    try (Reader reader = new Reader("marked")) {
      TopicState state = reader.topic.state();
      reader.journal.start(0, PartitionPosition.at(state.id(), 2));
      reader.journal.check(reader);

      long received = reader.topic.latestReceipt(state);
      assertThat(reader.positions)
          .containsEntry(0, new PartitionPosition(state.id(), 2, received, 0, 0));
    }
  }

  @Test
  void aSendersTimeIsNeverTakenForTheReceipt() throws Exception {
    create(
        new NewTopic("unstamped", 1, (short) 1)
            .configs(Map.of("message.timestamp.after.max.ms", Long.toString(Long.MAX_VALUE))));
    long begun = System.currentTimeMillis();
    try (Reader reader = new Reader("unstamped");
        Producer<String, String> producer = producer()) {
      reader.startAll();
      for (long time : List.of(1L, 2 * begun, 2L, 2 * begun)) {
        int given = reader.records.size();
        producer.send(new ProducerRecord<>("unstamped", 0, time, null, "a")).get();
        reader.readUntil(() -> reader.records.size() > given);
      }

      long latest = reader.topic.latestReceipt(reader.journal.check(reader));
      long now = System.currentTimeMillis();
      assertThat(latest).isBetween(begun, now);
      assertThat(reader.records)
          .allSatisfy(record -> assertThat(record.received()).isBetween(begun, now));
      assertThat(reader.jumps).isEmpty();
    }
  }

  @Test
  void aPartitionWithoutALeaderHoldsUpNoOther() throws Exception {

    try (Reader reader = new Reader("split")) {
      try (EmbeddedKafka other = kafka.addBroker(directory.resolve("second"), 2)) {
        create(
            new NewTopic("split", Map.of(0, List.of(EmbeddedKafka.FIRST_ID), 1, List.of(2)))
                .configs(STAMPED));
        send("split", 1, "a");
        reader.startAll();
        reader.readUntil(() -> reader.records.size() == 1);
        assertThat(reader.topic.replication().risks())
            .singleElement()
            .asString()
            .contains("2 brokers");
      }
      send("split", 0, "b");
      reader.readUntil(() -> reader.records.size() == 2);
      assertThat(reader.topic.state().endOffsets()).containsExactly(1L, TopicState.UNAVAILABLE);
      assertThat(reader.journal.check(reader).problem())
          .contains("Kafka has no leader for partition 1");

      assertThat(reader.texts()).containsExactly("b", "a");
      assertThat(reader.jumps).isEmpty();
    }
  }

  private static void create(NewTopic topic) throws Exception {
    try (Admin admin =
        Admin.create(Map.<String, Object>of("bootstrap.servers", kafka.bootstrapServers()))) {
      admin.createTopics(List.of(topic)).all().get();
      while (!admin.listTopics().names().get().contains(topic.name())) {
        Thread.sleep(10);
      }
    }
  }

  private static void send(String topic, int partition, String... values) throws Exception {
    try (Producer<String, String> producer = producer()) {
      for (String value : values) {
        producer.send(new ProducerRecord<>(topic, partition, null, value)).get();
      }
    }
  }

  private static Producer<String, String> producer() {
    return new KafkaProducer<>(
        Map.<String, Object>of("bootstrap.servers", kafka.bootstrapServers()),
        new StringSerializer(),
        new StringSerializer());
  }

  private static void restart(Callable<Path> meanwhile) throws Exception {
    kafka.close();
    meanwhile.call();
    kafka = EmbeddedKafka.start(directory.resolve("kafka"), kafka.port());
  }

  private static Path copy(String from, String to) throws IOException {
    Path source = directory.resolve(from);
    Path target = directory.resolve(to);
    if (Files.exists(target)) {
      MoreFiles.deleteRecursively(target, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, target.resolve(source.relativize(file)));
      }
    }
    return target;
  }

  private static final class Reader implements TopicReader.Listener, AutoCloseable {
    final List<KafkaRecord> records = new ArrayList<>();
    final List<Discontinuity> jumps = new ArrayList<>();
    final Map<Integer, PartitionPosition> positions = new HashMap<>();
    final Topic topic;
    final TopicReader journal;

    Reader(String name) {
      this(name, /* inBulk= */ false);
    }

    Reader(String name, boolean inBulk) {
      Settings settings =
          Settings.of(
              Map.of(
                  KafkaSettings.BROKERS.key(),
                  kafka.bootstrapServers(),
                  KafkaSettings.TOPIC.key(),
                  name));
      topic = new Topic(settings);
      Duration wait = Duration.ofMillis(50);
      journal =
          inBulk
              ? KafkaTopicReader.inBulk(settings, topic, wait)
              : new KafkaTopicReader(settings, topic, wait);
    }

    void startAll() throws IOException {
      TopicState state = topic.state();
      for (int partition = 0; partition < state.partitions(); partition++) {
        journal.start(partition, PartitionPosition.at(state.id(), 0));
      }
    }

    void readUntil(Callable<Boolean> done) throws Exception {
      while (!done.call()) {
        journal.poll(Duration.ofMillis(50), this);
        journal.check(this);
      }
    }

    /** Each partition's values, joined. */
    List<String> texts() {
      Map<Integer, String> texts = new TreeMap<>();
      for (KafkaRecord record : records) {
        texts.merge(
            record.partition(),
            UTF_8.decode(record.value().duplicate()).toString(),
            String::concat);
      }
      return List.copyOf(texts.values());
    }

    @Override
    public void record(KafkaRecord record) {
      records.add(record);
    }

    @Override
    public void reached(int partition, PartitionPosition position) {
      positions.put(partition, position);
    }

    @Override
    public void jumped(int partition, Discontinuity jump) {
      jumps.add(jump);
    }

    @Override
    public void close() throws IOException {
      journal.close();
      topic.close();
    }
  }
}
