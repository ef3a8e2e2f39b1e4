package io.logloom.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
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
  void aBadUrlIsBadInput() {
    assertThatThrownBy(() -> new MasterClient("ftp://localhost", null))
        .isInstanceOfSatisfying(
            LogloomException.class,
            e -> assertThat(e.exitStatus()).isEqualTo(LogloomException.BAD_INPUT));
  }
}
