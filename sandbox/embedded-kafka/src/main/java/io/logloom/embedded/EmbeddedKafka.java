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
import org.apache.kafka.metadata.properties.PropertiesUtils;
import org.apache.kafka.metadata.storage.Formatter;

/** One broker, listening on loopback only. The first of a cluster is its controller too. */
public final class EmbeddedKafka implements AutoCloseable {
  /** The name of the listener for clients. */
  public static final String LISTENER = "CLIENT";

  /** The broker id of the one that {@link #start} gives. */
  public static final int FIRST_ID = 1;

  private static final String HOST = "127.0.0.1";
  private static final String CONTROLLER = "CONTROLLER";

  private final KafkaRaftServer server;
  private final int port;
  private final int controllerPort;
  private final String data;

  private EmbeddedKafka(
      Properties settings, String clusterIfNew, Time time, int port, int controllerPort)
      throws IOException {
    this.port = port;
    this.controllerPort = controllerPort;
    data = settings.getProperty("log.dirs");
    if (!Files.exists(Files.createDirectories(Path.of(data)).resolve("meta.properties"))) {
      format(data, Integer.parseInt(settings.getProperty("node.id")), clusterIfNew);
    }
    server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), time);
    try {
      server.startup();
    } catch (RuntimeException e) {
      server.shutdown();
      throw new IOException("Kafka did not start in " + data + ": " + e.getMessage(), e);
    }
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
    return start(directory, port, overrides, Time.SYSTEM);
  }

  /** The same, for a broker that goes by another clock. */
  public static EmbeddedKafka start(
      Path directory, int port, Map<String, String> overrides, Time time) throws IOException {
    int clientPort;
    int controllerPort;
    try (ServerSocket client = reserve(port);
        ServerSocket controller = reserve(0)) {
      clientPort = client.getLocalPort();
      controllerPort = controller.getLocalPort();
    }
    Properties settings = settings(directory, clientPort, controllerPort);
    settings.putAll(overrides);
    String cluster = Uuid.randomUuid().toString();
    return new EmbeddedKafka(settings, cluster, time, clientPort, controllerPort);
  }

  /** Starts a further broker of this one's cluster. Close it before this one. */
  public EmbeddedKafka addBroker(Path directory, int id) throws IOException {
    int clientPort;
    try (ServerSocket client = reserve(0)) {
      clientPort = client.getLocalPort();
    }
    Properties settings = settings(directory, clientPort, controllerPort);
    settings.put("process.roles", "broker");
    settings.put("node.id", String.valueOf(id));
    settings.put("listeners", "%s://%s:%d".formatted(LISTENER, HOST, clientPort));
    String cluster =
        PropertiesUtils.readPropertiesFile(data + "/meta.properties").getProperty("cluster.id");
    return new EmbeddedKafka(settings, cluster, Time.SYSTEM, clientPort, controllerPort);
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

  private static void format(String data, int id, String cluster) throws IOException {
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
          .setNodeId(id)
          .setClusterId(cluster)
          .addDirectory(data)
          .setMetadataLogDirectory(data)
          .setControllerListenerName(CONTROLLER)
          .run();
    } catch (Exception e) {
      throw new IOException("Cannot prepare " + data + " for Kafka: " + e.getMessage(), e);
    }
  }

  private static Properties settings(Path directory, int clientPort, int controllerPort) {
    String controller = HOST + ":" + controllerPort;
    Properties settings = new Properties();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", String.valueOf(FIRST_ID));
    settings.put("log.dirs", directory.toAbsolutePath().toString());
    settings.put("controller.quorum.voters", FIRST_ID + "@" + controller);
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
