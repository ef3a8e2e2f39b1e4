package io.logloom.fileinput;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.protobuf.InvalidProtocolBufferException;
import io.logloom.client.JsonObject;
import io.logloom.client.MasterClient;
import io.logloom.client.api.FilesApi.Comparison;
import io.logloom.client.api.FilesApi.FileEntries;
import io.logloom.client.api.FilesApi.FileEntry;
import io.logloom.fileinput.registry.FileRegistry;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.fileinput.registry.RemoteFileRegistry;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.publish.Transport;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import io.logloom.record.PartitionKey;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Kafka, the savers and the file registry in one. A partition stores a source's number once. */
public final class MemoryCluster implements Transport, FileRegistry {
  private final List<DecodedEvent> stored = new ArrayList<>();
  private final Map<List<Object>, Entry> entries = new LinkedHashMap<>();

  /** By partition and source. */
  private final Map<List<Object>, SortedSet<Long>> usedNumbers = new HashMap<>();

  public final MemoryPlacer placer = new MemoryPlacer(this);

  /** Where a source goes that has no partition yet. */
  public int partitionOfStream;

  public BooleanSupplier arrives = () -> true;
  public BooleanSupplier isAcknowledged = () -> true;

  /** Whether the master can read Kafka and the store. */
  public boolean canRead = true;

  public int comparisons;
  public int lookups;

  public RecordSender sender() {
    return new RecordSender(this, PartitionKey.PROGRAM, () -> 0);
  }

  public List<DecodedEvent> events() {
    return List.copyOf(stored);
  }

  public List<String> messages() {
    return events().stream().map(DecodedEvent::message).toList();
  }

  /** For each event, its stream, these attributes of its source, and its message. */
  public List<String> described(String... attributes) {
    return stored.stream().map(event -> describe(event, attributes)).toList();
  }

  private static String describe(DecodedEvent event, String... attributes) {
    Function<String, String> value = name -> (String) event.resource().get(name);
    return Stream.of(Attributes.NAMESPACE, Attributes.APPLICATION, Attributes.PROGRAM)
            .map(value)
            .collect(joining("/"))
        + Stream.of(attributes).map(value).map(text -> " " + text).collect(joining())
        + " "
        + event.message();
  }

  public List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  public void deleteEvents() {
    usedNumbers.clear();
    stored.clear();
  }

  public void forgetEntries() {
    entries.clear();
  }

  /** Loads the records and registry entries that 0.1.0 sent in a test case. */
  public void loadReleased(String name) throws IOException {
    String path = "/released/" + name;
    try (InputStream records =
            new GZIPInputStream(getClass().getResourceAsStream(path + ".records.gz"));
        InputStream notes = getClass().getResourceAsStream(path + ".notes.json")) {
      store(0, records.readAllBytes());
      for (FileEntry note :
          JsonObject.parse(new String(notes.readAllBytes(), UTF_8)).as(FileEntries.class).files()) {
        register(RemoteFileRegistry.entryOf(StreamId.parse(note.stream()), note.source(), note));
      }
    }
  }

  private void store(int partition, byte[] record) {
    for (DecodedEvent event : decode(record)) {
      SortedSet<Long> used = usedBy(partition, (Long) event.identity().get(0));
      Object count = event.attributes().remove(Attributes.NUMBERS);
      if (used.add(event.number())) {
        stored.add(event);
        long first = event.number() + 1 - (count == null ? 1 : (Long) count);
        LongStream.range(first, event.number()).forEach(used::add);
      }
    }
  }

  private SortedSet<Long> usedBy(int partition, long source) {
    return usedNumbers.computeIfAbsent(List.of(partition, source), key -> new TreeSet<>());
  }

  @Override
  public int route(StreamId stream, String container, int earlierPartition) {
    return earlierPartition == NO_PARTITION ? partitionOfStream : earlierPartition;
  }

  @Override
  public CompletableFuture<Void> send(StreamId stream, int partition, byte[] record) {
    boolean arrived = arrives.getAsBoolean();
    if (arrived) {
      store(partition, record);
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
  public Lookup find(StreamId stream, long log, int partition, Duration maxAge) {
    lookups++;
    List<Entry> found = entries.values().stream().filter(entry -> entry.nameId() == log).toList();
    int own =
        found.stream()
            .filter(entry -> entry.source() == log)
            .map(Entry::partition)
            .findAny()
            .orElse(partition);
    return new Lookup(found, maxAge != null && canRead ? seen(own, log) : null);
  }

  NumberSet seen(int partition, long source) {
    NumberSet numbers = new NumberSet();
    usedBy(partition, source).forEach(numbers::add);
    return numbers;
  }

  @Override
  public Optional<Comparison> compare(Source source, MasterClient.Upload records) {
    comparisons++;
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try {
      records.writeTo(body);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    Map<List<Object>, DecodedEvent> offered = new HashMap<>();
    for (ByteBuffer rest = ByteBuffer.wrap(body.toByteArray()); rest.hasRemaining(); ) {
      byte[] record = new byte[rest.getInt()];
      rest.get(record);
      decode(record).forEach(event -> offered.put(event.identity(), event));
    }
    List<DecodedEvent> found =
        events().stream().filter(event -> offered.containsKey(event.identity())).toList();
    List<Long> differing =
        found.stream()
            .filter(event -> !textOf(event).equals(textOf(offered.get(event.identity()))))
            .map(DecodedEvent::number)
            .toList();
    return Optional.of(new Comparison(found.size(), true, differing));
  }

  private static List<String> textOf(DecodedEvent event) {
    return List.of(event.message(), event.throwable());
  }

  @Override
  public void register(Entry entry) {
    entries.merge(
        List.of(entry.nameId(), entry.source(), entry.file() == null),
        entry,
        (known, later) -> {
          List<Long> open = new ArrayList<>(known.open());
          open.addAll(later.open());
          return new Entry(
              known.stream(),
              known.nameId(),
              known.source(),
              known.partition(),
              open,
              later.file());
        });
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
