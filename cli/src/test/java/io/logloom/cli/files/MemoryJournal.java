package io.logloom.cli.files;

import com.google.protobuf.InvalidProtocolBufferException;
import io.logloom.publish.Transport;
import io.logloom.record.DecodedEvent;
import io.logloom.record.StreamId;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Kafka, the savers and the ledger in one: each partition keeps a source's number once. */
public final class MemoryJournal implements Transport, Ledger {
  private final Map<List<Object>, DecodedEvent> stored = new LinkedHashMap<>();
  private final Map<Long, Entry> entries = new HashMap<>();

  /** Where a source goes that has no partition yet. */
  public int partitionOfStream;

  public BooleanSupplier arrives = () -> true;
  public BooleanSupplier isAcknowledged = () -> true;

  public Delivery delivery() {
    return new Delivery(this);
  }

  public List<DecodedEvent> events() {
    return List.copyOf(stored.values());
  }

  public List<String> messages() {
    return events().stream().map(DecodedEvent::message).toList();
  }

  public void deleteEvents() {
    stored.clear();
  }

  public void forgetNotes() {
    entries.clear();
  }

  @Override
  public int route(StreamId stream, int earlierPartition) {
    return earlierPartition == NO_PARTITION ? partitionOfStream : earlierPartition;
  }

  @Override
  public CompletableFuture<Void> send(StreamId stream, int partition, byte[] record) {
    boolean arrived = arrives.getAsBoolean();
    for (DecodedEvent event : arrived ? decode(record) : List.<DecodedEvent>of()) {
      stored.putIfAbsent(List.of(partition, event.identity()), event);
    }
    return arrived && isAcknowledged.getAsBoolean()
        ? CompletableFuture.completedFuture(null)
        : CompletableFuture.failedFuture(new IOException("Kafka is down"));
  }

  private static List<DecodedEvent> decode(byte[] record) {
    try {
      return ExportLogsServiceRequest.parseFrom(record).getResourceLogsList().stream()
          .map(logs -> ExportLogsServiceRequest.newBuilder().addResourceLogs(logs).build())
          .flatMap(request -> DecodedEvent.allOf(request.toByteArray()).stream())
          .toList();
    } catch (InvalidProtocolBufferException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public Optional<Entry> find(StreamId stream, long source) {
    return Optional.ofNullable(entries.get(source));
  }

  @Override
  public void note(Entry entry) {
    entries.merge(
        entry.source(),
        entry,
        (known, later) -> {
          List<Long> open = new ArrayList<>(known.open());
          open.addAll(later.open());
          return new Entry(known.stream(), known.source(), known.partition(), open);
        });
  }

  @Override
  public void close() {}
}
