package io.logloom.publish;

import io.logloom.record.DecodedEvent;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Stands in for Kafka where a test must say when and how a send ends. */
final class FakeTransport implements Transport {
  private final List<byte[]> records = new ArrayList<>();
  private final List<Integer> partitions = new ArrayList<>();

  /** Where a source goes that has no partition yet. */
  volatile int partitionOfStream;

  /** The outcome of a send. The record arrives whatever it is, as it may with Kafka. */
  volatile Supplier<CompletableFuture<Void>> outcome =
      () -> CompletableFuture.completedFuture(null);

  volatile boolean down;

  Transport open(PublisherSettings settings) throws IOException {
    if (down) {
      throw new IOException("Kafka is down");
    }
    return this;
  }

  @Override
  public int route(StreamId stream, String container, int earlierPartition) {
    long distance = YarnId.parse(container).map(YarnId::containerNumber).orElse(1L) - 1;
    return earlierPartition == NO_PARTITION ? partitionOfStream + (int) distance : earlierPartition;
  }

  @Override
  public synchronized CompletableFuture<Void> send(StreamId stream, int partition, byte[] record) {
    records.add(record);
    partitions.add(partition);
    return outcome.get();
  }

  @Override
  public void close() {}

  synchronized List<Integer> partitions() {
    return List.copyOf(partitions);
  }

  /** Without resends. */
  synchronized List<DecodedEvent> events() {
    Set<Object> seen = new HashSet<>();
    return records.stream()
        .flatMap(record -> DecodedEvent.allOf(record).stream())
        .filter(event -> seen.add(event.identity()))
        .toList();
  }
}
