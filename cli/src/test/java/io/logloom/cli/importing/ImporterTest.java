package io.logloom.cli.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.client.LogloomException;
import io.logloom.embedded.EmbeddedKafka;
import io.logloom.kafka.KafkaTransport;
import io.logloom.kafka.TestTopic;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.Transport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is left of several imports once resends are dropped, as a saver drops them. */
class ImporterTest {
  private static final String HEADER = "17/06/09 20:10:40 INFO Executor: ";
  private static EmbeddedKafka kafka;

  private final List<String> warnings = new ArrayList<>();
  private TestTopic topic;
  @TempDir Path ledger;

  @BeforeAll
  static void startKafka(@TempDir Path data) throws IOException {
    kafka = EmbeddedKafka.start(data, 0);
  }

  @AfterAll
  static void stopKafka() {
    kafka.close();
  }

  @BeforeEach
  void createTopic() throws Exception {
    topic = TestTopic.on(kafka).create(10);
  }

  @Test
  void importingAgainAddsNothingEvenRotatedZippedAndWithoutTheLedger() throws Exception {
    List<String> messages = IntStream.range(0, 100_000).mapToObj(i -> "task " + i).toList();
    String text = HEADER + String.join("\n" + HEADER, messages);
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
      out.write(text.getBytes(UTF_8));
    }

    assertThat(send("shop.log", text).events()).isEqualTo(100_000);
    ledger = Files.createFile(ledger.resolve("not a directory"));
    send("shop.log.1.gz", zipped.toByteArray());

    assertThat(topic.messages()).isEqualTo(messages);
    assertThat(warnings).singleElement().asString().contains("not a directory");
  }

  @Test
  void grownFileAddsTheRestOnItsFirstPartition() throws Exception {
    String first = HEADER + "one\n" + HEADER + "cut in the mi";
    String second = first + "ddle\n" + HEADER + "two\n";
    send("shop.log", first);
    topic.growTo(13);
    send("shop.log", second);
    send("shop.log", second + HEADER + "three\n");
    assertThat(send("shop.log", second).identity().unchanged()).isTrue();

    assertThat(topic.messages()).containsExactly("one", "cut in the mi", "ddle", "two", "three");
    assertThat(topic.records().stream().map(ConsumerRecord::partition).distinct()).hasSize(1);
  }

  @Test
  void filesWithTheSameNameAndFirstLineDoNotHideEachOther() throws Exception {
    String start = HEADER + "started\n";
    send("stderr", start);
    send("stderr", start + HEADER + "a\n");
    send("stderr", start + HEADER + "b\n");
    send("stderr", start);
    send("stderr", start + HEADER + "c\n");
    send("stderr", start + HEADER + "a\n" + HEADER + "more of a\n");

    assertThat(topic.messages())
        .containsExactly("started", "a", "started", "b", "started", "c", "more of a");
  }

  @Test
  void identicalFilesOfDifferentContainersAreDifferentSources() throws Exception {
    for (int container = 1; container <= 12; container++) {
      send("container_17_0001_01_0000" + container + "/stderr", "log4j:WARN No appenders\n");
    }
    assertThat(topic.events()).hasSize(12);
  }

  @Test
  void emptyFileSendsNothingAndMayGrow() throws Exception {
    assertThat(send("stdout", "").events()).isZero();
    send("stdout", "at last\n");
    assertThat(topic.messages()).containsExactly("at last");
  }

  @Test
  void failsRatherThanDrops() throws Exception {
    topic = TestTopic.on(kafka).create(1, Map.of("max.message.bytes", "100"));
    assertThatThrownBy(() -> send("shop.log", HEADER + "one\n"))
        .isInstanceOf(LogloomException.class)
        .hasMessageContainingAll(topic.name(), "The import is incomplete");
  }

  private Importer.Outcome send(String path, String text) throws IOException {
    return send(path, text.getBytes(UTF_8));
  }

  private Importer.Outcome send(String path, byte[] content) throws IOException {
    try (Transport transport = new KafkaTransport(new PublisherSettings(topic.settings()));
        LogFile file = LogFile.copyOf(new ByteArrayInputStream(content), UTF_8)) {
      return new Importer(transport, new Ledger(ledger, warnings::add), ZoneOffset.UTC)
          .send(file, new FileNames(null, null, null, null).sourceOf(Path.of(path)), percent -> {});
    }
  }
}
