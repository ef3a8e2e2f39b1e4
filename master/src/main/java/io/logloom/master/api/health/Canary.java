package io.logloom.master.api.health;

import io.logloom.coordination.Checkpoint;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.kafka.KafkaTransport;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.Transport;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.scan.EventSink;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Sends a test event to every partition, as a program would, and looks for it at each stage. */
final class Canary {
  private static final StreamId STREAM = StreamId.systemService("doctor");
  private static final Duration CHECK_INTERVAL = Duration.ofMillis(200);

  /** Beyond this, events of different hosts interleave wrongly enough to mislead. */
  private static final Duration MAX_CLOCK_SKEW = Duration.ofSeconds(10);

  private final Settings settings;
  private final ClusterState cluster;
  private final LogReader reader;
  private final InstantSource clock;
  private final long firstSource = ThreadLocalRandom.current().nextLong();
  private final Map<Long, Long> receipts = new HashMap<>();
  private TopicState afterSending = new TopicState("", List.of());
  private long sentAt;
  private long acknowledgedAt;

  Canary(Settings settings, ClusterState cluster, LogReader reader, InstantSource clock) {
    this.clock = clock;
    this.settings = settings;
    this.cluster = cluster;
    this.reader = reader;
  }

  void runIn(CheckRunner runner) throws InterruptedException {
    if (!runner.check(
        "Sending",
        this::send,
        "Check that every partition has enough replicas in sync, and that Kafka's ACLs allow writing.")) {
      return;
    }
    runner.check(
        "Saving",
        CheckRunner.TIMEOUT.plus(settings.get(SaverSettings.CHECKPOINT_INTERVAL)),
        this::awaitSaved,
        "See 'logloom status'. If the savers only lag, add some with 'logloom scale'.");
    if (runner.check("Reading", this::read, "Run 'logloom verify'.")) {
      runner.check("Clocks", this::compareClocks, "Run NTP on all hosts.");
    }
  }

  private String send() throws IOException, InterruptedException {
    int partitions = cluster.topic().partitions();
    sentAt = clock.millis();
    try (Transport kafka = new KafkaTransport(new PublisherSettings(settings.toMap()))) {
      List<CompletableFuture<Void>> sent = new ArrayList<>();
      for (int partition = 0; partition < partitions; partition++) {
        RecordEncoder encoder = new RecordEncoder(new Source(firstSource + partition, STREAM));
        encoder
            .begin(0, TimeUnit.MILLISECONDS.toNanos(sentAt), Level.INFO, "doctor")
            .message("Canary of partition " + partition)
            .end();
        sent.add(kafka.send(STREAM, kafka.route(STREAM, "", partition), encoder.finish()));
      }
      for (CompletableFuture<Void> acknowledgement : sent) {
        Transport.await(acknowledgement);
      }
    }
    acknowledgedAt = clock.millis();
    afterSending = cluster.topic();
    return "Kafka took a canary in each of " + partitions + " partitions";
  }

  private String awaitSaved() throws IOException {
    for (List<Integer> unsaved = unsaved(); !unsaved.isEmpty(); unsaved = unsaved()) {
      try {
        Thread.sleep(CHECK_INTERVAL.toMillis());
      } catch (InterruptedException e) {
        throw new IOException("partitions " + unsaved + " have not saved their canaries", e);
      }
    }
    return String.format(
        Locale.ROOT, "all canaries were in files after %.1f s", (clock.millis() - sentAt) / 1e3);
  }

  private String read() throws IOException {
    List<String> notices = new ArrayList<>();
    reader.read(
        new Selection(new Target.Streams(STREAM::equals), Level.TRACE, sentAt, sentAt + 1),
        Order.OLDEST_FIRST,
        EventSink.of(
            (batch, row) -> receipts.put(batch.originOf(row).source(), batch.received.get(row)),
            notices::add));
    long found =
        IntStream.range(0, afterSending.partitions())
            .filter(partition -> receipts.containsKey(firstSource + partition))
            .count();
    if (found < afterSending.partitions()) {
      throw new IOException(
          "only %d of %d canaries were found. %s"
              .formatted(found, afterSending.partitions(), String.join(" ", notices)));
    }
    return "all canaries were read back";
  }

  private String compareClocks() throws IOException {
    long skew =
        receipts.values().stream()
            .mapToLong(received -> Math.max(sentAt - received, received - acknowledgedAt))
            .reduce(0, Math::max);
    if (skew > MAX_CLOCK_SKEW.toMillis()) {
      throw new IOException("a broker's clock is " + skew / 1_000 + " s from the master's");
    }
    return "the brokers' clocks agree with the master's";
  }

  private List<Integer> unsaved() throws IOException {
    Map<Integer, Checkpoint> checkpoints = cluster.checkpoints();
    return IntStream.range(0, afterSending.partitions())
        .filter(
            partition ->
                checkpoints.getOrDefault(partition, Checkpoint.NONE).lag(afterSending, partition)
                    > 0)
        .boxed()
        .toList();
  }
}
