package io.logloom.it.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;

/** The Nagios plugin against masters that are in trouble. */
final class PluginIT {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final String PASSWORD = "changeit";

  private final Path directory = Product.newDirectory("plugin-");

  @Test
  void aServiceThatIsDownIsCriticalAndTlsIsCheckedUnlessTold() throws Exception {
    List<String> credentials = new CopyOnWriteArrayList<>();
    HttpServer server = selfSigned();
    server.createContext(
        "/v3/system/services/status",
        exchange -> {
          credentials.add(exchange.getRequestHeaders().getFirst("Authorization"));
          byte[] body = "{\"log.saver\":\"NOTOK\",\"master\":\"OK\"}".getBytes(UTF_8);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    try {
      String url = "https://127.0.0.1:" + server.getAddress().getPort();
      assertVerdict(check(Product.packaged(), "-u", url, "-T", "abc"), 3, "UNKNOWN: Cannot reach");
      assertThat(credentials).isEmpty();
      assertVerdict(
          check(Product.packaged(), "-u", url, "-T", "abc", "-k"),
          2,
          "CRITICAL: log.saver=NOTOK | services_ok=1;;;0;2");
      assertThat(credentials).containsExactly("Bearer abc");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aMasterThatHangsIsUnknown() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, LOOPBACK)) {
      Product product = Product.packaged().with("CHECK_CDAP_TIMEOUT", 1);
      assertVerdict(
          check(product, "-u", "127.0.0.1:" + silent.getLocalPort()),
          3,
          "UNKNOWN: No answer within 1 s");
    }
  }

  @Test
  void soIsAHostWithoutJava() throws IOException {
    assertVerdict(check(Product.packaged().with("JAVA_HOME", directory)), 3, "UNKNOWN: cannot run");
  }

  private Outcome check(Product product, Object... arguments) throws IOException {
    Path link = directory.resolve("check_cdap");
    if (Files.notExists(link)) {
      Files.createSymbolicLink(link, Product.HOME.resolve("bin/check_logloom"));
    }
    try (Command plugin = product.startThrough(link, arguments)) {
      return plugin.await();
    }
  }

  private static void assertVerdict(Outcome outcome, int status, String start) {
    assertThat(outcome.out()).hasLineCount(1).startsWith(start);
    assertThat(outcome.status()).isEqualTo(status);
  }

  private HttpServer selfSigned() throws Exception {
    Path keys = directory.resolve("keys.p12");
    Path keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
    try (Command command =
        Product.packaged()
            .startThrough(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=test",
                "-keystore",
                keys,
                "-storepass",
                PASSWORD)) {
      command.await().succeeded();
    }
    KeyManagerFactory managers =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(
        KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    HttpsServer server = HttpsServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    return server;
  }
}
