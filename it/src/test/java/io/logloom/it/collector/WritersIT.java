package io.logloom.it.collector;

import static io.logloom.it.collector.Http.assertAnswer;
import static io.logloom.it.collector.SecuredSandbox.file;
import static io.logloom.it.harness.Product.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.logloom.it.harness.CollectorHost;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Sockets;
import io.logloom.it.programs.FileLinesLogger;
import io.logloom.it.programs.LevelLogger;
import io.logloom.it.programs.Programs;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Writing with tokens, and what one team's writers cannot do to another's. */
@Tag("slow")
class WritersIT {
  private static SecuredSandbox cluster;
  private static String shop;
  private static String clinic;

  @BeforeAll
  static void start() throws IOException {
    cluster = SecuredSandbox.start(Product.newDirectory("writers-"));
    shop = cluster.token("write:shop", "operate:shop");
    clinic = cluster.token("write:clinic", "operate:clinic");
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void aCollectorOfItsOwnChecksTokensAndConfinesWhatHasNone() throws Exception {
    int pulse = Sockets.freePort();
    int syslog = Sockets.freePort();
    String proxy = "https://127.0.0.1:" + Sockets.freePort();
    Product host =
        CollectorHost.beside(
            cluster.sandbox(),
            Map.of(
                "security.enabled",
                true,
                "collector.proxy.url",
                proxy,
                "collector.pulse.port",
                pulse,
                "collector.pulse.namespace",
                "old",
                "collector.pulse.allow",
                "127.0.0.0/31",
                "collector.syslog.port",
                syslog,
                "collector.syslog.namespace",
                "old",
                "collector.syslog.allow",
                "::1, 127.0.0.1"));
    try {
      Http http = new Http(host.succeed("collector", "start").find("http://\\S+"));
      eventually().until(() -> cluster.get("/v3/publisher").contains(proxy));
      assertThat(cluster.get("/v3/publisher")).doesNotContain(http.url());
      String brief = cluster.token("write:shop/own");
      String path = "/v1/events?namespace=shop&application=own";
      assertAnswer(http.post(path, new byte[8 << 20]), 401, "Bearer");
      assertAnswer(http.post("/v1/json/own", "[{}]"), 401, "Bearer");
      String mixed = "{\"msg\":\"mine\"}{\"namespace\":\"clinic\",\"msg\":\"forged\"}";
      assertAnswer(http.post(path, mixed, "Authorization", "Bearer " + brief), 403, "write:clinic");
      assertAnswer(
          http.post(path, "{\"msg\":\"kept\"}", "Authorization", "Bearer " + brief), 200, "1");
      assertThat(cluster.messages("shop/own")).containsExactly("kept");
      cluster.admin().succeed("token", "revoke", brief.split("_", -1)[1]);
      eventually()
          .until(() -> http.post(path, "", "Authorization", "Bearer " + brief).statusCode() == 401);

      Http old = new Http("http://127.0.0.1:" + pulse);
      assertAnswer(
          old.post("/v1/json/app", "[{\"msg\":\"pulse\",\"namespace\":\"shop\"}]"), 200, "ok");
      assertAnswer(old.post("/v1/json/app?namespace=shop", "[{}]"), 403, "namespace old");
      assertAnswer(old.post("/v1/events", "{}"), 404, "nothing");
      assertThat(sendFrom("127.0.0.2", pulse, "GET /log HTTP/1.0\r\n\r\n"))
          .contains(" 403 ", "collector.pulse.allow");
      sendFrom("127.0.0.2", syslog, "");
      try (DatagramSocket udp = new DatagramSocket(0, InetAddress.getByName("127.0.0.2"))) {
        udp.send(new DatagramPacket("stranger".getBytes(UTF_8), 8, Fixtures.LOOPBACK, syslog));
      }
      sendFrom("127.0.0.1", syslog, "<13>1 - h app - - - syslog\n");
      // Four requests with the wrong token or none, two on Pulse's port, and two by syslog.
      eventually().until(() -> cluster.get("/v3/status").contains("\"refusedRequests\":8"));
    } finally {
      host.run("collector", "stop");
    }
    assertThat(cluster.messages("old")).containsExactlyInAnyOrder("pulse", "syslog");
  }

  @Test
  void aWriterCannotUseUpAnothersNumbersOrChangeItsFiles() throws IOException {
    String numbered = "/v1/events?application=same&source=7&number=0&namespace=";
    for (String team : List.of("shop", "clinic", "clinic")) {
      String bearer = "Bearer " + (team.equals("shop") ? shop : clinic);
      assertAnswer(
          new Http(cluster.sandbox().url())
              .post(
                  numbered + team,
                  "{\"msg\":\"first\"}",
                  "Authorization",
                  bearer,
                  "Logloom-Partition",
                  "3"),
          200,
          "1");
    }
    assertThat(cluster.messages("clinic/same")).containsExactly("first");

    String note = "{\"files\":[{\"stream\":\"%s/a/b\",\"source\":7,\"partition\":3,\"open\":[]}]}";
    assertAnswer(cluster.post(shop, "/v3/files", note.formatted("clinic")), 403, "write:clinic");
    assertAnswer(cluster.post(shop, "/v3/files", note.formatted("shop")), 200, "1");
    assertThat(cluster.get("/v3/files/7?stream=shop/a/b")).isEqualTo(note.formatted("shop"));
    assertThat(cluster.get("/v3/files/7?stream=clinic/a/b")).isEqualTo("{\"files\":[]}");
  }

  @Test
  void claimingAnotherTeamsApplicationSetsNoneOfItsLevels() throws IOException {
    String id = "application_1700000000000_0042";
    String current = "/v3/levels/current?application=" + id + "&stream=";
    cluster.get(current + "shop/spark/driver");
    assertAnswer(cluster.post(shop, "/v3/levels?level=OFF&target=" + id, ""), 200, "OFF");

    assertThat(cluster.get(current + "clinic/spark/driver")).isEqualTo("{}");
    assertThat(cluster.get(current + "shop/spark/executor")).contains("OFF");
    assertAnswer(
        cluster.post(
            cluster.token("operate:shop/spark/driver"), "/v3/levels?level=WARN&target=" + id, ""),
        403,
        "operate:shop/spark");
  }

  @Test
  void levelSaysWhyAJobsJvmsAreRefusedToThoseWhoMaySeeIt() throws IOException {
    String id = "application_1700000000000_0077";
    String current = "/v3/levels/current?application=" + id + "&stream=clinic/spark/driver";

    assertThat(statusOf(current, "")).isEqualTo(401);
    cluster.admin().run("level", id, "DEBUG").failedWith(2, "they have no token", "job-token");
    assertThat(statusOf(current, shop)).isEqualTo(403);
    cluster.admin().run("level", id, "DEBUG").failedWith(2, "lacks the right write:clinic");
    cluster.as(shop).run("level", id, "DEBUG").failedWith(2, "YARN knows no such job");
    assertAnswer(cluster.post(shop, "/v3/levels?level=OFF&target=shop/*/*", ""), 400, "wildcard");
  }

  @Test
  void aTeamsNamespaceIsNeverItsNamesakes() throws IOException {
    Product admin = cluster.admin();
    admin.succeed("role", "add", "kiosk-team", "read:kiosk", "--user", "bea");
    admin.succeed("role", "remove", "kiosk-team");
    Product namesake = cluster.as(personalToken("kiosk"));

    assertThat(namesake.succeed("whoami").out()).isEqualTo("kiosk: read:@kiosk write:@kiosk\n");
    namesake.run("logs", "kiosk").failedWith(2, "lacks the right read:kiosk", "own is @kiosk");
    Product home = admin.with("HOME", Product.newDirectory("home-"));
    home.run("job-token", "--user", "kiosk").failedWith(2, "-Dlogloom.namespace=@kiosk");
    String file =
        home.succeed("job-token", "--user", "kiosk", "--namespace", "@kiosk").out().strip();
    assertThat(file).startsWith(home.environment().get("HOME"));
    Product job = cluster.sandbox().logloom().with("HADOOP_TOKEN_FILE_LOCATION", file);
    SecuredSandbox.python(job.with("LOGLOOM_NAMESPACE", "@kiosk"), "their own");
    assertThat(namesake.succeed("logs", "@kiosk").out()).contains("their own");

    admin.succeed("import", SecuredSandbox.file("a.log", "imported\n"), "--namespace", "depot");
    cluster.as(personalToken("depot")).run("logs", "depot").failedWith(2, "own is @depot");
    assertThat(admin.succeed("namespace").out()).containsPattern("depot +team +it held events");
  }

  @Test
  void aPersonsNamespaceIsSharedOrTakenOnlyOnPurpose() throws IOException {
    Product admin = cluster.admin();
    String cleo = personalToken("cleo");
    String own = "/v1/events?namespace=cleo";

    admin.succeed("role", "add", "hers", "operate:cleo", "--user", "cleo");
    admin.run("role", "add", "hers", "--user", "bea").failedWith(2, "a person's", "--share");
    admin.run("token", "create", "--service", "s", "read:cleo").failedWith(2, "--share");
    admin.succeed("role", "add", "hers", "--user", "bea", "--share");
    assertAnswer(cluster.post(cleo, own, "{\"message\":\"hers\"}"), 200, "");

    admin.succeed("namespace", "cleo", "team");
    eventually().until(() -> cluster.post(cleo, own, "{\"message\":\"x\"}").statusCode() == 403);
    admin.run("role", "add", "r", "read:application_1_2").failedWith(2, "is an id");
  }

  private static int statusOf(String path, String token) throws IOException {
    HttpURLConnection http =
        (HttpURLConnection) URI.create(cluster.sandbox().url() + path).toURL().openConnection();
    if (!token.isEmpty()) {
      http.setRequestProperty("Authorization", "Bearer " + token);
    }
    return http.getResponseCode();
  }

  private static String personalToken(String user) {
    return cluster.admin().succeed("token", "create", "--user", user).out().strip();
  }

  @Test
  void aRefusedJvmSaysSoOnceAndItsEventsWaitForOneThatMayWrite() throws IOException {
    Path spool = Product.newDirectory("spool-");
    Outcome refused = cluster.java(cluster.as(shop), spool, "clinic/jvm/a", "waited");
    assertThat(refused.err())
        .containsOnlyOnce("lacks the right write:clinic/jvm/a")
        .contains("in the spool");

    assertThat(cluster.java(cluster.as(shop), spool, "shop/jvm/a", "passed").err())
        .doesNotContain("Logloom:");
    assertThat(cluster.messages("shop/jvm")).containsExactly("passed");
    assertThat(cluster.messages("clinic/jvm")).isEmpty();

    Product withFile =
        cluster
            .sandbox()
            .logloom()
            .with("LOGLOOM_TOKEN_FILE", file("token", "\uFEFF" + clinic + "\r\n"));
    cluster.java(withFile, spool, "clinic/jvm/a", "later");
    assertThat(cluster.messages("clinic/jvm")).containsExactly("waited", "later");
  }

  @Test
  void scriptsTakeTheJobsTokenAndSayWhenTheyHaveNone() throws IOException {
    Path credentials = Product.newDirectory("job-").resolve("token");
    cluster.admin().succeed("job-token", "--user", "ada", "--out", credentials);
    String token =
        new String(
            Credentials.readTokenStorageFile(credentials.toFile(), new Configuration())
                .getSecretKey(new Text("logloom.token")),
            UTF_8);
    assertThat(cluster.as(token).succeed("whoami").out()).isEqualTo("ada: write:ada\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(credentials)))
        .isEqualTo("rw-------");

    Product nobody = cluster.sandbox().logloom().with("LOGLOOM_NAMESPACE", "ada");
    assertThat(SecuredSandbox.python(nobody, "lost").err())
        .containsOnlyOnce("set LOGLOOM_TOKEN")
        .contains("1 events unconfirmed");
    assertThat(SecuredSandbox.bash(nobody, "lost").err())
        .contains("logloom: cannot send", "401", "\nERROR lost");
    Product job = nobody.with("HADOOP_TOKEN_FILE_LOCATION", "/no/such/file," + credentials);
    SecuredSandbox.python(job, "from Python");
    assertThat(SecuredSandbox.bash(job, "from Bash").err()).doesNotContain(token);
    assertThat(cluster.messages("ada")).containsExactly("from Python", "from Bash");
  }

  @Test
  void pastItsQuotaANamespaceDropsLowLevelsAndItsOwnerSeesHowMany() throws IOException {
    String owner = cluster.token("read:flood", "write:flood", "operate:flood");
    String events = "/v1/events?namespace=flood&application=job";
    cluster.post(owner, events, "{\"msg\":\"chatter\"}".repeat(1000));
    cluster.post(cluster.adminToken(), "/v3/flush", "");
    assertAnswer(cluster.post(owner, "/v3/quotas?namespace=flood&size=1TiB", ""), 403, "admin");

    assertThat(cluster.admin().succeed("quota", "flood", "200B").out()).contains("WARN and above");

    eventually().until(() -> cluster.post(owner, events, "{}").body().contains("\"dropped\":1"));
    assertThat(cluster.get("/v3/levels/current?quota=true&stream=flood/a/b")).contains("WARN");
    assertThat(cluster.get("/v3/levels/current?stream=flood/a/b")).isEqualTo("{}");
    String line = "2027-01-01 10:00:00,000 %s [main] shop.Job: %<s line\n";
    Path log =
        SecuredSandbox.file("job.log", line.formatted("INFO").repeat(7) + line.formatted("ERROR"));
    cluster.as(owner).run("import", "--namespace=flood", "--app=file", log).incomplete("quota: 7");
    assertThat(cluster.messages("flood/file"))
        .containsExactly("ERROR line", "Logloom dropped 7 events: 7 INFO over the daily quota");
    // The collector reports its one drop within seconds.
    assertThat(cluster.as(owner).succeed("quota").out()).containsPattern("flood .* [78]\n");
    assertThat(cluster.get("/v3/usage")).contains("flood is over its daily quota");
    assertThat(cluster.as(shop).succeed("quota").out()).isEmpty();

    cluster.admin().succeed("quota", "flood", "off");
    assertThat(cluster.get("/v3/quotas/current")).isEqualTo("{}");
  }

  @Test
  void noSenderShowsItsTokenInClearToAnotherHost() throws IOException {
    List<String> tokens = new CopyOnWriteArrayList<>();
    HttpServer other = HttpServer.create(new InetSocketAddress(Fixtures.LOOPBACK, 0), 0);
    other.createContext(
        "/",
        exchange -> {
          tokens.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(401, -1);
          exchange.close();
        });
    other.start();
    // Senders do not take this name for loopback.
    String url = "http://127.1:" + other.getAddress().getPort();
    Product shell = cluster.as(shop).with("LOGLOOM_NAMESPACE", "shop");
    Product misled =
        shell.with("LOGLOOM_URL", url).with("JAVA_TOOL_OPTIONS", "-Dlogloom.collector.urls=" + url);
    Path spool = Product.newDirectory("spool-");
    String remedy = "in clear to another host; use an https:// URL";
    try {
      assertThat(cluster.java(misled, spool, "shop/clear/a", "kept").err())
          .containsOnlyOnce(remedy)
          .contains("in the spool");
      assertThat(SecuredSandbox.python(misled, "counted").err())
          .containsOnlyOnce(remedy)
          .contains("1 events unconfirmed");
      SecuredSandbox.bash(shell.with("LOGLOOM_URL", url + "," + cluster.sandbox().url()), "moved");
    } finally {
      other.stop(0);
    }

    assertThat(tokens).isEmpty();
    assertThat(cluster.messages("shop/bash")).containsExactly("moved");
  }

  @Test
  void filesAreSentOnlyWhereTheTokenMayWriteAndARefusedOneHoldsUpNoOther() throws IOException {
    Path log = file("a.log", "imported\n");
    cluster
        .as(shop)
        .run("import", log, "--namespace", "clinic")
        .failedWith(2, "lacks the right write:clinic/a/a");
    cluster.as(shop).succeed("import", log, "--namespace", "shop");
    cluster.as(shop).succeed("import", log, "--namespace", "shop");
    assertThat(cluster.messages("shop/a")).containsExactly("imported");

    Path allowed = Files.writeString(log.resolveSibling("b.log"), "followed\n");
    Product host =
        cluster
            .sandbox()
            .logloom()
            .with(
                "LOGLOOM_TOKEN_FILE",
                file("token", cluster.token("write:system", "write:default/b")));
    try (Command agent =
        host.start("agent", log, allowed, "--state", Product.newDirectory("state-"))) {
      eventually().until(() -> cluster.messages("default/b").contains("followed"));
      agent.process().destroy();
      assertThat(agent.await().err()).containsOnlyOnce("lacks the right write:default/a/a");
    }
    assertThat(cluster.messages("default/a")).isEmpty();
  }

  @Test
  void aProgramHasATokenForItsOwnStreamUntilItEnds() throws IOException {
    List<Object> program =
        List.of("--jar", Programs.jar(Map.of()), "--main", LevelLogger.class.getName());
    cluster
        .admin()
        .succeed("run", "--namespace", "shop", "--app", "run", "--program", "a", program);
    eventually().until(() -> !cluster.messages("shop/run/a").isEmpty());
    assertThat(cluster.get("/v3/tokens")).contains("[\"write:shop/run/a\"]");
    cluster.admin().succeed("programs", "stop", "shop/run/a");
    eventually().until(() -> !cluster.get("/v3/tokens").contains("shop/run/a"));

    List<Object> teller =
        List.of("--jar", Programs.jar(Map.of()), "--main", FileLinesLogger.class.getName());
    cluster
        .admin()
        .succeed(
            "run",
            "--namespace",
            "shop",
            "--app",
            "run",
            "--program",
            "b",
            teller,
            "--wait",
            "--",
            file("line", "told"));
    assertThat(String.join("\n", cluster.messages("shop/run/b")))
        .contains("told")
        .doesNotContain("A token");
  }

  /** Returns the answer, once the other side has closed. */
  private static String sendFrom(String loopback, int port, String text) throws IOException {
    try (Socket socket = new Socket(Fixtures.LOOPBACK, port, InetAddress.getByName(loopback), 0)) {
      socket.getOutputStream().write(text.getBytes(UTF_8));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
