package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** One server has two names, and senders take only one of them for loopback. */
class SenderTokenTest {
  private static final StreamId STREAM = StreamId.parse("shop/a/b");

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final String local = "http://127.0.0.1:" + server.getAddress().getPort();
  private final String remote = "http://127.1:" + server.getAddress().getPort();
  private final List<String> tokens = new CopyOnWriteArrayList<>();
  private volatile boolean wantsToken = true;

  SenderTokenTest() throws IOException {
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/token-urls.txt", delimiter = ' ')
  void theCommonRuleHolds(String allowed, String url) {
    assertThat(SenderToken.isPrivate(url)).isEqualTo(allowed.equals("yes"));
  }

  @Test
  void anotherHostThatWantsNoTokenGetsTheEventsAndNoToken() throws Exception {
    wantsToken = false;
    send(remote);
    new MasterRequests(settings("url", remote)).getAsWriter(STREAM, "/");

    assertThat(tokens).containsExactly("none", "none");
  }

  @Test
  void anotherHostThatWantsATokenIsADenialWithARemedy() {
    assertThatThrownBy(() -> send(remote))
        .isInstanceOfSatisfying(
            Transport.DeniedException.class, denial -> assertThat(denial.ofAllStreams).isTrue())
        .hasMessageContainingAll(remote, "in clear", "https://");
    assertThat(tokens).containsExactly("none");
  }

  @Test
  void aSafeUrlInTheSameListIsUsed() throws IOException {
    new MasterRequests(settings("url", remote + "," + local)).getAsWriter(STREAM, "/");

    assertThat(tokens).containsExactly("none", "Bearer secret");
  }

  @Test
  void theLevelPollerSaysOnceWhatTheSenderWillNotMeet() {
    List<String> said = new ArrayList<>();
    PublisherSettings settings =
        new PublisherSettings(Map.of("url", remote, "transport", "collector", "token", "secret"));
    LiveLevels poller = new LiveLevels(settings, () -> new Source(1, STREAM), all -> {}, said::add);

    poller.run();
    poller.run();

    assertThat(said).singleElement().asString().contains("log levels", "https://");
    assertThat(tokens).containsOnly("none");
  }

  private static void send(String collector) throws IOException, InterruptedException {
    Transport transport = new CollectorTransport(settings("collector.urls", collector));
    Transport.await(transport.send(STREAM, 0, new byte[1]));
  }

  private static PublisherSettings settings(String key, String urls) {
    return new PublisherSettings(Map.of(key, urls, "token", "secret"));
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String token = exchange.getRequestHeaders().getFirst("Authorization");
      tokens.add(token == null ? "none" : token);
      exchange.getResponseHeaders().set("Logloom-Partition", "0");
      exchange.sendResponseHeaders(wantsToken && token == null ? 401 : 200, 2);
      exchange.getResponseBody().write(new byte[] {'{', '}'});
    }
  }
}
