package io.logloom.runnables.collector.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.UnknownFieldSet;
import io.logloom.core.Json;
import io.logloom.core.settings.Settings;
import io.logloom.http.ApiException;
import io.logloom.http.ApiServer;
import io.logloom.http.Caller;
import io.logloom.http.Endpoint;
import io.logloom.http.ErrorCode;
import io.logloom.http.ReadAdmission;
import io.logloom.http.Router;
import io.logloom.runnables.collector.kafka.CollectorQuota;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.InstantSource;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The refusals that come before Kafka is asked. */
class OtlpRouteTest {
  private static final HttpClient CLIENT = HttpClient.newHttpClient();
  private final Settings settings = Settings.of(Map.of());
  private final CollectorQuota quota = new CollectorQuota(settings, InstantSource.system());
  private CollectorRoutes routes;
  private ApiServer server;

  private void start(int memoryBytes) throws IOException {
    Router router =
        new Router(
            (route, request) ->
                switch (request.header("Authorization").orElseThrow()) {
                  case "none" -> throw new ApiException(ErrorCode.UNAUTHORIZED, "No token");
                  case "reader" -> throw new ApiException(ErrorCode.FORBIDDEN, "No right");
                  case "unchecked" -> throw new IOException("ZooKeeper is away");
                  case "bug" -> throw new IllegalStateException("A bug");
                  default -> Caller.UNCHECKED;
                });
    routes = new CollectorRoutes(settings, quota, memoryBytes);
    routes.addTo(router);
    server =
        ApiServer.start(
            Endpoint.plain(new InetSocketAddress("127.0.0.1", 0)), router, ReadAdmission.NONE);
  }

  @AfterEach
  void stop() {
    server.close();
    routes.close();
    quota.close();
  }

  @ParameterizedTest
  @CsvSource({
    "POST, writer,    10,       400, 3,  ''",
    "POST, none,      10,       401, 16, No token",
    "POST, reader,    10,       403, 7,  No right",
    "PUT,  writer,    10,       405, 12, takes only POST",
    "POST, writer,    17000000, 413, 8,  16777216 bytes",
    "POST, writer,    2000,     429, 8,  try again",
    "POST, bug,       10,       500, 13, A bug",
    "POST, unchecked, 10,       503, 14, ZooKeeper is away"
  })
  void aFailureIsAStatusInTheEncodingOfTheRequest(
      String method, String token, int bytes, int status, int code, String message)
      throws Exception {
    start(status == 429 ? bytes / 2 : bytes);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(server.url().resolve("/v1/logs"))
            .header("Authorization", token)
            .method(
                method, HttpRequest.BodyPublishers.ofByteArray("x".repeat(bytes).getBytes(UTF_8)));

    UnknownFieldSet protobuf =
        UnknownFieldSet.parseFrom(send(request, "application/x-protobuf", status));
    JsonNode json = Json.MAPPER.readTree(send(request, "application/json", status));

    assertThat(protobuf.getField(1).getVarintList()).containsExactly((long) code);
    assertThat(protobuf.getField(2).getLengthDelimitedList().get(0).toStringUtf8())
        .isNotEmpty()
        .contains(message);
    assertThat(json.fieldNames()).toIterable().containsExactlyInAnyOrder("code", "message");
    assertThat(json.get("code").intValue()).isEqualTo(code);
    assertThat(json.get("message").textValue()).isNotEmpty().contains(message);
  }

  private static byte[] send(HttpRequest.Builder request, String type, int status)
      throws Exception {
    HttpResponse<byte[]> answer =
        CLIENT.send(
            request.setHeader("Content-Type", type).build(),
            HttpResponse.BodyHandlers.ofByteArray());
    assertThat(answer.statusCode()).isEqualTo(status);
    assertThat(answer.headers().firstValue("Content-Type")).contains(type);
    assertThat(answer.headers().firstValue("Retry-After").isPresent()).isEqualTo(status == 429);
    return answer.body();
  }
}
