package io.logloom.logback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import io.logloom.embedded.EmbeddedKafka;
import io.logloom.kafka.KafkaTransport;
import io.logloom.kafka.TestTopic;
import io.logloom.publish.PublisherSettings;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import io.logloom.record.RecordEncoder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** The appender as Logloom's own services use it: with Kafka's client on the same class path. */
class LogloomAppenderTest {
  private static EmbeddedKafka kafka;

  private final LoggerContext loggers = (LoggerContext) LoggerFactory.getILoggerFactory();
  private final Logger log = loggers.getLogger("shop");
  private final Logger kafkaClients = loggers.getLogger("org.apache.kafka.clients");
  private final LogloomAppender appender = new LogloomAppender();
  private final TestTopic topic = TestTopic.on(kafka);
  @TempDir Path spool;

  @BeforeAll
  static void startKafka(@TempDir Path data) throws IOException {
    Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    kafka = EmbeddedKafka.start(data, 0);
  }

  @AfterAll
  static void stopKafka() {
    kafka.close();
  }

  @AfterEach
  void detach() {
    kafkaClients.setLevel(null);
    kafkaClients.detachAndStopAllAppenders();
    log.detachAndStopAllAppenders();
    MDC.clear();
  }

  @Test
  void staysOnCdapsPartitionWhenPartitionsAreAdded() throws Exception {
    topic.create(10);
    attach();
    log.info("before");
    await().until(() -> !topic.records().isEmpty());
    topic.growTo(13);
    log.info("after");
    appender.stop();

    assertThat(topic.records()).extracting(ConsumerRecord::partition).containsExactly(6, 6);
    assertThat(new String(topic.records().get(0).key(), UTF_8)).isEqualTo("default:Shop:Billing");
  }

  @Test
  void waitsForTheTopicAndDoesNotCreateIt() throws Exception {
    attach();
    log.info("early");
    assertThatThrownBy(() -> new KafkaTransport(new PublisherSettings(topic.settings())))
        .hasMessageContaining(topic.name())
        .hasMessageContaining("it does not exist");
    topic.create(3);

    await().until(() -> topic.messages().contains("early"));
  }

  @Test
  void atTraceShipsTheProgramsKafkaLogsButNotItsOwn() throws Exception {
    topic.create(1);
    kafkaClients.setLevel(Level.TRACE);
    kafkaClients.addAppender(appender);
    attach();
    Admin.create(Map.of("bootstrap.servers", topic.brokers(), "client.id", "theirs")).close();
    log.info("done");
    await().until(() -> topic.messages().contains("done"));
    kafkaClients.setLevel(null);
    appender.stop();

    assertThat(topic.events())
        .anyMatch(event -> event.thread().endsWith("| theirs"))
        .noneMatch(event -> event.thread().contains("logloom"));
  }

  @Test
  void recordThatTheTopicRefusesIsCountedAndStopsNothing() throws Exception {
    topic.create(1, Map.of("max.message.bytes", "10000"));
    attach();
    byte[] noise = new byte[50_000];
    new Random(1).nextBytes(noise);
    log.info(HexFormat.of().formatHex(noise));
    await().until(() -> !topic.events().isEmpty());
    log.info("next");
    appender.stop();

    assertThat(topic.events().get(0).attributes()).containsEntry(Attributes.DROPPED, 1L);
    assertThat(topic.messages()).hasSize(2).endsWith("next");
  }

  @Test
  void refusedRecordTakesNoneOfThoseThatWentWithIt() throws Exception {
    topic.create(1, Map.of("max.message.bytes", "100000"));
    attach();
    byte[] noise = new byte[RecordEncoder.FULL_BYTES / 2];
    new Random(1).nextBytes(noise);
    String full = "x".repeat(RecordEncoder.FULL_BYTES);
    // Kafka's client joins records only once it has seen that they compress.
    for (int i = 0; i < 60; i++) {
      log.info(i == 50 || i == 53 ? HexFormat.of().formatHex(noise) : full);
    }
    await().until(() -> topic.events().size() >= 58);
    appender.stop();

    assertThat(topic.messages().stream().filter(full::equals).count()).isEqualTo(58);
  }

  @Test
  void awkwardValuesNeitherThrowNorPassForLogloomsOwn() throws Exception {
    topic.create(1);
    attach();
    Object broken =
        new Object() {
          @Override
          public String toString() {
            throw new IllegalStateException();
          }
        };
    MDC.put(Attributes.NUMBER, "7");
    log.atInfo().addKeyValue("broken", broken).addKeyValue("none", (Object) null).log("kept");
    appender.stop();

    DecodedEvent event = topic.events().get(0);
    assertThat(event.number()).isZero();
    assertThat(event.attributes())
        .containsEntry("_logloom.number", "7")
        .containsEntry("broken", "[toString() threw java.lang.IllegalStateException]")
        .containsEntry("none", "null");
  }

  private void attach() {
    appender.setContext(loggers);
    appender.setBrokers(topic.brokers());
    appender.setTopic(topic.name());
    appender.setNamespace("default");
    appender.setApplication("Shop");
    appender.setProgram("Billing");
    appender.setSpoolDir(spool.toString());
    appender.setFlushTimeoutMs("60000");
    appender.start();
    log.setLevel(Level.INFO);
    log.addAppender(appender);
  }
}
