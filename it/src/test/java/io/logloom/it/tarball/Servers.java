package io.logloom.it.tarball;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Sockets;
import io.logloom.it.harness.TestJava;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * ZooKeeper, Kafka, HDFS and YARN as a cluster runs them: each daemon in a process of its own,
 * started by its own main class, and with its own defaults wherever one machine allows.
 */
final class Servers implements AutoCloseable {
  /** The user who runs HDFS. The containers' user is another, as on a cluster. */
  static final String SUPERUSER = "hdfs";

  private static final String HOST = "127.0.0.1";
  private static final String ANY_PORT = HOST + ":0";

  private final Release release;
  private final Path directory = Product.newDirectory("servers-");
  private final Path conf;
  private final List<Command> daemons = new ArrayList<>();
  private final int zooKeeperPort = Sockets.freePort();
  private final int kafkaPort = Sockets.freePort();
  private final int nameNodePort = Sockets.freePort();
  private final int resourceManagerPort = Sockets.freePort();

  /** Writes Hadoop's client configuration into {@code conf}; nothing is started yet. */
  Servers(Release release, Path conf) throws IOException {
    this.release = release;
    this.conf = conf;
    writeSite(conf.resolve("core-site.xml"), Map.of("fs.defaultFS", "hdfs://" + at(nameNodePort)));
    writeSite(conf.resolve("hdfs-site.xml"), hdfsSite());
    writeSite(conf.resolve("yarn-site.xml"), yarnSite());
    Files.writeString(
        directory.resolve("log4j.properties"),
        """
        log4j.rootLogger=WARN,out
        log4j.appender.out=org.apache.log4j.ConsoleAppender
        log4j.appender.out.layout=org.apache.log4j.SimpleLayout
        """);
    Files.copy(Product.SOURCE.resolve("conf/logback.xml"), directory.resolve("logback.xml"));
  }

  private Map<String, String> hdfsSite() {
    return Map.of(
        "dfs.replication", "1",
        "dfs.namenode.name.dir", directory.resolve("name").toUri().toString(),
        "dfs.namenode.http-address", ANY_PORT,
        "dfs.datanode.data.dir", directory.resolve("data").toUri().toString(),
        "dfs.datanode.address", ANY_PORT,
        "dfs.datanode.ipc.address", ANY_PORT,
        "dfs.datanode.http.address", ANY_PORT);
  }

  private Map<String, String> yarnSite() throws IOException {
    Map<String, String> site = new HashMap<>();
    site.put("yarn.application.classpath", conf + "," + release.classPath().replace(':', ','));
    site.put("yarn.resourcemanager.hostname", HOST);
    site.put("yarn.resourcemanager.address", at(resourceManagerPort));
    for (String service : List.of("scheduler", "resource-tracker", "admin", "webapp")) {
      site.put("yarn.resourcemanager." + service + ".address", at(Sockets.freePort()));
    }
    site.put("yarn.nodemanager.hostname", HOST);
    site.put("yarn.nodemanager.localizer.address", ANY_PORT);
    site.put("yarn.nodemanager.webapp.address", ANY_PORT);
    site.put("yarn.nodemanager.resource.memory-mb", "2048");
    site.put(
        "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", "100");
    return site;
  }

  static void writeSite(Path file, Map<String, String> properties) throws IOException {
    Configuration site = new Configuration(false);
    properties.forEach(site::set);
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
  }

  /** Returns once all but the nodes listen. Each node has room for two containers. */
  void start(int nodes) throws IOException {
    startZooKeeper();
    try (Command format =
        java("format", "org.apache.hadoop.hdfs.server.namenode.NameNode", "-format")) {
      daemon("rm", "org.apache.hadoop.yarn.server.resourcemanager.ResourceManager");
      format.await().succeeded();
    }
    daemon("namenode", "org.apache.hadoop.hdfs.server.namenode.NameNode");
    startKafka();
    for (int node = 0; node < nodes; node++) {
      daemon(
          "node" + node,
          "org.apache.hadoop.yarn.server.nodemanager.NodeManager",
          "-Dyarn.nodemanager.local-dirs=" + directory.resolve("local" + node),
          "-Dyarn.nodemanager.log-dirs=" + containerLogs(node));
    }
    awaitPort(nameNodePort);
    daemon("datanode", "org.apache.hadoop.hdfs.server.datanode.DataNode");
    awaitPort(kafkaPort);
    awaitPort(resourceManagerPort);
  }

  private void startZooKeeper() throws IOException {
    String settings =
        """
        dataDir=%s
        clientPortAddress=%s
        clientPort=%d
        admin.enableServer=false
        """
            .formatted(directory.resolve("zookeeper"), HOST, zooKeeperPort);
    daemon(
        "zookeeper",
        "org.apache.zookeeper.server.ZooKeeperServerMain",
        Files.writeString(directory.resolve("zoo.cfg"), settings));
  }

  private void startKafka() throws IOException {
    String own =
        release.kafkaUsesZooKeeper()
            ? """
              zookeeper.connect=%s/kafka
              listeners=PLAINTEXT://%s
              """
                .formatted(zooKeeper(), kafka())
            : """
              process.roles=broker,controller
              node.id=1
              controller.quorum.voters=1@%2$s
              controller.listener.names=CONTROLLER
              listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
              """
                .formatted(kafka(), at(Sockets.freePort()));
    Path file =
        Files.writeString(
            directory.resolve("kafka.properties"), own + "log.dirs=" + directory.resolve("kafka"));
    if (release.kafkaUsesZooKeeper()) {
      awaitPort(zooKeeperPort);
    } else {
      try (Command format =
          java(
              "format",
              "kafka.tools.StorageTool",
              "format",
              "--cluster-id=logloom-deployment-IT0",
              "-c",
              file)) {
        format.await().succeeded();
      }
    }
    daemon("kafka", "kafka.Kafka", file);
  }

  private void daemon(String name, String mainClass, Object... arguments) {
    daemons.add(java(name, mainClass, arguments));
  }

  private Command java(String name, String mainClass, Object... arguments) {
    return Product.packaged()
        .with("HADOOP_CONF_DIR", conf)
        .with("MALLOC_ARENA_MAX", 4)
        .startThrough(
            TestJava.HOME.resolve("bin/java"),
            List.of("-Xmx512m", "-XX:+UseSerialGC", "-DHADOOP_USER_NAME=" + SUPERUSER),
            // For the Guice of a Hadoop that is older than Java 17.
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            List.of("-Dlogloom.log.dir=" + directory, "-Dlogloom.log.name=" + name),
            List.of("-cp", directory + ":" + conf + ":" + release.classPath(), mainClass),
            List.of(arguments));
  }

  private void awaitPort(int port) {
    eventually()
        .failFast(this::assertAllRun)
        .ignoreExceptionsInstanceOf(IOException.class)
        .untilAsserted(() -> new Socket(HOST, port).close());
  }

  private void assertAllRun() {
    for (Command daemon : daemons) {
      assertThat(daemon.process().isAlive()).as(() -> daemon.await().toString()).isTrue();
    }
  }

  private static String at(int port) {
    return HOST + ":" + port;
  }

  String zooKeeper() {
    return at(zooKeeperPort);
  }

  String kafka() {
    return at(kafkaPort);
  }

  URI hdfs() {
    return URI.create("hdfs://" + at(nameNodePort));
  }

  Path containerLogs(int node) {
    return directory.resolve("logs" + node);
  }

  /** The daemons and the containers. */
  List<ProcessHandle> processes() {
    return daemons.stream()
        .map(Command::process)
        .flatMap(daemon -> Stream.concat(Stream.of(daemon), daemon.descendants()))
        .toList();
  }

  /** Nothing of theirs is worth the half minute that a clean stop takes. */
  @Override
  public void close() {
    processes().forEach(ProcessHandle::destroyForcibly);
    daemons.forEach(Command::close);
  }
}
