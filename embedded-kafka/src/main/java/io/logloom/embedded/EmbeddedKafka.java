package io.logloom.embedded;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** One broker with its own controller, listening on loopback only. */
public final class EmbeddedKafka implements AutoCloseable {
  /** The name of the listener for clients. */
  public static final String LISTENER = "CLIENT";

  private static final String HOST = "127.0.0.1";
  private static final String CONTROLLER = "CONTROLLER";
  private static final int NODE_ID = 1;

  private final KafkaRaftServer server;
  private final int port;

  private EmbeddedKafka(KafkaRaftServer server, int port) {
    this.server = server;
    this.port = port;
  }

  /**
   * Returns once the broker serves requests.
   *
   * @param directory where the data lives; a later broker on the same directory finds it again
   * @param port the port for clients, or 0 for any free one
   */
  public static EmbeddedKafka start(Path directory, int port) throws IOException {
    return start(directory, port, Map.of());
  }

  /** The same, with some of the broker's settings replaced. */
  public static EmbeddedKafka start(Path directory, int port, Map<String, String> overrides)
      throws IOException {
    int clientPort;
    int controllerPort;
    try (ServerSocket client = reserve(port);
        ServerSocket controller = reserve(0)) {
      clientPort = client.getLocalPort();
      controllerPort = controller.getLocalPort();
    }
    String data = Files.createDirectories(directory).toAbsolutePath().toString();
    if (!Files.exists(directory.resolve("meta.properties"))) {
      format(data);
    }
    Properties settings = settings(data, clientPort, controllerPort);
    settings.putAll(overrides);
    KafkaConfig config = KafkaConfig.fromProps(settings, false);
    KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
    try {
      server.startup();
    } catch (RuntimeException e) {
      server.shutdown();
      throw new IOException("Kafka did not start in " + data + ": " + e.getMessage(), e);
    }
    return new EmbeddedKafka(server, clientPort);
  }

  public String bootstrapServers() {
    return HOST + ":" + port;
  }

  public int port() {
    return port;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  private static ServerSocket reserve(int port) throws IOException {
    try {
      return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new IOException(
          "Kafka cannot listen on %s:%d: %s".formatted(HOST, port, e.getMessage()), e);
    }
  }

  private static void format(String data) throws IOException {
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
          .setNodeId(NODE_ID)
          .setClusterId(Uuid.randomUuid().toString())
          .addDirectory(data)
          .setMetadataLogDirectory(data)
          .setControllerListenerName(CONTROLLER)
          .run();
    } catch (Exception e) {
      throw new IOException("Cannot prepare " + data + " for Kafka: " + e.getMessage(), e);
    }
  }

  private static Properties settings(String data, int clientPort, int controllerPort) {
    String controller = HOST + ":" + controllerPort;
    Properties settings = new Properties();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", String.valueOf(NODE_ID));
    settings.put("log.dirs", data);
    settings.put("controller.quorum.voters", NODE_ID + "@" + controller);
    settings.put("controller.listener.names", CONTROLLER);
    settings.put(
        "listeners",
        "%s://%s:%d,%s://%s".formatted(LISTENER, HOST, clientPort, CONTROLLER, controller));
    settings.put(
        "listener.security.protocol.map", LISTENER + ":PLAINTEXT," + CONTROLLER + ":PLAINTEXT");
    settings.put("inter.broker.listener.name", LISTENER);
    settings.put("offsets.topic.replication.factor", "1");
    settings.put("group.initial.rebalance.delay.ms", "0");
    // After a kill, the next broker may register only when the old one's session has run out.
    settings.put("broker.heartbeat.interval.ms", "500");
    settings.put("broker.session.timeout.ms", "6000");
    // The default takes 128 MB of heap, for compaction that nothing here needs.
    settings.put("log.cleaner.dedupe.buffer.size", String.valueOf(2 << 20));
    settings.put("num.network.threads", "2");
    settings.put("num.io.threads", "2");
    return settings;
  }
}
