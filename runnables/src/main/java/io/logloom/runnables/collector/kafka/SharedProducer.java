package io.logloom.runnables.collector.kafka;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.Settings;
import io.logloom.kafka.KafkaTransport;
import io.logloom.parsers.RecordBatcher;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.Transport;
import io.logloom.record.RecordEncoder;
import io.logloom.record.StreamId;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The publishers' transport, shared by many threads. It is opened when it is first needed and again
 * after a failure, so a collector starts and lives while Kafka is down.
 */
public final class SharedProducer implements AutoCloseable {
  private static final int REQUEST_TIMEOUT_MS = 10_000;
  private static final int SMALL_BATCH_BYTES = 64 * 1024;
  private static final Duration REOPEN_PAUSE = Duration.ofSeconds(1);

  private final Settings settings;
  private final PublisherSettings publishing;
  private final LongAdder events = new LongAdder();
  private final ExecutorService opener =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setNameFormat("kafka-link").setDaemon(true).build());
  private @Nullable CompletableFuture<Transport> connection;
  private Deadline reopenAt = Deadline.after(Duration.ZERO);
  private volatile int partitionsSeen;
  private volatile @Nullable String failure;

  private SharedProducer(Settings settings, int bufferBytes, boolean patient) {
    this.settings = settings;
    Map<String, String> values = new HashMap<>(settings.toMap());
    String client = KafkaSettings.CLIENT_PREFIX;
    values.putIfAbsent(client + "request.timeout.ms", Integer.toString(REQUEST_TIMEOUT_MS));
    int requestTimeout = Integer.parseInt(values.get(client + "request.timeout.ms"));
    int deliveryTimeout = patient ? Integer.MAX_VALUE : requestTimeout + REQUEST_TIMEOUT_MS / 2;
    values.putIfAbsent(client + "delivery.timeout.ms", Integer.toString(deliveryTimeout));
    values.putIfAbsent(client + "max.block.ms", Integer.toString(REQUEST_TIMEOUT_MS));
    values.putIfAbsent(client + "buffer.memory", Integer.toString(bufferBytes));
    // Many senders make many small records, which travel and compress better together.
    values.putIfAbsent(
        client + "batch.size",
        Integer.toString(patient ? largeBatch(settings, bufferBytes) : SMALL_BATCH_BYTES));
    values.putIfAbsent(client + "linger.ms", patient ? "50" : "0");
    this.publishing = new PublisherSettings(values);
  }

  /** A request costs Kafka's client as much as a thousand events. Each partition needs its room. */
  private static int largeBatch(Settings settings, int bufferBytes) {
    return Math.min(
        2 * RecordEncoder.FULL_BYTES, bufferBytes / 2 / settings.get(KafkaSettings.PARTITIONS));
  }

  /** For senders that wait for an answer: a send fails within seconds. */
  public static SharedProducer prompt(Settings settings, int bufferBytes) {
    return new SharedProducer(settings, bufferBytes, false);
  }

  /** For senders that cannot resend: the producer outlasts any outage, and repeats nothing. */
  public static SharedProducer patient(Settings settings, int bufferBytes) {
    return new SharedProducer(settings, bufferBytes, true);
  }

  /** The partition for a new source in this container, which may be empty. */
  public int partitionOf(StreamId stream, String container)
      throws IOException, InterruptedException {
    return transport().route(stream, container, Transport.NO_PARTITION);
  }

  /** The partition for a source: the one it had before if that exists, else its stream's. */
  public int route(StreamId stream, int earlierPartition) throws IOException, InterruptedException {
    int routed = transport().route(stream, "", earlierPartition);
    if (earlierPartition == Transport.NO_PARTITION || routed == earlierPartition) {
      return routed;
    }
    // Another collector may know of partitions that were added after this one connected.
    if (earlierPartition >= partitionsSeen) {
      try (Topic topic = new Topic(settings)) {
        partitionsSeen = topic.state().partitions();
      }
    }
    return earlierPartition < partitionsSeen ? earlierPartition : routed;
  }

  /** As {@link Transport#send}. */
  public CompletableFuture<Void> send(RecordBatcher.Finished record, int partition)
      throws IOException, InterruptedException {
    Transport transport = transport();
    try {
      return transport
          .send(record.stream(), partition, record.bytes())
          .whenComplete(
              (sent, cause) -> {
                if (cause == null) {
                  events.add(record.events());
                } else if (!(cause instanceof Transport.RefusedException)) {
                  discard(transport, cause);
                }
              });
    } catch (IllegalStateException e) {
      throw new IOException("The connection to Kafka has just failed", e);
    }
  }

  /** How many events Kafka has acknowledged. */
  public long events() {
    return events.sum();
  }

  /** Why Kafka could last not be reached. Asking also tries again, in the background. */
  @SuppressWarnings("FutureReturnValueIgnored") // The outcome is kept for the next caller.
  public Optional<String> problem() {
    connection();
    return Optional.ofNullable(failure);
  }

  private Transport transport() throws IOException, InterruptedException {
    try {
      return connection().get();
    } catch (ExecutionException e) {
      throw new IOException(Objects.requireNonNull(e.getCause()).getMessage(), e);
    }
  }

  private synchronized CompletableFuture<Transport> connection() {
    if (opener.isShutdown()) {
      return CompletableFuture.failedFuture(new IOException("The collector is stopping"));
    }
    if (connection == null || (connection.isCompletedExceptionally() && reopenAt.hasPassed())) {
      CompletableFuture<Transport> opening = new CompletableFuture<>();
      opener.execute(() -> open(opening));
      connection = opening;
      reopenAt = Deadline.after(REOPEN_PAUSE);
    }
    return connection;
  }

  private void open(CompletableFuture<Transport> opening) {
    try {
      Transport transport = new KafkaTransport(publishing);
      failure = null;
      opening.complete(transport);
    } catch (IOException | RuntimeException e) {
      failure = e.getMessage();
      opening.completeExceptionally(e);
    }
  }

  private synchronized void discard(Transport failed, Throwable cause) {
    if (connection != null
        && !opener.isShutdown()
        && !connection.isCompletedExceptionally()
        && failed.equals(connection.getNow(null))) {
      failure = cause.getMessage();
      connection = null;
      opener.execute(failed::close);
    }
  }

  /** Abandons whatever is not acknowledged yet. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // What never opened needs no closing.
  public void close() {
    CompletableFuture<Transport> last;
    synchronized (this) {
      opener.shutdown();
      last = connection;
    }
    if (last != null) {
      last.thenAccept(Transport::close);
    }
  }
}
