package io.logloom.it.chaos;

import static io.logloom.it.harness.Product.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.embedded.EmbeddedKafka;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IORunnable;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/**
 * Logloom with servers that can be broken one at a time. ZooKeeper, Kafka and the store's HDFS run
 * in this JVM, YARN in a sandbox, and the master as on an edge node.
 */
final class ChaosCluster implements AutoCloseable {
  static final Duration SESSION = Duration.ofSeconds(8);
  static final String STORE = "/logs";
  static final int DATA_NODES = 2;

  final TestingServer zooKeeper;
  final MiniDFSCluster hdfs;
  final RunningSandbox yarn;
  final Product logloom;
  private final Path directory = Product.newDirectory("chaos-");
  private EmbeddedKafka kafka;
  private NumberedLoad load;

  ChaosCluster() throws Exception {
    Map<String, Object> loopback = Map.of("clientPortAddress", "127.0.0.1");
    zooKeeper =
        new TestingServer(
            new InstanceSpec(
                directory.resolve("zookeeper").toFile(),
                -1,
                -1,
                -1,
                false,
                -1,
                2_000,
                0,
                loopback,
                "127.0.0.1"),
            true);
    kafka = EmbeddedKafka.start(kafkaDirectory(), 0);
    // By default, copying the blocks that a silent DataNode has missed would take minutes.
    Configuration servers = new Configuration();
    servers.setInt("dfs.namenode.reconstruction.pending.timeout-sec", 5);
    servers.setInt("dfs.namenode.replication.work.multiplier.per.iteration", 100);
    servers.setInt("dfs.namenode.replication.max-streams", 100);
    servers.setInt("dfs.namenode.replication.max-streams-hard-limit", 100);
    hdfs =
        new MiniDFSCluster.Builder(servers, directory.resolve("hdfs").toFile())
            .numDataNodes(DATA_NODES)
            .build();
    yarn = RunningSandbox.start(directory.resolve("yarn"), "--yarn", "--no-master");

    new Site(yarn.directory().resolve("conf/hdfs-site.xml")).set("dfs.replication", DATA_NODES);

    int port = InstanceSpec.getRandomPort();
    Path conf = directory.resolve("conf");
    new Site(conf.resolve("logloom-site.xml"))
        .set("zookeeper.quorum", zooKeeper.getConnectString())
        .set("zookeeper.session.timeout.millis", SESSION.toMillis())
        .set("kafka.seed.brokers", kafka.bootstrapServers())
        .set("log.collection.root", "hdfs://127.0.0.1:" + hdfs.getNameNodePort() + STORE)
        .set("local.data.dir", directory.resolve("master"))
        .set("router.bind.port", port)
        // Short, so that faults strike commits, merges and seals.
        .set("log.process.pipeline.checkpoint.interval.ms", 1_000)
        .set("log.pipeline.cdap.file.max.lifetime.ms", 30_000);
    logloom =
        Product.packaged()
            .with("LOGLOOM_CONF_DIR", conf)
            .with("HADOOP_CONF_DIR", yarn.directory().resolve("conf"))
            .with("LOGLOOM_LOG_DIR", directory.resolve("logs"))
            .with("LOGLOOM_TOKEN_FILE", directory.resolve("master/admin.token"))
            .with("LOGLOOM_URL", "http://127.0.0.1:" + port);
  }

  String brokers() {
    return kafka.bootstrapServers();
  }

  JsonNode status() {
    return logloom.succeed("status", "--format", "json").jsonLines().get(0);
  }

  /** Waits for as many savers as were asked for, each with its partitions and without problems. */
  JsonNode awaitSteady() {
    return eventually()
        .until(
            this::status,
            status ->
                status.path("status").asText().equals("OK")
                    && status.path("problems").isEmpty()
                    && status.path("savers").size() == status.path("requested").asInt()
                    && status.path("savers").findValues("pid").stream()
                        .allMatch(pid -> ProcessHandle.of(pid.asLong()).isPresent()));
  }

  /** Returns once every partition has committed a record that came after this call began. */
  void awaitProgress() {
    JsonNode before =
        eventually()
            .until(this::status, status -> !status.path("partitions").isEmpty())
            .path("partitions");
    eventually()
        .until(
            () -> status().path("partitions"),
            now ->
                now.size() == before.size()
                    && IntStream.range(0, now.size())
                        .allMatch(
                            i ->
                                now.get(i).path("endOffset").asLong()
                                        - now.get(i).path("lag").asLong()
                                    > before.get(i).path("endOffset").asLong()));
  }

  /** For the caller to close. */
  NumberedLoad startLoad() {
    load = new NumberedLoad(brokers());
    return load;
  }

  NumberedLoad load() {
    return load;
  }

  Path kafkaDirectory() {
    return directory.resolve("kafka");
  }

  /** For the caller to close. */
  EmbeddedKafka addBroker(int id) throws IOException {
    return kafka.addBroker(directory.resolve("kafka" + id), id);
  }

  void restartKafka(IORunnable meanwhile) throws IOException {
    kafka.close();
    meanwhile.run();
    kafka = EmbeddedKafka.start(kafkaDirectory(), kafka.port());
  }

  long masterPid() throws IOException {
    return Long.parseLong(Files.readString(directory.resolve("logs/master.pid")).strip());
  }

  @Override
  public void close() throws IOException {
    logloom.run("master", "stop");
    yarn.close();
    hdfs.shutdown();
    kafka.close();
    zooKeeper.close();
  }
}
