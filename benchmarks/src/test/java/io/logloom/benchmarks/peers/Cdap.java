package io.logloom.benchmarks.peers;

import io.logloom.benchmarks.SuiteContext;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Sockets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.kafka.common.Uuid;

/** CDAP's saver, and a Kafka 3.9 broker for it: later ones no longer answer its client. */
final class Cdap implements AutoCloseable {
  private static final String BROKER =
      """
      process.roles=broker,controller
      node.id=1
      listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
      controller.listener.names=CONTROLLER
      controller.quorum.voters=1@%2$s
      log.dirs=%3$s
      log.cleaner.enable=false
      """;

  private final String classPath;
  private final String brokers;
  private final Command broker;

  private Cdap(String classPath, String brokerClassPath, Path directory) throws IOException {
    this.classPath = classPath;
    this.brokers = "127.0.0.1:" + Sockets.freePort();
    Path settings =
        Files.writeString(
            directory.resolve("server.properties"),
            BROKER.formatted(
                brokers, "127.0.0.1:" + Sockets.freePort(), directory.resolve("data")));
    List<String> java = List.of("-Xmx1g", "-XX:+UseSerialGC", "-cp", brokerClassPath);
    try (Command format =
        Product.packaged()
            .startThrough(
                PeerProcess.JAVA,
                java,
                "kafka.tools.StorageTool",
                "format",
                "--cluster-id=" + Uuid.randomUuid(),
                "--config=" + settings)) {
      format.await().succeeded();
    }
    this.broker = Product.packaged().startThrough(PeerProcess.JAVA, java, "kafka.Kafka", settings);
  }

  /** Starts the broker; empty where either cannot be fetched. */
  static Optional<Cdap> start(SuiteContext context) throws IOException {
    Optional<String> cdap = PeerBuild.classPath("cdap");
    Optional<String> kafka = PeerBuild.classPath("kafka");
    return cdap.isPresent() && kafka.isPresent()
        ? Optional.of(new Cdap(cdap.get(), kafka.get(), context.newDirectory("kafka")))
        : Optional.empty();
  }

  String brokers() {
    return brokers;
  }

  ReadingPeer saver(Topic topic, Path store) throws IOException {
    PeerProcess process =
        PeerProcess.java(
            classPath, "io.logloom.peers.cdap.CdapSaver", brokers, topic.name(), store);
    return new ReadingPeer(process, () -> process.hasPrinted(topic.records()), () -> events(store));
  }

  @Override
  public void close() {
    broker.close();
  }

  private static long events(Path store) throws IOException {
    long events = 0;
    try (Stream<Path> files = Files.walk(store)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (DataFileStream<Object> blocks =
            new DataFileStream<>(Files.newInputStream(file), new GenericDatumReader<>())) {
          for (; blocks.hasNext(); blocks.nextBlock()) {
            events += blocks.getBlockCount();
          }
        }
      }
    }
    return events;
  }
}
