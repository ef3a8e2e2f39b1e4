package io.logloom.http;

import static io.logloom.http.AccessRule.PUBLIC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Speaks HTTP by hand, since clients hide the headers and the chunks that matter here. */
final class ApiServerTest {
  private static final String LOCAL = "Host: localhost:1";
  private static final String LAST_CHUNK = "\r\n0\r\n\r\n";

  private final ApiServer server =
      ApiServer.start(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), routes());

  ApiServerTest() throws IOException {}

  private static Router routes() {
    Router router = new Router(Router.Guard.OPEN);
    router.get(
        "/echo/{name}",
        PUBLIC,
        request ->
            Response.json(
                List.of(request.path("name"), request.all("q"), request.integer("n", 1, 1, 9))));
    router.post("/small", PUBLIC, request -> Response.json(request.body(4).readAllBytes().length));
    router.get(
        "/stream/{end}",
        PUBLIC,
        request ->
            Response.stream(
                Response.TEXT,
                out -> {
                  out.write("part".getBytes(UTF_8));
                  if (!request.path("end").equals("early")) {
                    out.flush();
                  }
                  if (!request.path("end").equals("well")) {
                    throw new ApiException(ErrorCode.UNAVAILABLE, "Kafka is down");
                  }
                }));
    return router;
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void parametersAreDecodedAndJsonIsCompact() throws IOException {
    assertThat(send("GET /echo/a%2Fb+c?q=%C3%BC%26&q=&n=2", LOCAL, ""))
        .startsWith("HTTP/1.1 200")
        .endsWith("[\"a/b+c\",[\"ü&\",\"\"],2]");
  }

  @Test
  void mistakesAreNamed() throws IOException {
    assertThat(send("GET /echo/a?n=10", LOCAL, ""))
        .contains(" 400 ", "from 1 to 9, got '10'", "\"exitStatus\":2");
    assertThat(send("GET /nothing", LOCAL, "")).contains(" 404 ");
    assertThat(send("GET /small", LOCAL, "")).contains(" 405 ", "Allow: POST");
    assertThat(send("POST /small", LOCAL, "1234")).contains(" 200 ");
    assertThat(send("POST /small", LOCAL, "12345")).contains(" 413 ");
  }

  @Test
  void otherSitesAreRefused() throws IOException {
    assertThat(send("POST /small", LOCAL + "\r\nOrigin: http://localhost:1", "")).contains(" 200 ");
    assertThat(send("POST /small", LOCAL + "\r\nOrigin: http://localhost:2", "")).contains(" 403 ");
    assertThat(send("POST /small", LOCAL + "\r\nOrigin: null", "")).contains(" 403 ");
    assertThat(send("GET /echo/a", "Host: 127.0.0.1.example.invalid", "")).contains(" 403 ");
  }

  @Test
  void aStreamThatFailsIsNeverTakenForComplete() throws IOException {
    assertThat(send("GET /stream/well", LOCAL, "")).contains("part").endsWith(LAST_CHUNK);
    assertThat(send("GET /stream/midway", LOCAL, "")).contains("part").doesNotEndWith(LAST_CHUNK);
    assertThat(send("GET /stream/early", LOCAL, ""))
        .contains(" 503 ", "Kafka is down")
        .doesNotContain("part");
  }

  private String send(String request, String headers, String body) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.url().getPort())) {
      String text =
          "%s HTTP/1.1\r\n%s\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
              .formatted(request, headers, body.length(), body);
      socket.getOutputStream().write(text.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
