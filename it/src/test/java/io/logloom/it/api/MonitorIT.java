package io.logloom.it.api;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.client.Levels;
import io.logloom.client.LogloomClient;
import io.logloom.client.LogloomException;
import io.logloom.client.Services;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.programs.LevelLogger;
import io.logloom.it.programs.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CDAP's routes for services, programs and log levels, and the access log that they leave. */
@Tag("slow")
final class MonitorIT {
  private static final String SERVICES = "/v3/system/services";
  private static final String SAVER = SERVICES + "/log.saver";
  private static final String APP = "/v3/namespaces/default/apps/Shop";

  private static RunningSandbox sandbox;
  private static Rest rest;
  private static LogloomClient client;

  @BeforeAll
  static void start() throws IOException {
    Path conf = Product.newDirectory("conf-");
    String shipped =
        Files.readString(Product.HOME.resolve("conf/logback.xml"))
            .replace("<root ", "<logger name=\"io.logloom.master.WarmUp\" level=\"DEBUG\"/><root ");
    Files.writeString(
        conf.resolve("logback.xml"),
        shipped.replaceFirst("(?s)<!--\\s*(<appender name=\"http-access\".*?)-->", "$1"));
    sandbox =
        RunningSandbox.start(
            Product.packaged()
                .with("LOGLOOM_CONF_DIR", conf)
                .with("LOGLOOM_JAVA_OPTS", "-Dlogloom.warm.up=true"),
            Product.newDirectory("monitor-"),
            "--set",
            "log.saver.max.instances=3");
    rest = new Rest(sandbox.url());
    client = new LogloomClient(sandbox.url(), null);
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  @Test
  void servicesAreListedByName() {
    JsonNode services = rest.get(SERVICES).json();

    assertThat(services.findValuesAsText("name")).isSorted().contains("log.saver", "master");
    assertThat(services)
        .filteredOn(service -> service.path("name").asText().equals("log.saver"))
        .singleElement()
        .asString()
        .matches(
            "\\{\"name\":\"log.saver\",\"description\":\".+\",\"status\":\"OK\",\"logs\":\"OK\","
                + "\"min\":1,\"max\":3,\"requested\":1,\"provisioned\":1}");
    assertThat(client.services().list()).isNotEmpty().allMatch(Services.Service::ok);
  }

  @Test
  void statusIsCompactJson() {
    assertThat(rest.get(SERVICES + "/status").text())
        .contains("\"log.saver\":\"OK\",\"master\":\"OK\"")
        .doesNotContain(" ");
    assertThat(rest.get(SAVER + "/status").text()).isEqualTo("{\"status\":\"OK\"}");
    assertThat(client.services().isOk("master")).isTrue();
  }

  @Test
  void pingAndTheRoutersStatusAnswer() {
    assertThat(rest.get("/ping").text()).isEqualTo("OK.\n");
    assertThat(rest.get("/status").text()).isEqualTo("OK");
  }

  @Test
  void saversAreScaledShownAndRestarted() {
    assertThat(rest.get(SAVER + "/latest-restart").status()).isEqualTo(404);
    rest.send("PUT", SAVER + "/instances", "{'instances':2}").text();
    eventually()
        .until(
            () -> rest.get(SAVER + "/instances").text(),
            "{\"provisioned\":2,\"requested\":2}"::equals);
    assertThat(rest.get(SAVER + "/live-info").json().path("containers").get(1))
        .hasToString(
            "{\"type\":\"system_service\",\"name\":\"log.saver\",\"instance\":1,\"host\":\"localhost\"}");
    assertThat(client.services().containers(Services.SAVER)).hasSize(2);

    long before = System.currentTimeMillis();
    rest.post(SAVER + "/instances/1/restart").text();
    JsonNode restart = rest.get(SAVER + "/latest-restart").json();
    assertThat(restart.toString())
        .startsWith("{\"instanceIds\":[1],\"serviceName\":\"log.saver\"")
        .endsWith("\"status\":\"SUCCESS\"}");
    assertThat(restart.path("startTimeInMs").asLong())
        .isBetween(before, restart.path("endTimeInMs").asLong() - 1);

    client.services().restart(Services.SAVER);
    assertThat(rest.get(SAVER + "/latest-restart").json().path("instanceIds")).hasToString("[0,1]");
    assertThat(client.services().scale(Services.SAVER, 1, true))
        .isEqualTo(new Services.Instances(1, 1));
    eventually().until(() -> client.services().isOk(Services.SAVER));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          PUT  | log.saver/instances           | {'instances':0}     | 400 | from 1 to 3
          PUT  | log.saver/instances           | {'instances':4}     | 400 | from 1 to 3
          PUT  | log.saver/instances           | {'instances':1.5}   | 400 | must look like
          PUT  | log.saver/instances           | ``                  | 400 | must look like
          POST | log.saver/instances/7/restart | ``                  | 400 | from 0 to 0
          POST | log.saver/instances/x/restart | ``                  | 400 | from 0 to 0
          POST | master/restart                | ``                  | 400 | logloom master restart
          PUT  | log.saver/loglevels           | {'a':'LOUD'}        | 400 | TRACE, DEBUG
          PUT  | log.saver/loglevels           | {'a':'INFO'} and    | 400 | must look like
          PUT  | log.saver/loglevels           | ['a']               | 400 | must look like
          POST | log.saver/resetloglevels      | [null]              | 400 | must look like
          GET  | nothing/status                | ``                  | 404 | log.saver
          GET  | nothing/live-info             | ``                  | 404 | log.saver
          PUT  | nothing/loglevels             | {}                  | 404 | log.saver
          PUT  | appfabric/loglevels           | {}                  | 403 | master
          """)
  void aMistakeIsNamed(String method, String path, String body, int status, String words) {
    Rest.Reply reply = rest.send(method, SERVICES + "/" + path, body);
    assertThat(reply.status()).as(reply.body()).isEqualTo(status);
    assertThat(reply.body()).contains(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "appfabric", "appfabric.processor", "dataset.executor", "messaging.service",
        "metadata.service", "metrics", "runtime", "transaction"
      })
  void cdapsOtherServicesAreDisabled(String service) {
    assertThat(rest.get(SERVICES + "/" + service + "/status").status()).isEqualTo(403);
  }

  @Test
  void aServicesLevelsAreSetAndReset() {
    rest.send("PUT", SAVER + "/loglevels", "{'a':'debug','b':'FATAL','c':'Trace'}").text();
    assertThat(saverLevels()).containsExactly("a=DEBUG", "b=FATAL", "c=TRACE");
    rest.send("PUT", SAVER + "/loglevels", "{'a':null,'d':'WARN'}").text();
    rest.send("POST", SAVER + "/resetloglevels", "['b']").text();
    assertThat(saverLevels()).containsExactly("c=TRACE", "d=WARN");
    rest.post(SAVER + "/resetloglevels").text();
    assertThat(saverLevels()).isEmpty();

    Levels levels = client.levels();
    assertThat(levels.set("log.saver", List.of("e=INFO"), "1h").get(0).until()).isPresent();
    assertThat(levels.reset("log.saver", List.of())).isEmpty();
    assertThatThrownBy(() -> levels.of("nothing")).isInstanceOf(LogloomException.class);
  }

  @Test
  void aRunHasAStatusAndLevelsUntilItEnds() throws IOException {
    String program = APP + "/workers/Gauge";
    assertThat(rest.get(program + "/status").status()).isEqualTo(404);
    sandbox
        .logloom()
        .succeed(
            "run",
            "--app",
            "Shop",
            "--program",
            "Gauge",
            "--jar",
            Programs.jar(Map.of()),
            "--main",
            LevelLogger.class.getName());
    awaitGauge("INFO");
    String id = sandbox.logs("default/Shop/Gauge").get(0).path("run").asText();
    String run = program + "/runs/" + id;
    assertThat(rest.get(program + "/status").text()).isEqualTo("{\"status\":\"RUNNING\"}");
    assertThat(check("-W", "Shop.Gauge").succeeded().out())
        .isEqualTo("OK: Shop.Gauge=RUNNING | programs_running=1;;;0;1\n");

    rest.send("PUT", run + "/loglevels", "{'shop':'debug'}").text();
    awaitGauge("INFO", "DEBUG");
    rest.post(APP + "/versions/1.0/services/Gauge/runs/" + id + "/resetloglevels").text();
    awaitGauge("INFO", "DEBUG", "INFO");
    assertThat(rest.send("PUT", run.replace("workers", "spark") + "/loglevels", "{}").status())
        .isEqualTo(400);
    assertThat(rest.post(program + "/runs/" + UUID.randomUUID() + "/resetloglevels").status())
        .isEqualTo(404);
    assertThat(rest.post(run.replace("Gauge", "Other") + "/resetloglevels").status())
        .isEqualTo(404);

    sandbox.logloom().succeed("programs", "stop", id);
    assertThat(rest.send("PUT", run + "/loglevels", "{'ROOT':'WARN'}").status()).isEqualTo(200);
    Outcome stopped = check("-s", "Shop.Gauge,Shop/Never");
    assertThat(stopped.status()).isEqualTo(2);
    assertThat(stopped.out()).startsWith("CRITICAL: Shop.Gauge=STOPPED,Shop/Never=NOT_FOUND | ");
  }

  @Test
  void thePluginChecksServicesLagAndErrorsAtOnce() {
    assertThat(
            check("--services", "--lag", "600,900", "--errors", "0,0", "--in", "none")
                .succeeded()
                .out())
        .matches(
            "OK: .*log.saver=OK,master=OK; saving is \\d+ s behind; 0 errors in 5 min \\| "
                + "services_ok=\\d;;;0;\\d lag=\\d+s;600;900;0 unsaved=\\d+;;;0 errors=0;0;0;0\n");
    Outcome badFlag = check("--lag", "9,1");
    assertThat(badFlag.status()).isEqualTo(3);
    assertThat(badFlag.out()).startsWith("UNKNOWN: ").contains("like 60,300");
  }

  @Test
  void theAccessLogIsInApachesFormatAndHoldsNoCredential() {
    rest.get("/ping?limit=5&token=hunter2&hunter2&q=password:hunter2");

    for (String file : List.of("access.log", "external_auth_access.log")) {
      Path log = sandbox.directory().resolve(file);
      assertThat(eventually().until(() -> Files.readString(log), text -> text.contains("limit=5")))
          .containsPattern(
              "(?m)^127.0.0.1 - - \\[\\d\\d/[A-Z][a-z]{2}/\\d{4}(:\\d\\d){3} [+-]\\d{4}] "
                  + "\\Q\"GET /ping?limit=5&token=***&***&q=*** HTTP/1.1\" 200 4\\E$")
          .doesNotContain("hunter2", "Bearer");
    }
  }

  @Test
  void theMastersWarmUpSucceedsAndIsNotInTheAccessLog() throws IOException {
    Path log = sandbox.directory().resolve("sandbox.log");
    assertThat(
            eventually()
                .until(
                    () -> Files.readString(log),
                    text -> text.contains("Search[route=/top, parameters=q=level:ERROR]")))
        .contains("Warmed up")
        .doesNotContain("Cannot warm up");
    rest.get("/ping?limit=7");

    Path access = sandbox.directory().resolve("access.log");
    assertThat(eventually().until(() -> Files.readString(access), text -> text.contains("limit=7")))
        .doesNotContain("/v3/search");
  }

  private static Outcome check(Object... arguments) {
    try (Command plugin =
        Product.packaged()
            .with("CHECK_CDAP_URI", sandbox.url())
            .startThrough(Product.HOME.resolve("bin/check_logloom"), arguments)) {
      return plugin.await();
    }
  }

  private static List<String> saverLevels() {
    return client.levels().of("log.saver").stream()
        .map(level -> level.logger() + "=" + level.level())
        .toList();
  }

  private static void awaitGauge(String... levels) {
    eventually()
        .until(
            () ->
                Outcome.parseLines(sandbox.fetch("/v3/logs?target=default/Shop/Gauge")).stream()
                    .filter(event -> event.path("logger").asText().equals("shop.gauge"))
                    .map(event -> event.path("message").asText())
                    .toList(),
            List.of(levels)::equals);
  }
}
