package io.logloom.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class MasterClientTest {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  MasterClientTest() throws IOException {}

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private MasterClient clientOf(HttpHandler handler) {
    server.createContext("/", handler);
    server.start();
    return new MasterClient("localhost:" + server.getAddress().getPort(), null);
  }

  @Test
  void anEmptyNameIsRefusedSinceItsPathWouldBeAnothers() {
    assertThatThrownBy(() -> Query.segment(""))
        .isInstanceOf(LogloomException.class)
        .hasMessageContaining("empty");
  }

  @Test
  void anAnswerThatBreaksOffFails() {
    MasterClient client =
        clientOf(
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              exchange.getResponseBody().write("part".getBytes(UTF_8));
              exchange.getResponseBody().flush();
              throw new IOException("midway");
            });

    assertThatThrownBy(() -> client.stream("/", new Query()).readAllBytes())
        .isInstanceOf(LogloomException.class)
        .hasMessageContaining("incomplete");
  }

  @Test
  void anotherKindOfServerIsRecognised() {
    MasterClient client = clientOf(exchange -> exchange.sendResponseHeaders(404, -1));

    assertThatThrownBy(() -> client.get("/", new Query()))
        .hasMessageContaining("does not seem to be a Logloom master");
  }

  @Test
  void tokensGoOnlyWhereTheSendersTooWouldSendThem() throws IOException {
    Path rule =
        Path.of(
            System.getProperty("logloom.source.root"),
            "container-logging/src/test/resources/token-urls.txt");
    for (String line : Files.readAllLines(rule).stream().skip(1).toList()) {
      MasterClient client = new MasterClient(line.substring(line.indexOf(' ') + 1), null);
      if (line.startsWith("yes")) {
        client.requirePrivacy();
      } else {
        assertThatThrownBy(client::requirePrivacy).as(line).hasMessageContaining("in clear");
      }
    }
  }

  @Test
  void aMasterOnLoopbackIsNeverAskedThroughAProxy() {
    List<URI> targets = new CopyOnWriteArrayList<>();
    String url =
        clientOf(
                exchange -> {
                  targets.add(exchange.getRequestURI());
                  exchange.sendResponseHeaders(200, -1);
                })
            .url();
    ProxySelector earlier = ProxySelector.getDefault();
    ProxySelector.setDefault(ProxySelector.of(server.getAddress()));
    try {
      new MasterClient(url, "secret").stream("/ping", new Query());
    } finally {
      ProxySelector.setDefault(earlier);
    }

    // A proxy is given the whole URL.
    assertThat(targets).containsExactly(URI.create("/ping"));
  }

  @Test
  void aBadUrlIsBadInput() {
    assertThatThrownBy(() -> new MasterClient("ftp://localhost", null))
        .isInstanceOfSatisfying(
            LogloomException.class,
            e -> assertThat(e.exitStatus()).isEqualTo(LogloomException.BAD_INPUT));
  }
}
