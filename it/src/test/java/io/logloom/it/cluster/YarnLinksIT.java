package io.logloom.it.cluster;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Closer;
import io.logloom.it.api.Rest;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Sockets;
import io.logloom.it.jobs.JobClients;
import io.logloom.it.ui.Browser;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Follows real servers' links to logs in a browser, with the settings that the manual gives. */
@Tag("long")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class YarnLinksIT {
  private final Closer started = Closer.create();
  private Cluster cluster;
  private Browser browser;
  private JobClients clients;
  private String manual;
  private String token;
  private Path sparkEvents;
  private String mapReduce;
  private String spark;

  @BeforeAll
  void runJobs(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) throws Exception {
    browser = new Browser();
    started.register(browser::close);
    cluster = new Cluster(directory.resolve("conf"));
    started.register(cluster::close);
    Deployment logloom = new Deployment(cluster, directory);
    started.register(logloom::close);
    manual =
        Files.readString(Product.SOURCE.resolve("docs/operate/deployment.md"))
            .replace(
                "https://MASTER:11015",
                "http://127.0.0.1:" + cluster.logloom.get("router.bind.port"));
    cluster.hadoop.yarn.set(
        "yarn.log.server.url", find(manual, "yarn.log.server.url</name>\\s*<value>([^<]*)"));
    cluster.start();
    cluster.hadoop.dfs("-mkdir", "/tmp/logs");
    cluster.hadoop.dfs("-chmod", "1777", "/tmp/logs");
    cluster.hadoop.dfs("-setfacl", "-m", "default:user:logloom:r-x", "/tmp/logs");
    cluster.yarn.startNodes();
    logloom.startMaster();
    token = logloom.succeed("token", "create", "--user", Cluster.USER).out().strip();

    clients = cluster.clients(cluster.user());
    Path gate = Files.createFile(Product.newDirectory("gate-").resolve("open"));
    sparkEvents = Product.newDirectory("spark-events-");
    mapReduce = YarnId.parse(clients.mapReduce(gate, 0, "")).orElseThrow().application();
    String defaults = "spark.eventLog.enabled true\nspark.eventLog.dir " + sparkEvents.toUri();
    try (Command submit = clients.spark("cluster", defaults, "Waiter", gate)) {
      spark = YarnId.applicationIn(submit.await().succeeded().err());
    }
    HarvestedJobs jobs = new HarvestedJobs(cluster, logloom);
    jobs.awaitLogs(mapReduce, "done");
    jobs.awaitLogs(spark, "done");
  }

  @AfterAll
  void stop() throws IOException {
    started.close();
  }

  @Test
  void resourceManager() {
    String web = "http://" + cluster.hadoop.yarn.get("yarn.resourcemanager.webapp.address");
    browser.open(web + "/cluster/app/" + mapReduce);
    browser.click("#attempts a[href*=container_]");
    signInAndSee("Created MRAppMaster");

    // Its REST API, and the page of an older one, link to the NodeManager.
    JsonNode job = new Rest(web).get("/ws/v1/cluster/apps/" + mapReduce).json();
    followThroughNode(job.at("/app/amContainerLogs").asText(), "Created MRAppMaster");
  }

  @Test
  void sparksHistoryServer() throws IOException {
    followThroughNode(executorLink(List.of()), "The task has begun");

    String setting = find(manual, "(spark.history.custom.executor.log.url=.*)");
    String link = executorLink(List.of("-D" + setting));
    assertThat(link).startsWith(cluster.hadoop.yarn.get("yarn.log.server.url"));
    browser.open(link);
    signInAndSee("The task has begun");
  }

  @Test
  void mapReducesHistoryServer() throws Exception {
    int port = Sockets.freePort();
    Daemon server =
        cluster.hadoop.daemon(
            "history",
            port,
            "org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer",
            "-Dmapreduce.jobhistory.webapp.address=" + Machine.at(port),
            "-Dmapreduce.jobhistory.address=" + Machine.at(0),
            "-Dmapreduce.jobhistory.admin.address=" + Machine.at(0),
            find(manual, "`(-Dyarn.log-aggregation-enable=\\w+)`"));
    server.start().awaitListening();
    Rest history = new Rest("http://" + server.address() + "/jobhistory");
    String task = mapReduce.replace("application", "task") + "_m_000000";
    followThroughNode(
        find(awaitPage(history, "/task/" + task).text(), "logslink' href='([^']*)"),
        "The task is done");

    // The link that no setting changes.
    String job = history.get("/job/" + mapReduce.replace("application", "job")).text();
    assertThat(find(job, "logslink\" href=\"([^\"]*)")).startsWith("/jobhistory/logs/");
  }

  private String executorLink(List<String> settings) throws IOException {
    int port = Sockets.freePort();
    try (Command server =
        clients.sparkHistoryServer(
            settings,
            "-Dspark.history.ui.port=" + port,
            "-Dspark.history.fs.logDirectory=" + sparkEvents.toUri())) {
      Rest history = new Rest("http://127.0.0.1:" + port + "/api/v1/applications/");
      JsonNode executors = awaitPage(history, spark + "/1/allexecutors").json();
      return executors
          .valueStream()
          .filter(executor -> !executor.path("id").asText().equals("driver"))
          .map(executor -> executor.at("/executorLogs/stderr").asText())
          .findFirst()
          .orElseThrow();
    }
  }

  private static Rest.Reply awaitPage(Rest server, String path) {
    return eventually()
        .pollInterval(Duration.ofMillis(500))
        .ignoreExceptions()
        .until(() -> server.get(path), reply -> reply.status() == 200);
  }

  private void followThroughNode(String link, String line) {
    assertThat(link).contains("/node/containerlogs/");
    // A NodeManager redirects once it has forgotten the job, a moment after the upload.
    eventually().until(() -> new Rest(link).get("").status() == 307);
    browser.open(link);
    signInAndSee(line);
  }

  private void signInAndSee(String line) {
    browser.fill("[name=token]", token, Keys.ENTER);
    browser.expect(".file-lines", line);
    browser.devTools("Network.clearBrowserCookies", Map.of());
  }

  private static String find(String text, String regex) {
    Matcher match = Pattern.compile(regex).matcher(text);
    assertThat(match.find()).as("%s in %s", regex, text).isTrue();
    return match.group(1);
  }
}
