package io.logloom.benchmarks.appender;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.it.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** One contender's JVM and topic, and its trials. */
final class AppenderTrials implements AutoCloseable {
  private final MeasuredAppender contender;
  private final Admin admin;
  private final TopicPartition partition;
  private final EventCounter arrivals;
  private final LoggingJvm jvm;
  private Workload workload;
  private long logged;

  AppenderTrials(SuiteContext context, MeasuredAppender contender, Path corpus, String brokers)
      throws Exception {
    this.contender = contender;
    admin = Admin.create(Map.of("bootstrap.servers", brokers));
    partition = new TopicPartition(contender.name(), 0);
    admin.createTopics(List.of(new NewTopic(partition.topic(), 1, (short) 1))).all().get();
    arrivals = new EventCounter(brokers, partition);
    jvm =
        new LoggingJvm(
            context,
            contender,
            corpus,
            Map.of(
                "logloom.kafka.seed.brokers",
                brokers,
                "logloom.log.kafka.topic",
                partition.topic()));
  }

  void prepare(Workload next) throws IOException {
    workload = next;
    jvm.prepare(next);
  }

  /** Fails if anything is dropped. */
  List<Measurement> steady() throws Exception {
    return trial(false);
  }

  /** Fails if anything is dropped without being counted. */
  List<Measurement> flood() throws Exception {
    return trial(true);
  }

  private List<Measurement> trial(boolean mayDrop) throws Exception {
    int events = workload.events();
    long bytesBefore = bytesInKafka();
    List<Measurement> figures = new ArrayList<>();
    Duration cpu =
        Timing.cpu(
            List.of(jvm.process()),
            () -> {
              figures.add(Measurement.cost("the caller's p99, µs", jvm.log().toNanos() / 1e3));
              long dropped = awaitDelivery(events);
              if (mayDrop) {
                figures.add(Measurement.cost("dropped, %", 100.0 * dropped / events));
              } else {
                assertThat(dropped).as("dropped events").isZero();
              }
            });
    figures.add(0, Measurement.rate(events, cpu));
    long bytes = bytesInKafka() - bytesBefore;
    if (bytes > 0) {
      figures.add(Measurement.cost("bytes an event in Kafka", (double) bytes / events));
    }
    return figures;
  }

  /** Returns how many were dropped. */
  private long awaitDelivery(int events) throws Exception {
    logged += events;
    switch (contender) {
      case LOGBACK, LOG4J2, LOG4J1, JUL -> {
        return arrivals.await(events);
      }
      case KAFKA_ZSTD, KAFKA_PLAIN ->
          Product.eventually()
              .pollInterval(Duration.ofMillis(50))
              .until(() -> recordsInKafka() == logged);
      case FILE -> {
        Path file = jvm.directory.resolve("program.log");
        try (Stream<String> lines = Files.lines(file)) {
          assertThat(lines.filter(line -> Character.isDigit(line.charAt(0))).count())
              .as("events in the file")
              .isEqualTo(events);
        }
        Files.write(file, new byte[0]);
      }
      case CDAP -> {} // Its bytes go nowhere, so the program checks them itself.
    }
    return 0;
  }

  private long recordsInKafka() throws ExecutionException, InterruptedException {
    return admin
        .listOffsets(Map.of(partition, OffsetSpec.latest()))
        .partitionResult(partition)
        .get()
        .offset();
  }

  private long bytesInKafka() throws ExecutionException, InterruptedException {
    int broker = admin.describeCluster().nodes().get().iterator().next().id();
    return admin.describeLogDirs(List.of(broker)).descriptions().get(broker).get().values().stream()
        .map(directory -> directory.replicaInfos().get(partition))
        .mapToLong(replica -> replica == null ? 0 : replica.size())
        .sum();
  }

  @Override
  public void close() {
    jvm.close();
    arrivals.close();
    admin.close();
  }
}
