package io.logloom.it.collector;

import static io.logloom.it.collector.Http.assertAnswer;
import static io.logloom.it.collector.SecuredSandbox.file;
import static io.logloom.it.harness.Product.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import com.github.luben.zstd.ZstdInputStream;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import io.cdap.cdap.logging.serialize.LoggingEventSerializer;
import io.logloom.coordination.Coordination;
import io.logloom.core.settings.AlertSettings;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Sockets;
import io.logloom.it.harness.Webhooks;
import io.logloom.record.StreamId;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.curator.utils.ZKPaths;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Sends a secret through every input, and looks for it in all that Logloom keeps or says. */
@Tag("slow")
class PlantedSecretsIT {
  /** Each secret is this and the name of its input. */
  private static final String MARK = "quokka7";

  private static final List<String> INPUTS =
      List.of(
          "appender",
          "json",
          "field",
          "thrown",
          "otlp",
          "pulse",
          "syslog",
          "python",
          "bash",
          "agent",
          "import",
          "job",
          "avro",
          "topic");

  private final Path home = Product.newDirectory("planted-");
  private final Map<String, String> said = new TreeMap<>();

  @Test
  void secretsAreInTheVaultAndNowhereElse() throws Exception {
    int pulse = Sockets.freePort();
    int syslog = Sockets.freePort();
    try (Webhooks hooks = new Webhooks();
        SecuredSandbox cluster = start(hooks, pulse, syslog)) {
      cluster.admin().succeed("level", "master", "DEBUG", "http-access=TRACE");
      sendByClients(cluster);
      sendByNetwork(cluster, pulse, syslog);
      sendByFiles(cluster);
      sendByKafka(cluster);

      eventually()
          .until(
              () ->
                  String.join("\n", cluster.messages("default"))
                          .lines()
                          .filter(line -> line.contains("[redacted:"))
                          .count()
                      >= INPUTS.size() - 2);
      ask(cluster, "unsaved");
      eventually()
          .untilAsserted(
              () ->
                  assertThat(home.resolve("pipeline.log"))
                      .content()
                      .contains("appender", "avro", "topic", "syslog", "agent", "fs.s3a"));
      eventually().until(() -> hooks.posts("all").toString().contains("[redacted:"));
      said.put("notifications", hooks.posts("all").toString());
      keep("flush", cluster.admin().succeed("flush"));
      ask(cluster, "saved");
      try (Coordination zooKeeper = cluster.sandbox().zooKeeper()) {
        readZnodes(zooKeeper, "/");
      }
      assertThat(said.get("znode /alerts/state")).contains("[redacted:");
      keep("sandbox", cluster.sandbox().interrupt());
    }

    StringBuilder vault = new StringBuilder();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (file.startsWith(home.resolve("sandbox/logs-vault"))) {
          vault.append(decoded(file));
        } else if (!file.startsWith(home.resolve("sandbox/kafka"))) {
          said.put(file.toString(), decoded(file));
        }
      }
    }
    INPUTS.forEach(input -> assertThat(vault).as("The vault").contains(MARK + input));
    assertThat(vault).contains(Base64.getEncoder().encodeToString(undecodable()));
    assertThat(Maps.filterKeys(said, name -> name.endsWith(".parquet")).toString())
        .contains("[redacted:password:");
    assertThat(Maps.filterValues(said, text -> text.contains(MARK)).keySet())
        .as("What has a secret")
        .isEmpty();
  }

  private SecuredSandbox start(Webhooks hooks, int pulse, int syslog) throws IOException {
    Path sandbox = Files.createDirectories(home.resolve("sandbox"));
    Files.writeString(
        home.resolve("alerts.yml"),
        """
        applications:
        - name: "default/*"
          alertRules: [{query: 'level:ERROR', retryInterval: 1, alertProfiles: [all]}]
          webhookProfiles: [{name: all, url: '%s'}]
        """
            .formatted(hooks.url("all")));
    SecuredSandbox cluster =
        SecuredSandbox.start(
            sandbox,
            "--set=collector.pulse.port=" + pulse,
            "--set=collector.syslog.port=" + syslog,
            "--set=" + AlertSettings.FILE.key() + "=" + home.resolve("alerts.yml"),
            "--set=log.process.pipeline.checkpoint.interval.ms=300",
            "--set=log.process.pipeline.event.delay.ms=100");
    Files.writeString(
        sandbox.resolve("ext/logging/config/all.xml"),
        """
        <configuration>
          <appender name="file" class="ch.qos.logback.core.FileAppender">
            <file>%s</file>
            <encoder><pattern>%%logger %%thread %%X %%m %%ex%%n</pattern></encoder>
          </appender>
          <root level="INFO"><appender-ref ref="file"/></root>
        </configuration>
        """
            .formatted(home.resolve("pipeline.log")));
    keep("reload", cluster.admin().run("pipeline", "reload"));
    return cluster;
  }

  private void sendByClients(SecuredSandbox cluster) throws IOException {
    Product writer = cluster.as(cluster.token("write:default"));
    // What these print is their own program's log.
    cluster.java(writer, Product.newDirectory("spool-"), "default/jvm/jvm", line("appender"));
    SecuredSandbox.bash(writer, line("bash"));
    keep("python", SecuredSandbox.python(writer, line("python")));
  }

  private void sendByNetwork(SecuredSandbox cluster, int pulse, int syslog) throws IOException {
    String token = cluster.token("write:default");
    String events =
        """
        {"level":"ERROR","message":"%s"}
        {"message":"in a field","db":{"password":"%sfield"}}
        {"message":"in a trace","throwable":"java.sql.SQLException: jdbc:mysql://ada:%<sthrown@db/shop"}
        """
            .formatted(line("json"), MARK);
    assertAnswer(cluster.post(token, "/v1/events", events), 200, "3");
    Http http = new Http(cluster.sandbox().url());
    String[] otlp = {"Authorization", "Bearer " + token, "Content-Type", "application/json"};
    String record = "{\"resourceLogs\":[{\"scopeLogs\":[{\"logRecords\":[{\"body\":%s}]}]}]}";
    assertAnswer(
        http.post("/v1/logs", record.formatted("{\"stringValue\":\"" + line("otlp") + "\"}"), otlp),
        200,
        "{}");
    String old =
        "{\"category\":\"a\",\"timestamp\":\"%s\",\"level\":\"ERROR\",\"threadName\":\"t\",\"message\":\"%s\"}";
    assertAnswer(
        new Http("http://127.0.0.1:" + pulse)
            .post("/v2/event/old", old.formatted(Instant.now(), line("pulse"))),
        200,
        "ok");
    try (Socket socket = new Socket(Fixtures.LOOPBACK, syslog)) {
      socket
          .getOutputStream()
          .write(("<11>1 - h app - - - " + line("syslog") + "\n").getBytes(UTF_8));
    }

    for (HttpResponse<String> refusal :
        List.of(
            cluster.post(token, "/v1/events", new String(undecodable(), UTF_8)),
            cluster.post(token, "/v1/events", "{\"application\":\"a/b " + line("name") + "\"}"),
            http.post("/v1/logs", record.formatted("\"" + line("shape") + "\""), otlp))) {
      assertThat(refusal.statusCode()).isEqualTo(400);
      said.put("refusal " + said.size(), refusal.body());
    }
  }

  private void sendByFiles(SecuredSandbox cluster) throws IOException {
    Product host = cluster.as(cluster.token("write:default", "write:system"));
    String job =
        "<configuration><property><name>fs.s3a.secret.key</name><value>%sjob</value></property></configuration>";
    keep(
        "import",
        host.succeed(
            "import",
            file("a.log", line("import") + "\n"),
            file("job_1700000000000_0042_conf.xml", job.formatted(MARK))));
    try (Command agent =
        host.start(
            "agent",
            file("followed.log", line("agent") + "\n"),
            "--state",
            home.resolve("agent"))) {
      eventually().until(() -> !cluster.messages("default/followed").isEmpty());
      agent.process().destroy();
      keep("agent", agent.await());
    }
  }

  private static void sendByKafka(SecuredSandbox cluster) throws Exception {
    LoggingEvent cdap =
        new LoggingEvent(
            "none",
            new LoggerContext().getLogger("old"),
            Level.ERROR,
            "avro password={}",
            null,
            new Object[] {MARK + "avro"});
    cdap.setMDCPropertyMap(
        Map.of(".namespaceId", "default", ".applicationId", "Shop", ".workerid", "Billing"));
    byte[] json = ("{\"message\":\"" + line("topic") + "\"}").getBytes(UTF_8);
    try (Kafka kafka = Kafka.of(cluster.sandbox())) {
      for (byte[] record :
          List.of(undecodable(), new LoggingEventSerializer().toBytes(cdap), json)) {
        kafka.send(StreamId.parse("default/Shop/Billing"), record).get();
      }
    }
  }

  private void ask(SecuredSandbox cluster, String when) throws IOException {
    for (String path :
        List.of(
            "/v3/search?since=all&limit=0&q=*",
            "/v3/logs?target=system",
            "/v3/search/patterns?since=all",
            "/v3/search/top?since=all&field=db.password",
            "/v3/search/leaks?since=all",
            "/v3/namespaces/default/apps/Shop/workers/Billing/logs/prev",
            "/v3/why/application_1700000000000_0042",
            "/v3/alerts/notifications",
            "/v3/pipelines",
            "/v3/agents",
            "/v3/status",
            "/metrics")) {
      said.put(when + " " + path, cluster.get(path));
    }
    keep(when + " doctor", cluster.admin().run("doctor"));
  }

  private void keep(String name, Outcome outcome) {
    said.put(name, outcome.out() + outcome.err());
  }

  private void readZnodes(Coordination zooKeeper, String path) throws Exception {
    said.put("znode " + path, decoded(zooKeeper.client().getData().forPath(path)));
    for (String child : zooKeeper.children(path)) {
      readZnodes(zooKeeper, ZKPaths.makePath(path, child));
    }
  }

  /** The bytes as they are, and whatever they hold in Parquet or zstd. */
  private static String decoded(Path file) throws IOException, SQLException {
    StringBuilder text = new StringBuilder(decoded(Files.readAllBytes(file)));
    if (text.length() > 4 && text.substring(0, 4).equals("PAR1")) {
      try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
          PreparedStatement query =
              duckDb.prepareStatement(
                  "SELECT t::VARCHAR FROM read_parquet(?, hive_partitioning = false) t")) {
        query.setString(1, file.toString());
        for (ResultSet rows = query.executeQuery(); rows.next(); ) {
          text.append(rows.getString(1));
        }
      }
    }
    return text.toString();
  }

  private static String decoded(byte[] bytes) throws IOException {
    String raw = new String(bytes, ISO_8859_1);
    if (!raw.startsWith("\u0028\u00b5\u002f\u00fd")) {
      // ZooKeeper's log is mostly padding.
      return CharMatcher.is('\0').trimTrailingFrom(raw);
    }
    try (InputStream plain = new ZstdInputStream(new ByteArrayInputStream(bytes))) {
      return new String(plain.readAllBytes(), UTF_8);
    }
  }

  private static byte[] undecodable() {
    return ("{\"password\": " + MARK + "bare}").getBytes(UTF_8);
  }

  private static String line(String input) {
    return input + " password=" + MARK + input;
  }
}
