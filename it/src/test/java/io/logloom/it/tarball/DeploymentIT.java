package io.logloom.it.tarball;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Sockets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The tarball on an edge node, set up as docs/deployment.md says, with servers of several ages. */
@Tag("slow")
final class DeploymentIT {
  private static final String USER = "logloom";
  private static final int NODES = 2;

  /** With their application master they fill both nodes, so that each has one at least. */
  private static final int SAVERS = 3;

  private static final int EVENTS = 1_000;
  private static final org.apache.hadoop.fs.Path NAMESPACE =
      new org.apache.hadoop.fs.Path("/logloom");

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path directory;

  private Path conf;
  private Unpacked edge;

  @BeforeEach
  void install() throws IOException {
    conf = Files.createDirectory(directory.resolve("conf"));
    edge =
        Unpacked.into(directory)
            .with("HADOOP_USER_NAME", USER)
            .with("HADOOP_CONF_DIR", conf)
            .with("LOGLOOM_CONF_DIR", conf);
  }

  @Test
  void currentServersKeepAndFindEvents() throws Exception {
    keepAndFindEvents(Release.current(), VersionInfo.getVersion());
  }

  @Test
  void theOldestSupportedServersKeepAndFindEvents() throws Exception {
    keepAndFindEvents(Release.old("3.6.4", "3.0.2", "3.3.6"), "3.3.6");
  }

  @Test
  void doctorNamesServersThatAreTooOld() throws Exception {
    try (Servers servers = new Servers(Release.old("3.5.10", "2.8.2", "3.2.4"), conf)) {
      servers.start(0);
      prepare(servers);
      try (Command master = edge.start("master", "run")) {
        eventually()
            .until(() -> master.outSoFar().contains("serving") || !master.process().isAlive());
        assertThat(master.process().isAlive()).as(() -> master.await().toString()).isTrue();

        Outcome doctor = asAdmin(master.outSoFar()).run("doctor");

        assertThat(doctor.status()).isEqualTo(1);
        assertThat(doctor.out())
            .contains(
                "ZooKeeper 3.5.10 is older than 3.6",
                "Kafka is older than 3.0",
                "Hadoop 3.2.4 is older than 3.3");
      }
    }
  }

  private void keepAndFindEvents(Release release, String hadoopVersion) throws Exception {
    try (Servers servers = new Servers(release, conf)) {
      servers.start(NODES);
      prepare(servers);
      try {
        Unpacked admin = asAdmin(edge.succeed("master", "start").out());
        assertThat(admin.with("LOGLOOM_TOKEN_FILE", "").run("search", "order").err())
            .contains("logloom login");
        List<String> messages = IntStream.range(0, EVENTS).mapToObj(n -> "order " + n).toList();
        Path file = Files.write(directory.resolve("orders.log"), messages);
        admin.succeed("import", file, "--app", "shop", "--program", "orders");
        // Each look costs a JVM, which the launch would have to compete with.
        eventually()
            .atMost(Product.PATIENCE.multipliedBy(2))
            .pollInterval(Duration.ofSeconds(3))
            .untilAsserted(
                () -> {
                  JsonNode status = admin.succeed("status", "--format", "json").jsonLines().get(0);
                  assertThat(status.path("status").asText()).as("%s", status).isEqualTo("OK");
                  assertThat(status.path("savers")).hasSize(SAVERS);
                });

        admin.succeed("flush");

        assertOnNodesAndInHdfs(servers);
        assertThat(admin.succeed("logs", "default/shop", "--format", "json").jsonLines())
            .extracting(event -> event.path("message").asText())
            .isEqualTo(messages);
        assertThat(admin.succeed("search", "application:shop \"order 742\"").out().lines())
            .singleElement()
            .asString()
            .endsWith("order 742");
        admin.succeed("verify");
        assertThat(admin.succeed("doctor").out())
            .contains("Kafka 3.0 or later, Hadoop " + hadoopVersion);
        Sockets.assertOnlyOnLoopback(servers.processes());
      } finally {
        edge.run("master", "stop");
      }
    }
  }

  private void prepare(Servers servers) throws Exception {
    Servers.writeSite(
        conf.resolve("logloom-site.xml"),
        Map.of(
            "zookeeper.quorum", servers.zooKeeper(),
            "kafka.seed.brokers", servers.kafka(),
            "router.bind.port", "0",
            "log.saver.num.instances", Integer.toString(SAVERS)));
    try (FileSystem hdfs = open(servers)) {
      hdfs.mkdirs(NAMESPACE);
      hdfs.setOwner(NAMESPACE, USER, USER);
    }
  }

  private static FileSystem open(Servers servers) throws Exception {
    return FileSystem.newInstance(servers.hdfs(), new Configuration(), Servers.SUPERUSER);
  }

  /** The command line, with the address and the token that a starting master has named. */
  private Unpacked asAdmin(String printed) {
    Outcome told = new Outcome(List.of(), 0, printed, "");
    return edge.with("LOGLOOM_URL", told.find("http://[\\d.:]+"))
        .with("LOGLOOM_TOKEN_FILE", told.find("(?<=The admin token is in ).+"));
  }

  private static void assertOnNodesAndInHdfs(Servers servers) throws Exception {
    for (int node = 0; node < NODES; node++) {
      assertThat(servers.containerLogs(node)).isDirectoryRecursivelyContaining("glob:**/saver.log");
    }
    try (FileSystem hdfs = open(servers)) {
      assertThat(hdfs.globStatus(NAMESPACE.suffix("/logs/day=*/namespace=default/*.parquet")))
          .isNotEmpty()
          .allMatch(each -> each.getOwner().equals(USER));
      assertThat(hdfs.globStatus(NAMESPACE.suffix("/twill/logloom.log.saver/*/*.jar")))
          .isNotEmpty();
    }
  }
}
