package io.logloom.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class ResumingAnswerTest {
  private static final String POSITION = "{\"position\":\"p1\",\"target\":\"application_1_2\"}\n";
  private static final String BREAK = "…";

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final List<String> queries = new CopyOnWriteArrayList<>();
  private final List<String> outages = new ArrayList<>();

  ResumingAnswerTest() throws IOException {}

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void itGoesOnAfterTheLastWholeLineAndWithTheJobThatItBeganWith() throws IOException {
    String notice = "{\"notice\":\"Some are missing\"}\n";

    List<String> lines =
        follow(
            new ReadRequest().in("last"),
            notice + POSITION + event("a") + "{\"id\":\"b\",\"mess" + BREAK,
            error(3),
            notice + event("b"));

    assertThat(lines).containsExactly(notice.strip(), event("a").strip(), event("b").strip());
    assertThat(queries.get(0)).contains("target=last", "position=start");
    assertThat(queries.get(2)).contains("target=application_1_2", "position=p1", "after=a");
    assertThat(outages).hasSize(1);
  }

  @Test
  void aLimitCountsAcrossMasters() throws IOException {
    assertThat(
            follow(
                new ReadRequest().limit(2), POSITION + event("a") + BREAK, event("b") + event("c")))
        .hasSize(2);
  }

  @Test
  void aRefusalEndsIt() {
    assertThatThrownBy(() -> follow(new ReadRequest(), POSITION + BREAK, error(2)))
        .hasMessage("Refused");
  }

  @Test
  void aMasterThatGivesNoPositionsIsNotAskedAgain() {
    assertThatThrownBy(() -> follow(new ReadRequest(), event("a") + BREAK))
        .hasMessageContaining("incomplete");
  }

  private static String event(String id) {
    return "{\"id\":\"" + id + "\",\"message\":\"é\"}\n";
  }

  private static String error(int exitStatus) {
    return "{\"exitStatus\":" + exitStatus + ",\"message\":\"Refused\"}";
  }

  private List<String> follow(ReadRequest request, String... answers) throws IOException {
    server.createContext("/", exchange -> answer(exchange, answers[queries.size()]));
    server.start();
    LogloomClient client = new LogloomClient("localhost:" + server.getAddress().getPort(), null);
    try (Events events = client.follow(request, outages::add)) {
      String text = new String(events.jsonLines().readAllBytes(), UTF_8);
      return text.lines().filter(line -> !line.isEmpty()).toList();
    }
  }

  private void answer(HttpExchange exchange, String body) throws IOException {
    queries.add(exchange.getRequestURI().getQuery());
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    exchange.sendResponseHeaders(body.contains("exitStatus") ? 503 : 200, 0);
    exchange.getResponseBody().write(body.replace(BREAK, "").getBytes(UTF_8));
    exchange.getResponseBody().flush();
    if (body.endsWith(BREAK)) {
      throw new IOException("midway");
    }
    exchange.close();
  }
}
