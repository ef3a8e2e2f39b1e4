package io.logloom.http;

import static io.logloom.http.AccessRule.PUBLIC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Speaks HTTP by hand, since clients hide the headers and the chunks that matter here. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class ApiServerTest {
  private static final String LOCAL = "Host: localhost:1";
  private static final String LAST_CHUNK = "\r\n0\r\n\r\n";

  private static final InheritableThreadLocal<String> OWNER = new InheritableThreadLocal<>();

  private final CountDownLatch followerEnded = new CountDownLatch(1);
  private final ApiServer server = start(0);

  record Parsed(int value) {}

  ApiServerTest() throws IOException {}

  private ApiServer start(int port) throws IOException {
    OWNER.set("the starter's");
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    return ApiServer.start(Endpoint.plain(address), routes(), ReadAdmission.NONE);
  }

  private void follow(OutputStream out) throws IOException {
    try {
      while (true) {
        out.write('\n');
        out.flush();
      }
    } finally {
      followerEnded.countDown();
    }
  }

  private Router routes() {
    Router router = new Router(Router.Guard.OPEN);
    router.get("/owner", PUBLIC, request -> Response.text(String.valueOf(OWNER.get())));
    router.get("/cookie", PUBLIC, request -> Response.text(request.cookie("ours").orElse("none")));
    router.get("/follow", PUBLIC, request -> Response.stream(Response.TEXT, this::follow));
    router.post(
        "/large", PUBLIC, request -> Response.json(request.body(1L << 30).readAllBytes().length));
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
    router.get("/number/{text}", PUBLIC, Parsed.class, ApiServerTest::parse);
    router.explained().get("/explained/{text}", PUBLIC, Parsed.class, ApiServerTest::parse);
    return router;
  }

  private static Parsed parse(Request request) throws IOException {
    if (request.path("text").equals("down")) {
      throw new IOException("HDFS is down");
    }
    return new Parsed(Integer.parseInt(request.path("text")));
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
  void aRecordIsAnsweredAsJson() throws IOException {
    assertThat(send("GET /number/7", LOCAL, "")).contains(Response.JSON).endsWith("{\"value\":7}");
  }

  @Test
  void onlyAnExplainedRouteShowsItsHandlersFailuresAsTheyAre() throws IOException {
    assertThat(send("GET /explained/x", LOCAL, "")).contains(" 400 ", "For input string");
    assertThat(send("GET /number/x", LOCAL, "")).contains(" 500 ");
    assertThat(send("GET /explained/down", LOCAL, "")).contains(" 503 ", "\"HDFS is down\"");
    assertThat(send("GET /number/down", LOCAL, "")).contains(" 503 ", "logloom doctor");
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

  @Test
  void oddPathsAndQueriesKeepTheirMeaning() throws IOException {
    assertThat(send("GET //echo//a/", LOCAL, "")).endsWith("[\"a\",[],1]");
    assertThat(send("GET /echo/a;b=c%25?q=x+y;z=[1]&q", LOCAL, ""))
        .endsWith("[\"a;b=c%\",[\"x y;z=[1]\",\"\"],1]");
    assertThat(send("GET /echo/a;b", LOCAL, "")).endsWith("[\"a;b\",[],1]");
    assertThat(send("GET http://localhost:1/echo/a?q=b", LOCAL, "")).endsWith("[\"a\",[\"b\"],1]");
    assertThat(send("GET /echo/a?q=%zz", LOCAL, "")).startsWith("HTTP/1.1 400");
  }

  @Test
  void aCookieIsFoundAmongThoseOfOtherServersOnTheHost() throws IOException {
    for (String other :
        List.of("a={\"b\":\"c, d\"}", "a=\"b=c&d\"", "a", "a=b==", "a=", "$Version=x", "$a=b")) {
      assertThat(send("GET /cookie", LOCAL + "\r\nCookie: " + other + "; ours=x_1", ""))
          .as(other)
          .endsWith("x_1");
    }
  }

  @Test
  void aLargeBodyIsTakenOrRefusedWithTheReason() throws IOException {
    String body = "x".repeat(20 << 20);

    assertThat(send("POST /large", LOCAL, body)).endsWith("20971520");
    assertThat(send("POST /small", LOCAL, body)).contains(" 413 ", "larger than the 4 bytes");
    assertThat(send("POST /nothing", LOCAL, body)).contains(" 404 ", "nothing at");
  }

  @Test
  void aClientThatAsksMayContinue() throws IOException {
    try (Socket socket = open("POST /small", "Expect: 100-continue\r\nContent-Length: 2")) {
      assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 100");
      socket.getOutputStream().write(new byte[2]);

      assertThat(socket.getInputStream()).asString(UTF_8).contains("HTTP/1.1 200").endsWith("2");
    }
  }

  @Test
  void aFollowerEndsWhenItsClientHasGone() throws Exception {
    try (Socket socket = open("GET /follow", "Accept: */*")) {
      assertThat(socket.getInputStream().read()).isEqualTo('H');
    }

    assertThat(followerEnded.await(1, TimeUnit.MINUTES)).isTrue();
  }

  @Test
  void closingBreaksOffFollowersAndFreesThePort() throws Exception {
    int port = server.url().getPort();
    assertThatThrownBy(() -> start(port))
        .hasMessage(
            "Cannot listen on localhost:%d (Address already in use); check router.bind.address and router.bind.port",
            port);
    try (Socket socket = open("GET /follow", "Accept: */*")) {
      assertThat(socket.getInputStream().read()).isEqualTo('H');

      server.close();
      start(port).close();

      assertThat(socket.getInputStream()).asString(UTF_8).doesNotEndWith(LAST_CHUNK);
      assertThat(followerEnded.await(1, TimeUnit.MINUTES)).isTrue();
    }
  }

  /** A service in a shared JVM knows its threads by this. */
  @Test
  void handlersInheritTheThreadLocalsOfTheStarter() throws IOException {
    assertThat(send("GET /owner", LOCAL, "")).endsWith("the starter's");
  }

  private Socket open(String request, String headers) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.url().getPort());
    String text = "%s HTTP/1.1\r\n%s\r\nConnection: close\r\n%s\r\n\r\n";
    socket.getOutputStream().write(text.formatted(request, LOCAL, headers).getBytes(UTF_8));
    return socket;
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
