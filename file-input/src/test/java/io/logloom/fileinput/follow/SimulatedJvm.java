package io.logloom.fileinput.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.fileinput.MemoryCluster;
import io.logloom.fileinput.importing.Uploads;
import io.logloom.marker.CurrentEvent;
import io.logloom.marker.Framework;
import io.logloom.marker.LineCounter;
import io.logloom.marker.MarkerWriter;
import io.logloom.marker.Outbox;
import io.logloom.marker.PrintedFile;
import io.logloom.marker.ShippedOutput;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.PartitionKey;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** The real marker's writer around a publisher that moves when told to, and dies when told to. */
final class SimulatedJvm implements Outbox {
  static final class Killed extends RuntimeException {}

  final MarkerWriter writer;
  final List<byte[]> spool = new ArrayList<>();
  final LineCounter lines = new LineCounter();
  long nanoTime;
  long dropped;
  long undeliverable;

  /** Asked at each point at which the writer looks at the publisher. */
  BooleanSupplier dies = () -> false;

  private final Path directory;
  private final MemoryCluster cluster;
  private final Source source;
  private final Map<String, String> choice;
  private final RecordEncoder encoder;
  private final List<byte[]> batches = new ArrayList<>();
  private final PrintStream stderr;
  private final PrintedFile printed;
  private long events;
  private long printedBytes;
  private int spooled;
  private int settled;
  private int partition = -1;
  private final LongSupplier printedSoFar = () -> printedBytes;

  SimulatedJvm(Path directory, MemoryCluster cluster, long id, Map<String, String> choice)
      throws IOException {
    this.directory = directory;
    this.cluster = cluster;
    this.choice = choice;
    source =
        new Source(id, new StreamId(choice.getOrDefault("namespace", "ann"), "spark", "executor"))
            .with(Attributes.CONTAINER, directory.getFileName().toString());
    encoder = new RecordEncoder(source);
    stderr = new PrintStream(new FileOutputStream(directory.resolve("stderr").toFile(), true));
    printed = new PrintedFile(directory.resolve("stderr"));
    writer = new MarkerWriter(directory, true, () -> nanoTime);
    writer.add(this);
    writer.addPrinted(printed);
    ship(directory.resolve("syslog"), false);
  }

  /** Makes this the root logger's file. */
  void ship(Path file, boolean lags) throws IOException {
    List<ShippedOutput> outputs = List.of(new ShippedOutput(Set.of(file), null, lags, lines));
    writer.setShipped(Map.of(file, outputs), path -> path.toFile().length(), outputs);
  }

  /** For an event of the root logger's file. */
  void publish(String message) {
    encode(message);
    lines.add(message, null);
  }

  private void encode(String message) {
    encoder.begin(events++, 1_709_211_845_678_000_000L, Level.INFO, "a.B").message(message).end();
  }

  /** A console appender writes an event, which is shipped unless its logger is not additive. */
  void logToConsole(String text, boolean isShipped) throws IOException {
    if (isShipped) {
      encode(text);
    }
    CurrentEvent.set(Framework.LOG4J_2, isShipped);
    byte[] bytes = text.getBytes(UTF_8);
    printed.log(stderr, bytes, 0, bytes.length, Framework.LOG4J_2);
  }

  void print(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    printed.print(stderr, bytes, 0, bytes.length, printedBytes + bytes.length, printedSoFar);
    encode(text);
    printedBytes += bytes.length;
  }

  void send(boolean isAcknowledged) throws IOException {
    partition = usualPartition();
    writer.checkpoint(false);
    step();
    batches.subList(settled, batches.size()).forEach(this::deliver);
    step();
    if (isAcknowledged) {
      acknowledge();
    }
  }

  void acknowledge() throws IOException {
    settled = batches.size();
    spooled = settled;
    spool.clear();
    writer.settle();
  }

  void spool() throws IOException {
    writer.checkpoint(false);
    step();
    spool.addAll(batches.subList(spooled, batches.size()));
    spooled = batches.size();
  }

  void deliver(byte[] record) {
    cluster.send(source.stream(), usualPartition(), record).join();
  }

  /** Frees the lock, and leaves the files as they are now. */
  void kill() throws IOException {
    Map<Path, byte[]> own = new HashMap<>();
    for (Path file : Uploads.list(directory)) {
      if (file.getFileName().toString().startsWith(".logloom-")) {
        own.put(file, Files.readAllBytes(file));
      }
    }
    dies = () -> false;
    writer.close();
    stderr.close();
    for (Map.Entry<Path, byte[]> file : own.entrySet()) {
      Files.write(file.getKey(), file.getValue());
    }
  }

  @Override
  public Source source() {
    return source;
  }

  @Override
  public Map<String, String> choice() {
    return choice;
  }

  @Override
  public int partition() {
    return partition;
  }

  @Override
  public long end(boolean seal) {
    step();
    if (seal && encoder.events() > 0) {
      batches.add(encoder.finish());
    }
    return batches.size() + (encoder.events() > 0 ? 1 : 0);
  }

  @Override
  public long settled() {
    step();
    return settled;
  }

  @Override
  public byte[] record(long sequence) {
    step();
    return sequence < spooled ? null : batches.get((int) sequence);
  }

  @Override
  public long dropped() {
    return dropped;
  }

  @Override
  public long undeliverable() {
    return undeliverable;
  }

  private int usualPartition() {
    return PartitionKey.PROGRAM.partition(source.stream(), directory.getFileName().toString(), 4);
  }

  private void step() {
    if (dies.getAsBoolean()) {
      throw new Killed();
    }
  }
}
