package io.logloom.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A certificate and its key, made as an admin would, and a free port to use them on. */
public record Tls(Path certificate, Path key, int port) {
  public static Tls create() throws IOException {
    Path directory = Product.newDirectory("tls-");
    Tls tls =
        new Tls(directory.resolve("cert.pem"), directory.resolve("key.pem"), Sockets.freePort());
    List<String> request =
        List.of("req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" "));
    try (Command openssl =
        Product.packaged()
            .startThrough(
                Path.of("openssl"), request, "-keyout", tls.key, "-out", tls.certificate)) {
      openssl.await().succeeded();
    }
    return tls;
  }

  public Map<String, Object> settings() {
    return Map.of(
        "collector.syslog.tls.port",
        port,
        "collector.tls.certificate",
        certificate,
        "collector.tls.key",
        key);
  }

  public String[] sandboxOptions() {
    return settings().entrySet().stream().map(setting -> "--set=" + setting).toArray(String[]::new);
  }

  /** Makes clients that trust this certificate. */
  public SocketFactory trustingSockets() throws IOException, GeneralSecurityException {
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
    return context.getSocketFactory();
  }

  public void send(String text) throws IOException, GeneralSecurityException {
    try (Socket socket = trustingSockets().createSocket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write(text.getBytes(UTF_8));
      socket.shutdownOutput();
      socket.getInputStream().readAllBytes();
    }
  }
}
