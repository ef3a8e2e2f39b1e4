package io.logloom.benchmarks.collector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import com.google.common.io.Closer;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.core.ingest.OtlpRequests;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.it.harness.CollectorHost;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Sockets;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * A stand-alone collector with default settings, so with tokens, and a sandbox for its Kafka and
 * ZooKeeper. It writes to a topic of its own, so that no saver competes for the cores.
 */
final class RunningCollector implements Closeable {
  private static final String TOPIC = "collected";
  private static final int PARTITIONS = Integer.parseInt(KafkaSettings.PARTITIONS.defaultValue());
  private static final Pattern SERVING = Pattern.compile("is serving at (\\S+)");

  private final Closer started = Closer.create();
  private final Path directory;
  private final int syslogPort = Sockets.freePort();
  private final String brokers;
  private final Command command;
  private final KafkaConsumer<String, byte[]> consumer;

  RunningCollector(SuiteContext context, Map<String, Object> more) throws Exception {
    directory = context.newDirectory("sandbox");
    try {
      // Its optimizing compiler would take a core for most of the run.
      Product lean = Product.packaged().with("LOGLOOM_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
      RunningSandbox sandbox = RunningSandbox.start(lean, directory, "--set=security.enabled=true");
      started.register(sandbox::close);
      brokers = "127.0.0.1:" + sandbox.port("kafka");
      createTopic();
      Map<String, Object> settings = new HashMap<>(more);
      settings.putAll(
          Map.of(
              "security.enabled",
              true,
              "log.kafka.topic",
              TOPIC,
              "collector.syslog.port",
              syslogPort));
      command = CollectorHost.beside(sandbox, settings).start("collector", "run");
      started.register(command::close);
      consumer =
          started.register(
              new KafkaConsumer<>(
                  Map.of("bootstrap.servers", brokers, "auto.offset.reset", "earliest"),
                  new StringDeserializer(),
                  new ByteArrayDeserializer()));
      consumer.assign(
          IntStream.range(0, PARTITIONS)
              .mapToObj(partition -> new TopicPartition(TOPIC, partition))
              .toList());
      Product.eventually().until(() -> SERVING.matcher(command.outSoFar()).find());
    } catch (Exception | AssertionError e) {
      started.close();
      throw e;
    }
  }

  String brokers() {
    return brokers;
  }

  /** For TCP and UDP. */
  int syslogPort() {
    return syslogPort;
  }

  URI url() {
    return URI.create(
        SERVING.matcher(command.outSoFar()).results().findFirst().orElseThrow().group(1));
  }

  String token() throws IOException {
    return Files.readString(directory.resolve("master/admin.token"), UTF_8).strip();
  }

  ProcessHandle process() {
    return command.process();
  }

  /** Takes the CPU time of the collector's whole process, until a consumer has every event. */
  List<Measurement> measure(long events, Timing.Work sending) throws Exception {
    Duration cpu =
        Timing.cpu(
            List.of(process()),
            () -> {
              sending.run();
              consume(events);
            });
    return List.of(Measurement.rate(events, cpu));
  }

  private void consume(long expected) throws UndecodableRecordException {
    long events = 0;
    for (Stopwatch waited = Stopwatch.createStarted();
        events < expected && waited.elapsed().compareTo(Product.PATIENCE) < 0; ) {
      for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
        // The collector's own log goes there too.
        if (!record.key().startsWith("system:")) {
          events += OtlpRequests.decode(record.value(), record.timestamp()).events.size();
        }
      }
    }
    assertThat(events).as("events in Kafka").isEqualTo(expected);
  }

  private void createTopic() throws ExecutionException, InterruptedException {
    try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", brokers))) {
      admin.createTopics(List.of(new NewTopic(TOPIC, PARTITIONS, (short) 1))).all().get();
    }
  }

  @Override
  public void close() throws IOException {
    started.close();
  }
}
