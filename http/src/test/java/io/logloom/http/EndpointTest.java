package io.logloom.http;

import static io.logloom.http.AccessRule.PUBLIC;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.net.Socket;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class EndpointTest {
  private static final String PROXY = "https://logs.example.com";

  @Test
  void beyondLoopbackTokensNeedTls() {
    Settings open =
        Settings.of(Map.of("router.bind.address", "0.0.0.0", "collector.bind.address", "0.0.0.0"));
    assertThatThrownBy(() -> Endpoint.ofMaster(open))
        .hasMessageContainingAll("in clear", "router.ssl.certificate", "router.proxy.url");
    assertThatThrownBy(() -> Endpoint.ofCollector(open, 0))
        .hasMessageContainingAll("in clear", "collector.http.tls", "collector.proxy.url");

    Settings proxied =
        Settings.of(Map.of("router.bind.address", "0.0.0.0", "router.proxy.url", PROXY));
    assertThat(Endpoint.ofMaster(proxied).isSecure()).isTrue();
    proxied =
        Settings.of(Map.of("collector.bind.address", "0.0.0.0", "collector.proxy.url", PROXY));
    assertThat(Endpoint.ofCollector(proxied, 0).isSecure()).isTrue();
  }

  @Test
  void aKeyWithoutItsCertificateIsAMistake() {
    assertThatThrownBy(() -> Endpoint.ofMaster(Settings.of(Map.of("router.ssl.key", "key.pem"))))
        .hasMessageContaining("router.ssl.certificate must name a readable file");
  }

  @Test
  void theProxysNameIsOursWhetherItPassesThatOnOrNot() throws IOException {
    Router router = new Router(Router.Guard.OPEN);
    router.get("/", PUBLIC, request -> Response.text("OK"));
    Settings settings =
        Settings.of(Map.of("router.bind.port", "0", "router.proxy.url", PROXY + "/"));
    try (ApiServer server =
        ApiServer.start(Endpoint.ofMaster(settings), router, ReadAdmission.NONE)) {
      assertThat(ask(server, "logs.example.com", PROXY)).startsWith("HTTP/1.1 200");
      assertThat(ask(server, "127.0.0.1", PROXY)).startsWith("HTTP/1.1 200");
      assertThat(ask(server, "other.example.com", PROXY)).startsWith("HTTP/1.1 403");
      assertThat(ask(server, "127.0.0.1", PROXY + ".other.example")).startsWith("HTTP/1.1 403");
    }
  }

  private static String ask(ApiServer server, String host, String origin) throws IOException {
    String request = "GET / HTTP/1.1\r\nConnection: close\r\nHost: %s\r\nOrigin: %s\r\n\r\n";
    try (Socket socket = new Socket(server.url().getHost(), server.url().getPort())) {
      socket.getOutputStream().write(request.formatted(host, origin).getBytes(US_ASCII));
      return new String(socket.getInputStream().readAllBytes(), US_ASCII);
    }
  }
}
