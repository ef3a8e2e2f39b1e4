package io.logloom.it.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.coordination.Coordination;
import io.logloom.core.Json;
import io.logloom.core.settings.AlertSettings;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.programs.Programs;
import io.logloom.it.programs.Quitter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Walks every route, as callers with few rights and no business with the team {@code clinic}. A
 * route without a rule keeps the master from starting, so it fails all of this.
 */
@Tag("slow")
final class AccessIT {
  /** It is in all that is the clinic's, and in none of the requests. */
  private static final String MARK = "zymurgy";

  private static final String YARN_ID = "application_1700000000000_0042";
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  /** What needs no credential. */
  private static final String PUBLIC =
      "GET /(ping|status|log|v3/publisher|ui/.*|yarn/logs/.*|)"
          + "|GET /(jobs|job|container|diff|applications|dashboard|why|alerts|cluster|levels|storage)"
          + "|GET /v3/session|POST /v3/session(/end)?";

  /** What needs a credential but no right, since it says nothing of anybody's logs. */
  private static final String ANY_CALLER =
      "GET /v3|GET /v3/(openapi.json|whoami|tokens|schema|search/explain|search/fields|system/services(/\\{service})?/status)|POST /v3/tokens/\\{id}/revoke";

  private static final String READS = "GET .*|POST /v3/(metrics|vault)/.*";

  private static RunningSandbox sandbox;
  private static Path tokenFile;
  private static String adminToken;
  private static Product admin;
  private static String run;
  private static String event;
  private static String silence;

  @BeforeAll
  static void start() throws Exception {
    Path directory = Product.newDirectory("access-");
    Files.writeString(
        directory.resolve("rules.yml"),
        """
        applications:
        - name: clinic/%s
          alertRules: [{query: 'level:ERROR', retryInterval: 1, alertProfiles: [hook]}]
          slackProfiles: [{name: hook, url: 'http://127.0.0.1:9/'}]
        - name: till
          alertRules: [{name: a, query: x, alertProfiles: [hook]}, {name: b, query: x, alertProfiles: [hook]}]
          slackProfiles: [{name: hook, url: 'http://127.0.0.1:9/'}]
        - name: till/b
          alertRules: [{name: c, query: x, alertProfiles: [hook]}]
          slackProfiles: [{name: hook, url: 'http://127.0.0.1:9/'}]
        """
            .formatted(MARK));
    sandbox =
        RunningSandbox.start(
            directory.resolve("sandbox"),
            "--set",
            "security.enabled=true",
            "--set",
            KafkaSettings.PARTITIONS.key() + "=1",
            "--set",
            AlertSettings.FILE.key() + "=" + directory.resolve("rules.yml"));
    tokenFile = sandbox.directory().resolve("master/admin.token");
    adminToken = Files.readString(tokenFile).strip();
    admin = as(adminToken);
    fillTheClinic(directory);
  }

  private static void fillTheClinic(Path directory) throws Exception {
    String line =
        "2026-03-01 10:00:00,000 ERROR [main] desk.Pay: %s password=%<s " + YARN_ID + "\n";
    Path container =
        Files.createDirectories(
            directory.resolve(YARN_ID + "/container_1700000000000_0042_01_000001"));
    admin.succeed(
        "import",
        Files.writeString(container.resolve("syslog"), line.formatted(MARK)),
        "--namespace",
        "clinic",
        "--app",
        "desk",
        "--program",
        "pay");
    admin.succeed(
        "import",
        Files.writeString(directory.resolve("a.log"), line.formatted("own")),
        "--namespace",
        "shop",
        "--app",
        "web",
        "--program",
        "till");
    run =
        admin
            .run(
                "run",
                "--namespace",
                "clinic",
                "--app",
                MARK,
                "--program",
                "p",
                "--jar",
                Programs.jar(Map.of()),
                "--main",
                Quitter.class.getName(),
                "--wait",
                "--",
                3)
            .find("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    admin.succeed("retention", "clinic/" + MARK, 9);
    send(
        "POST /v3/preferences",
        "scope=clinic/" + MARK + "&set=system.log.level=WARN",
        "",
        adminToken);
    silence =
        Json.MAPPER
            .readTree(
                send(
                        "POST /v3/alerts/silences",
                        "",
                        "{\"target\":\"clinic/" + MARK + "\",\"duration\":\"1h\"}",
                        adminToken)
                    .body())
            .path("id")
            .asText();
    admin.succeed("role", "add", MARK, "read:clinic", "--user", "nurse");
    send("POST /v3/jobs/" + YARN_ID + "/placement", "", "{\"owner\":\"" + MARK + "\"}", adminToken);
    admin.succeed("flush");
    event =
        admin
            .succeed("logs", "clinic/desk", "--format", "json")
            .jsonLines()
            .get(0)
            .path("id")
            .asText();
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  private static List<String> routes() throws Exception {
    List<String> routes =
        Json.MAPPER
            .readTree(ask("GET /v3", false, adminToken).body())
            .path("routes")
            .valueStream()
            .map(JsonNode::asText)
            .toList();
    assertThat(routes).contains("GET /v3/logs", "POST /v1/events");
    return routes;
  }

  @Test
  void withoutAValidTokenEveryRouteIsRefused() throws Exception {
    String forged =
        adminToken.substring(0, adminToken.length() - 1) + (adminToken.endsWith("0") ? "1" : "0");
    for (String route : routes()) {
      for (String token : List.of("", "nonsense", forged)) {
        assertThat(ask(route, true, token).statusCode() == 401)
            .as("%s with '%s'", route, token)
            .isEqualTo(!route.matches(PUBLIC));
      }
    }
  }

  @Test
  void withoutTheRightEveryRouteIsRefused() throws Exception {
    admin.succeed("role", "add", "passing", "read:clinic", "--user", "visitor");
    String rightless = token("--user", "visitor", "read:clinic");
    admin.succeed("role", "remove", "passing");
    for (String route : routes()) {
      assertThat(ask(route, true, rightless).statusCode() == 403)
          .as(route)
          .isEqualTo(!route.matches(PUBLIC + "|" + ANY_CALLER));
    }
  }

  @Test
  void anotherTeamLearnsAndChangesNothing() throws Exception {
    String shop =
        token(
            "--service",
            "shop",
            "read:shop",
            "write:shop",
            "operate:shop",
            "audit:shop",
            "run:shop");
    List<String> marked = new ArrayList<>();
    for (String route : routes()) {
      for (boolean aimed : List.of(true, false)) {
        HttpResponse<String> answer = ask(route, aimed, shop);
        assertThat(answer.body()).as(route).doesNotContain(MARK);
        if (!aimed && route.matches(READS)) {
          assertThat(answer.body()).as(route).doesNotContain("clinic");
        }
        assertThat(answer.statusCode()).as("%s: %s", route, answer.body()).isLessThan(500);
        if (route.matches(READS) && ask(route, aimed, adminToken).body().contains(MARK)) {
          marked.add(route);
        }
      }
    }

    assertThat(marked)
        .as("where an admin does find the mark")
        .contains(
            "GET /v3/logs",
            "GET /v3/search",
            "GET /v3/search/context",
            "GET /v3/search/top",
            "GET /v3/search/patterns",
            "GET /v3/why/{id}",
            "GET /v3/jobs",
            "GET /v3/jobs/{job}",
            "GET /v3/runs",
            "GET /v3/runs/{run}",
            "GET /v3/usage",
            "GET /v3/retention",
            "GET /v3/preferences",
            "GET /v3/alerts",
            "GET /v3/alerts/test",
            "GET /v3/alerts/silences",
            "POST /v3/metrics/query",
            "POST /v3/vault/search",
            "GET /v3/roles",
            "GET /v3/namespaces/{namespace}/apps/{app}/{type}/{program}/logs/prev");
    assertThat(admin.succeed("logs", "clinic/desk", "--format", "json").jsonLines()).hasSize(1);
    assertThat(send("GET /v3/alerts/silences", "", "", adminToken).body()).contains(silence);
    assertThat(as(shop).succeed("search", "--count").out()).isEqualTo("1\n");
    assertThat(as(shop).run("check", "--errors", "1,2", "--in", "clinic").out())
        .contains("UNKNOWN", "lacks the right read:clinic");
    assertThat(as(shop).succeed("vault", "search", "*").out()).contains("password=own");
    assertThat(admin.succeed("vault", "reads").out()).containsPattern("Z +shop +search");
  }

  @Test
  void aGrantOnOneApplicationShowsNothingOfTheOthersInItsFile() throws Exception {
    String line =
        """
        {"namespace": "mall", "application": "%s", "host": "%<s", "logger": "%<s", "%<s": "x", "message": "sale at %<s"}
        """;
    for (String application : List.of("kiosk", "arcade")) {
      send("POST /v1/events", "", line.formatted(application).repeat(100), adminToken);
    }
    admin.succeed("flush");
    try (Stream<Path> files = Files.walk(sandbox.directory().resolve("logs"))) {
      assertThat(files.filter(file -> file.toString().matches(".*=mall/.*parquet"))).hasSize(1);
    }
    String kiosk = token("--service", "kiosk", "read:mall/kiosk");

    for (String route : routes()) {
      if (route.matches(READS)) {
        assertThat(ask(route, false, kiosk).body()).as(route).doesNotContain("arcade");
      }
    }
    assertThat(ask("GET /v3/search/top", false, kiosk).body()).contains("kiosk");
    assertThat(ask("GET /v3/search/patterns", false, adminToken).body()).contains("arcade");
    assertThat(as(kiosk).succeed("search", "sale", "--count").out()).isEqualTo("100\n");
    assertThat(as(kiosk).succeed("search", "arc*", "--count").out()).isEqualTo("0\n");
  }

  @Test
  void theNearestNameIsOneThatTheCallerMayRead() {
    as(token("--service", "desk", "read:clinic"))
        .run("logs", "clinic/dsek")
        .failedWith(2, "clinic/desk");
    assertThat(
            as(token("--service", "ward", "read:clinic/dsek")).succeed("logs", "clinic/dsek").err())
        .contains("No logs of 'clinic/dsek' are known")
        .doesNotContain("desk");
  }

  @Test
  void aRuleWithABareNameBelongsToTheDefaultNamespace() {
    Product team = as(token("--service", "team", "read:default", "operate:default"));

    assertThat(team.succeed("alert", "list").out()).contains("till/a").doesNotContain("till/b/c");
    team.succeed("alert", "silence", "till/a");
    // That is also the name of an application in the namespace "till".
    team.run("alert", "silence", "till/b").failedWith(2, "lacks the right operate:*");
  }

  @Test
  void aPersonHasTheirRolesTheirGroupsAndTheirOwnNamespace() {
    String me = System.getProperty("user.name");
    Product person = as(token("--user", me));
    person.run("logs", "clinic").failedWith(2, "lacks the right read:clinic");

    admin.succeed("role", "add", "ward", "read:clinic/desk", "--group", primaryGroup());

    assertThat(person.succeed("whoami").out())
        .isEqualTo("%s: read:%<s write:%<s read:clinic/desk\n".formatted(me));
    assertThat(person.succeed("logs", YARN_ID).out()).contains(MARK);
    Path export = Product.newDirectory("export-");
    as(token("--user", me, "read:" + me))
        .run("export", YARN_ID, "--out", export)
        .failedWith(2, "No logs");
    person.succeed("export", YARN_ID, "--out", export);
    assertThat(as(token("--user", me, "read:" + me)).succeed("logs", YARN_ID).out()).isEmpty();
    admin.run("token", "create", "--user", me, "write:clinic").failedWith(2, "lacks");
    person.run("token", "create").failedWith(2, "lacks the right admin");
    admin.succeed("role", "remove", "ward");
    person.run("logs", "clinic").failedWith(2, "lacks");
  }

  @Test
  void aTokenEndsWhenItExpiresOrIsRevokedAndSoDoesItsFollower() throws Exception {
    String brief = token("--service", "brief", "--for", "1s", "read:shop");
    String revoked = token("--service", "follower", "read:shop");
    try (Command follower = as(revoked).start("logs", "shop", "--follow")) {
      Product.eventually().until(() -> follower.outSoFar().contains("own"));
      admin.succeed("token", "revoke", revoked.split("_", -1)[1]);

      assertThat(follower.await().status()).isNotZero();
    }
    Product.eventually().until(() -> send("GET /v3/whoami", "", "", brief).statusCode() == 401);
    as(revoked).run("whoami").failedWith(2, "revoked");
  }

  @Test
  void theAdminTokenIsInOneFileAndNowhereElse() throws Exception {
    String[] parts = adminToken.split("_", -1);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(tokenFile)))
        .isEqualTo("rw-------");
    assertThat(admin.succeed("token", "list").out()).contains(parts[1]).doesNotContain(parts[2]);
    try (Coordination zooKeeper = sandbox.zooKeeper()) {
      assertThat(
              new String(zooKeeper.client().getData().forPath("/access/tokens/" + parts[1]), UTF_8))
          .doesNotContain(parts[2]);
    }
  }

  private static String primaryGroup() {
    try (Command id = admin.startThrough(Path.of("id"), "-gn")) {
      return id.await().succeeded().out().strip();
    }
  }

  private static String token(String... arguments) {
    return admin.succeed("token", "create", List.of(arguments)).out().strip();
  }

  private static Product as(String token) {
    return sandbox.logloom().with("LOGLOOM_TOKEN", token);
  }

  /** With every parameter that any route needs, either aimed at the clinic or at everything. */
  private static HttpResponse<String> ask(String route, boolean aimed, String token)
      throws Exception {
    String id = route.matches(".*(why|placement).*") ? YARN_ID : silence;
    String filled = route;
    for (var name :
        Map.of(
                "namespace",
                "clinic",
                "app",
                "desk",
                "type",
                "services",
                "program",
                "pay",
                "run",
                run,
                "service",
                "log.saver",
                "job",
                YARN_ID,
                "id",
                id)
            .entrySet()) {
      filled = filled.replace("{" + name.getKey() + "}", name.getValue());
    }
    if (!aimed && filled.contains("clinic")) {
      filled = "GET /ping";
    }

    String query =
        route.contains("/metrics/")
            ? "metric=system.app.log.error&groupBy=app&target=tag"
                + (aimed ? "&tag=namespace:clinic" : "")
            : "id="
                + event
                + "&days=1&application=desk&program=pay&main=M&set=system.log.level=OFF&since=all"
                + (route.contains("levels") ? "&level=ROOT=OFF" : "")
                + (aimed || !route.matches(READS)
                    ? "&stream=clinic/desk/pay&namespace=clinic&scope=clinic&target="
                        + (route.matches(".*(levels|stop).*") ? run : "clinic")
                    : "");
    String body =
        route.startsWith("POST /v1") || route.startsWith("POST /v2")
            ? "{\"namespace\":\"clinic\",\"message\":\"forged\"}"
            : route.contains("silences") ? "{\"target\":\"*\",\"duration\":\"1h\"}" : "*";
    return send(
        filled.replaceAll("\\{\\w+}", "0"), query, route.startsWith("GET") ? "" : body, token);
  }

  private static HttpResponse<String> send(String route, String query, String body, String token)
      throws Exception {
    String[] parts = route.split(" ", 2);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(sandbox.url() + parts[1] + "?" + query))
            .method(parts[0], HttpRequest.BodyPublishers.ofString(body));
    if (!token.isEmpty()) {
      request.header("Authorization", "Bearer " + token);
    }
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
