package io.logloom.fileinput.send;

import io.logloom.client.JsonObject;
import io.logloom.client.LogloomException;
import io.logloom.kafka.KafkaTransport;
import io.logloom.publish.CollectorTransport;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.QuotaFilter;
import io.logloom.publish.Transport;
import io.logloom.record.PartitionKey;
import io.logloom.record.StreamId;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends records to Kafka, or to collectors. Unlike an appender, it blocks while Kafka is slow. Any
 * failure is a {@link LogloomException}, after which the sender must be closed.
 */
public final class RecordSender implements FileOutput.Sink, AutoCloseable {
  /** Kafka's client allows five requests in flight. */
  private static final int MAX_IN_FLIGHT = 4;

  /** Each record costs a request, so they are joined, up to a little under Kafka's 1 MiB. */
  private static final int JOINED_BYTES = 900 * 1024;

  private static final Duration DENIAL_KEPT = Duration.ofSeconds(10);

  private record Denial(String reason, Deadline expiry) {}

  private record Address(StreamId stream, int partition) {}

  private record Held(Address address, byte[] record) {}

  private final Transport transport;
  private final PartitionKey key;
  private final LongSupplier nanoTime;
  private final Queue<CompletableFuture<Void>> inFlight = new ArrayDeque<>();
  private final List<Held> held = new ArrayList<>();
  private final Map<StreamId, Denial> denials = new HashMap<>();
  private final Map<Address, List<byte[]>> joined = new LinkedHashMap<>();
  private int joinedBytes;
  private long heldBytes;
  private boolean holding;
  private QuotaFilter quota = QuotaFilter.OFF;
  private @Nullable IOException failure;

  public RecordSender(Transport transport, PartitionKey key, LongSupplier nanoTime) {
    this.key = key;
    this.transport = transport;
    this.nanoTime = nanoTime;
  }

  /** Connects as the master's answer to {@code /v3/publisher} says. */
  public static RecordSender connect(JsonObject publisher) {
    try {
      PublisherSettings settings =
          PublisherSettings.overSystemProperties(Map.of()).completedBy(publisher.textMap());
      return new RecordSender(
          settings.usesCollectors()
              ? new CollectorTransport(settings)
              : new KafkaTransport(settings),
          settings.partitionKey(),
          System::nanoTime);
    } catch (IOException e) {
      throw unavailable(e);
    }
  }

  /** The partition of a container's source, in a topic that had so many when its job began. */
  public int route(StreamId stream, String container, int partitions) {
    return route(stream, key.partition(stream, container, partitions));
  }

  /** From now on, files that are sent through this sender leave out what the quota drops. */
  public RecordSender under(QuotaFilter filter) {
    quota = filter;
    return this;
  }

  @Override
  public QuotaFilter quota() {
    return quota;
  }

  public int route(StreamId stream, int earlierPartition) {
    try {
      return transport.route(stream, "", earlierPartition);
    } catch (IOException e) {
      throw unavailable(e);
    }
  }

  /** Why the token may not write this stream, if it may not. Other streams can still be sent. */
  public Optional<String> denialOf(StreamId stream) {
    Denial known = denials.get(stream);
    if (known != null && !known.expiry().hasPassed()) {
      return Optional.of(known.reason());
    }
    try {
      transport.route(stream, "", Transport.NO_PARTITION); // A collector checks the token here.
      return Optional.empty();
    } catch (Transport.DeniedException e) {
      String reason = String.valueOf(e.getMessage());
      denials.put(stream, new Denial(reason, Deadline.after(DENIAL_KEPT, nanoTime)));
      return Optional.of(reason);
    } catch (IOException e) {
      throw unavailable(e);
    }
  }

  @Override
  public void send(StreamId stream, int partition, byte[] record) {
    Address address = new Address(stream, partition);
    if (holding) {
      held.add(new Held(address, record));
      heldBytes += record.length;
    } else {
      join(address, record);
    }
  }

  private void join(Address address, byte[] record) {
    if (joinedBytes + record.length > JOINED_BYTES) {
      transmitJoined();
    }
    joined.computeIfAbsent(address, key -> new ArrayList<>()).add(record);
    joinedBytes += record.length;
  }

  private void transmitJoined() {
    joined.forEach(this::transmit);
    joined.clear();
    joinedBytes = 0;
  }

  private void transmit(Address address, List<byte[]> records) {
    ByteBuffer whole = ByteBuffer.allocate(records.stream().mapToInt(part -> part.length).sum());
    records.forEach(whole::put);
    inFlight.add(transport.send(address.stream(), address.partition(), whole.array()));
    awaitAllBut(MAX_IN_FLIGHT);
  }

  /** Holds the action's records until {@link #awaitAll}, so that state can be saved first. */
  public void holdBack(Runnable action) {
    holding = true;
    try {
      action.run();
    } finally {
      holding = false;
    }
  }

  public long heldBytes() {
    return heldBytes;
  }

  /** Sends the buffered records, and returns once Kafka has acknowledged all. */
  public void awaitAll() {
    held.forEach(next -> join(next.address(), next.record()));
    held.clear();
    heldBytes = 0;
    sendAndAwait(quota.dueReports());
  }

  /** Like {@link #awaitAll}, when the work is done: it also reports the quota's latest drops. */
  public void finish() {
    awaitAll();
    sendAndAwait(quota.allReports());
  }

  private void sendAndAwait(List<QuotaFilter.Report> reports) {
    reports.forEach(report -> join(new Address(report.stream, report.partition), report.record));
    awaitSent();
  }

  /** Like {@link #awaitAll}, but without the records that are held back. */
  public void awaitSent() {
    transmitJoined();
    awaitAllBut(0);
  }

  private void awaitAllBut(int allowed) {
    if (failure != null) {
      throw unavailable(failure);
    }
    try {
      while (inFlight.size() > allowed || (!inFlight.isEmpty() && inFlight.element().isDone())) {
        Transport.await(inFlight.remove());
      }
    } catch (IOException e) {
      failure = e;
      throw unavailable(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LogloomException(LogloomException.FAILED, "Interrupted while sending", e);
    }
  }

  private static LogloomException unavailable(IOException cause) {
    return new LogloomException(
        cause instanceof Transport.DeniedException
            ? LogloomException.BAD_INPUT
            : LogloomException.UNAVAILABLE,
        String.valueOf(cause.getMessage()),
        cause);
  }

  @Override
  public void close() {
    transport.close();
  }
}
