package io.logloom.it.collector;

import static io.logloom.it.harness.Product.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Sockets;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** What the collector's tests have in common. */
final class Fixtures {
  static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private Fixtures() {}

  /** A certificate and its key, made as an admin would, and a free port to use them on. */
  record Tls(Path certificate, Path key, int port) {
    static Tls create() throws IOException {
      Path directory = Product.newDirectory("tls-");
      Tls tls =
          new Tls(directory.resolve("cert.pem"), directory.resolve("key.pem"), Sockets.freePort());
      List<String> request =
          List.of("req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" "));
      run(Product.packaged(), "openssl", request, "-keyout", tls.key, "-out", tls.certificate);
      return tls;
    }

    String[] sandboxOptions() {
      return new String[] {
        "--set=collector.syslog.tls.port=" + port,
        "--set=collector.tls.certificate=" + certificate,
        "--set=collector.tls.key=" + key
      };
    }

    void send(String text) throws IOException, GeneralSecurityException {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      try (var pem = Files.newInputStream(certificate)) {
        trusted.setCertificateEntry(
            "collector", CertificateFactory.getInstance("X.509").generateCertificate(pem));
      }
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      try (Socket socket = context.getSocketFactory().createSocket(LOOPBACK, port)) {
        socket.getOutputStream().write(text.getBytes(UTF_8));
        socket.shutdownOutput();
        socket.getInputStream().readAllBytes();
      }
    }
  }

  /** Runs another program, which has to succeed. */
  static Outcome run(Product environment, String program, Object... arguments) {
    try (Command command = environment.startThrough(Path.of(program), arguments)) {
      return command.await().succeeded();
    }
  }

  /** The events that match now, oldest first. */
  static List<JsonNode> search(RunningSandbox sandbox, String query) throws IOException {
    String path = "/v3/search?since=all&limit=0&q=" + URLEncoder.encode(query, UTF_8);
    return Lists.reverse(Outcome.parseLines(sandbox.fetch(path)));
  }

  /** The events that match, once there are so many. */
  static List<JsonNode> await(RunningSandbox sandbox, String query, int count) {
    return eventually().until(() -> search(sandbox, query), events -> events.size() >= count);
  }

  /** The texts at these JSON pointers, without their first slashes. */
  static List<String> parts(JsonNode event, String... pointers) {
    return Arrays.stream(pointers).map(pointer -> event.at("/" + pointer).asText()).toList();
  }

  static List<String> messages(List<JsonNode> events) {
    return events.stream().map(event -> event.path("message").asText()).toList();
  }
}
