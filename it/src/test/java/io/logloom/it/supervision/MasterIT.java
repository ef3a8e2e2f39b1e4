package io.logloom.it.supervision;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.harness.OtherUser;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Yarn;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code logloom master}, as on an edge node. */
@Tag("slow")
final class MasterIT {
  private final Path logs = Product.newDirectory("master logs ");

  @Test
  void saversOutliveTheMasterWhichAdoptsRelaunchesAndStopsThem() throws Exception {
    try (RunningSandbox cluster =
            RunningSandbox.start(
                Product.newDirectory("cluster-"),
                "--yarn",
                "--no-master",
                "--set",
                "log.saver.num.instances=2",
                "--set",
                "log.saver.container.memory.mb=768");
        Yarn yarn = new Yarn(cluster)) {
      Product edge = edgeNode(cluster.directory().resolve("conf"));
      try {
        assertThat(edge.run("master", "status").status()).isEqualTo(3);
        JsonNode first = awaitSavers(edge.succeed("master", "start"));
        String application = first.path("application").asText();
        assertThat(first.path("savers")).allMatch(saver -> saver.path("partitions").size() == 5);
        assertThat(edge.succeed("master", "start").out()).contains("already running");
        String url = edge.succeed("master", "status").find("http://[\\d.:]+");
        OtherUser.assertRefusedAt(List.of(URI.create(url).getPort()));

        edge.succeed("master", "stop");
        assertThat(edge.run("master", "status").status()).isEqualTo(3);
        assertThat(yarn.state(application)).isEqualTo(YarnApplicationState.RUNNING);

        JsonNode adopted = awaitSavers(edge.succeed("master", "restart"));
        assertThat(adopted.path("savers")).isEqualTo(first.path("savers"));

        yarn.kill(application);
        Outcome serving = edge.succeed("master", "status");
        String itsContainers = application.replace("application", "container");
        eventually().until(() -> !status(serving).toString().contains(itsContainers));
        String relaunched = awaitSavers(serving).path("application").asText();
        assertThat(yarn.applications()).hasSize(2);

        assertThat(edge.succeed("master", "stop", "--all").out()).contains(relaunched);
        assertThat(yarn.state(relaunched)).isEqualTo(YarnApplicationState.FINISHED);
        assertThat(logs.resolve("master.log")).content().contains(application, relaunched);
      } finally {
        edge.run("master", "stop");
      }
    }
  }

  @Test
  void startShowsEveryMistakeInTheSettings() throws IOException {
    Path conf = Product.newDirectory("conf-");
    Files.writeString(
        conf.resolve("logloom-site.xml"),
        """
        <configuration>
          <property><name>router.bind.port</name><value>high</value></property>
          <property><name>log.saver.num.instances</name><value>0</value></property>
        </configuration>
        """);

    Outcome start = edgeNode(conf).run("master", "start");

    start.failedWith(1, "not valid");
    assertThat(start.err()).contains("router.bind.port is 'high'", "num.instances is '0'");
    assertThat(edgeNode(conf).run("master", "status").status()).isEqualTo(3);
  }

  @Test
  void startAsksForTheClustersConfiguration() {
    edgeNode(Product.newDirectory("conf-")).run("master", "start").failedWith(1, "HADOOP_CONF_DIR");
  }

  @Test
  void aPidThatIsAnotherProcessIsLeftAlone() throws IOException {
    Files.writeString(logs.resolve("master.pid"), ProcessHandle.current().pid() + "\n");

    assertThat(edgeNode(logs).succeed("master", "stop").out()).contains("not running");
  }

  private Product edgeNode(Path conf) {
    return Product.packaged()
        .with("LOGLOOM_CONF_DIR", conf)
        .with("HADOOP_CONF_DIR", conf)
        .with("LOGLOOM_LOG_DIR", logs);
  }

  private static JsonNode status(Outcome serving) {
    String url = serving.find("http://[\\d.:]+");
    return Product.packaged()
        .succeed("status", "--url", url, "--format", "json")
        .jsonLines()
        .get(0);
  }

  private static JsonNode awaitSavers(Outcome serving) {
    return eventually()
        .until(
            () -> status(serving),
            status ->
                status.path("status").asText().equals("OK")
                    && status.path("savers").size() == 2
                    && status.findValues("partitions").stream().noneMatch(JsonNode::isEmpty));
  }
}
