package io.logloom.it.collector;

import static io.logloom.it.collector.Fixtures.messages;
import static io.logloom.it.collector.Fixtures.parts;
import static io.logloom.it.collector.Http.assertAnswer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.core.Json;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.PartitionKey;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Nothing here waits: a post succeeds only once Kafka has the events, and then they can be read.
 */
@ExtendWith(SharedSandbox.Resolver.class)
class HttpCollectorIT {
  private static final String[] JSON = {"Content-Type", "application/json"};
  private static final String PULSE_EVENT =
      """
      {"id":"x","category":"a.B","timestamp":"2026-12-31T10:00:00Z","level":"warn","message":"%s",
       "threadName":"main","throwable":"boom","thrown":["boom"],"ndc":null,"application":"",
       "properties":{"hostname":"w1","lag_i":"500"}}""";
  private static final String OTLP_RESOURCE =
      """
      {"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"%s"}}]},"future":1,
       "scopeLogs":[{"scope":{"name":"lib"},"logRecords":[{"timeUnixNano":"1798711200000000000",
       "severityNumber":17,"traceId":"5B8EFFF798038103D269B633813FC60C","spanId":"eee19b7ec3c1b174",
       "body":{"stringValue":"%s"},"attributes":[{"key":"rows","value":{"intValue":"7"}}]}]}]}""";

  private final RunningSandbox sandbox;
  private final Http http;

  HttpCollectorIT(SharedSandbox shared) {
    sandbox = shared.sandbox();
    http = new Http(sandbox.url());
  }

  @Test
  void pulsesEndpointsAnswerAsPulseDoes() throws IOException {
    assertThat(sandbox.fetch("/log")).isEqualTo("Log Collector");
    assertThat(
            List.of(
                http.post("/log?application=pulse", PULSE_EVENT.formatted("a"), JSON),
                http.post("/v2/event/pulse", PULSE_EVENT.formatted("b"), JSON),
                http.post("/v2/events/pulse", "[" + PULSE_EVENT.formatted("c") + "]", JSON),
                http.post(
                    "/v1/json/pulse", "[{\"message\":\"d\",\"application\":\"other\"}]", JSON)))
        .allMatch(answer -> answer.statusCode() == 200 && answer.body().equals("ok"))
        .allMatch(answer -> answer.headers().allValues(JSON[0]).contains(JSON[1]));
    assertAnswer(http.post("/log", PULSE_EVENT), 404, "application");
    assertAnswer(
        http.post("/v2/events/pulse", "[" + PULSE_EVENT + ",{}]"), 400, "'category' is required");

    List<JsonNode> events = search("application:pulse");
    assertThat(messages(events)).containsExactly("a", "b", "c", "d");
    assertThat(parts(events.get(0), "timestamp", "level", "logger", "thread", "throwable", "host"))
        .containsExactly("2026-12-31T10:00:00.000Z", "WARN", "a.B", "main", "boom", "w1");
    assertThat(events.get(0).path("fields")).hasToString("{\"lag_i\":\"500\"}");
  }

  @Test
  void pulsesMetricsBecomeEventsWithNumbers() throws IOException {
    String body =
        """
        {"payload":[{"ts":1798711200123456,"key":"etl","tag":"rows","value":42.0},
                    {"ts":1798711200123456,"key":"etl","tag":"rows","value":5}],"table_name":"jobs"}""";
    assertAnswer(http.post("/v1/metrics", body), 200, "ok");
    assertAnswer(
        http.post("/v1/metrics", body.replace("42.0", "\"many\"")), 400, "must be a number");
    assertAnswer(http.post("/v1/metrics", "{\"payload\":[]}"), 400, "table_name");

    assertThat(search("application:jobs AND rows:[10 TO *]"))
        .map(event -> parts(event, "program", "timestamp", "message", "fields/key", "fields/value"))
        .containsExactly(
            List.of("metrics", "2026-12-31T10:00:00.123Z", "metric: rows=42.0", "etl", "42.0"));
  }

  @Test
  void pulsesKafkaModeIsReadAndSaved() throws Exception {
    try (Kafka kafka = Kafka.of(sandbox)) {
      kafka
          .send(
              StreamId.parse("any/key/works"),
              "{\"application\":\"viakafka\",\"message\":\"m\"}".getBytes(UTF_8))
          .get();
    }
    List<JsonNode> unsaved = search("application:viakafka");
    sandbox.logloom().succeed("flush");

    assertThat(messages(unsaved)).containsExactly("m");
    assertThat(search("application:viakafka")).isEqualTo(unsaved);
  }

  @Test
  void jsonLinesMayBePackedAndNameTheirOwnStreams() throws IOException {
    byte[] lines =
        "{\"msg\":\"a\",\"ts\":1798711200}\r\n\n{\"msg\":\"b\",\"program\":\"other\",\"host\":\"h2\"}"
            .getBytes(UTF_8);

    assertAnswer(
        http.post(
            "/v1/events?namespace=lines&application=app&host=h1",
            Http.gzip(lines),
            "Content-Encoding",
            "gzip"),
        200,
        "{\"events\":2}");
    assertThat(search("namespace:lines"))
        .map(event -> parts(event, "message", "application", "program", "host"))
        .containsExactly(List.of("a", "app", "app", "h1"), List.of("b", "app", "other", "h2"));
  }

  @Test
  void numberedLinesThatAreSentAgainAreStoredOnce() throws IOException {
    String path = "/v1/events?application=numbered&source=18446744073709551574&number=";
    http.post(path + 0, "{\"msg\":\"a\"}{\"msg\":\"b\"}");
    http.post(path + 1, "{\"msg\":\"b\"}{\"msg\":\"c\"}");

    assertThat(messages(search("application:numbered"))).containsExactly("a", "b", "c");
  }

  @Test
  void aPublishersBatchStaysOnItsPartitionAndItsKeyIsChecked() throws IOException {
    StreamId stream = StreamId.parse("own/app/batch");
    byte[] batch = Kafka.record(new Source(7, stream), 0, "once");
    int home = PartitionKey.PROGRAM.partition(stream, 10);
    String earlier = Integer.toString((home + 1) % 10);

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(
              partitionOf(
                  http.post(
                      "/v1/logs",
                      batch,
                      "Logloom-Key",
                      "own:app:batch",
                      "Logloom-Partition",
                      earlier)))
          .isEqualTo(earlier);
    }
    assertAnswer(
        http.post("/v1/logs", batch, "Logloom-Key", "other:app:batch"), 400, "own/app/batch");
    byte[] next = Kafka.record(new Source(8, stream), 0, "at home");
    assertThat(partitionOf(http.post("/v1/logs", next, "Logloom-Partition", "99")))
        .isEqualTo(Integer.toString(home));
    assertThat(messages(search("namespace:own"))).containsExactly("once", "at home");
    assertThat(
            sandbox.fetch("/v1/partition?stream=own/app/batch&container=container_1_1_01_000004"))
        .isEqualTo("{\"partition\":%d}", (home + 3) % 10);
    assertThat(sandbox.fetch("/v3/publisher"))
        .contains("\"collector.urls\":\"" + sandbox.url() + "\"");
  }

  @Test
  void otlpInJsonIsCutUpByStreamAndSize() throws IOException {
    String body =
        "{\"resourceLogs\":[%s,%s]}"
            .formatted(
                OTLP_RESOURCE.formatted("otlp1", "small"),
                OTLP_RESOURCE.formatted("otlp2", "x ".repeat(1_000_000)));

    assertAnswer(http.post("/v1/logs", body, JSON), 200, "{}");
    assertThat(search("program:otlp1"))
        .map(
            event ->
                parts(
                    event,
                    "message",
                    "level",
                    "logger",
                    "fields/rows",
                    "fields/trace_id",
                    "fields/span_id"))
        .containsExactly(
            List.of(
                "small",
                "ERROR",
                "lib",
                "7",
                "5b8efff798038103d269b633813fc60c",
                "eee19b7ec3c1b174"));
    assertThat(search("program:otlp2").get(0).at("/fields/logloom.original.bytes").asInt())
        .isGreaterThan(2_000_000);
  }

  @Test
  void oneBadOtlpResourceCostsOnlyItsOwnEvents() throws IOException {
    String body =
        "{\"resourceLogs\":[%s,%s]}"
            .formatted(
                OTLP_RESOURCE.formatted("@harbour/api", "scoped"),
                OTLP_RESOURCE.formatted("none", "bad").replace("service.name", "logloom.source"));

    HttpResponse<String> json = http.post("/v1/logs", body, JSON);

    assertAnswer(json, 200, "logloom.source must be");
    assertThat(Json.MAPPER.readTree(json.body()).at("/partialSuccess/rejectedLogRecords").asText())
        .isEqualTo("1");
    assertThat(search("scoped"))
        .map(event -> parts(event, "program", "fields/service.name"))
        .containsExactly(List.of("@harbour_api", "@harbour/api"));
  }

  @Test
  void aCountOfDroppedEventsOutlastsTheCutting() throws IOException {
    String body =
        "{\"resourceLogs\":[%s,%s]}"
            .formatted(
                OTLP_RESOURCE.formatted("lossy", "dropped").replace("rows", "logloom.dropped"),
                OTLP_RESOURCE.formatted("beside", "whole"));

    assertAnswer(http.post("/v1/logs", body, JSON), 200, "{}");
    assertThat(search("program:lossy").get(0).at("/fields/logloom.dropped").asInt()).isEqualTo(7);
  }

  @Test
  void whatIsBadOrTooLargeIsRefusedWithTheReasonAndStoresNothing() throws IOException {
    String path = "/v1/events?application=refused";
    assertAnswer(http.post(path, "{}\n{\"a\":\n"), 400, "At line 3");
    assertAnswer(http.post(path, "{\"a\":".repeat(100)), 400, "nesting depth");
    assertAnswer(http.post(path, "{}", "Content-Encoding", "gzip"), 400, "GZIP");
    assertAnswer(http.post(path, "{}", "Content-Encoding", "br"), 400, "gzip or none");
    assertAnswer(http.post(path, "{}".repeat(200_001)), 413, "200000 events");
    assertAnswer(http.post(path, new byte[17 << 20]), 413, "16777216 bytes");
    assertAnswer(
        http.post(path, Http.gzip(new byte[100 << 20]), "Content-Encoding", "gzip"),
        413,
        "16777216 bytes");
    assertAnswer(http.post(path, new byte[60 << 20]), 413, "16777216 bytes");
    assertAnswer(http.post(path + "/x", "{}"), 400, "no '/'");
    assertAnswer(http.post("/v1/logs", "{\"message\":\"m\"}", JSON), 400, "/v1/events");
    assertAnswer(http.post("/v1/logs", "{\"resourceLogs\":[]}"), 400, "Content-Type");

    assertThat(search("application:refused")).isEmpty();
  }

  @Test
  void aDamagedRequestIsTakenOrRefusedAndNeverAFault() {
    Random random = new Random(1);
    byte[] protobuf = Kafka.record(new Source(9, StreamId.parse("fuzz/a/p")), 0, "m");
    byte[] json =
        ("{\"resourceLogs\":[" + OTLP_RESOURCE.formatted("fuzz", "m") + "]}").getBytes(UTF_8);
    for (int i = 0; i < 400; i++) {
      byte[] body = (i % 2 == 0 ? protobuf : json).clone();
      body[random.nextInt(body.length)] = (byte) random.nextInt(128);
      HttpResponse<String> answer =
          i % 2 == 0 ? http.post("/v1/logs", body) : http.post("/v1/logs", body, JSON);

      assertThat(answer.statusCode()).as(answer.body()).isIn(200, 400);
    }
    assertThat(sandbox.status().path("partitions").findValuesAsText("badRecords"))
        .containsOnly("0");
  }

  private List<JsonNode> search(String query) throws IOException {
    return Fixtures.search(sandbox, query);
  }

  private static String partitionOf(HttpResponse<String> answer) {
    return answer.headers().firstValue("Logloom-Partition").orElse(answer.body());
  }
}
