package io.logloom.it.signin;

import io.logloom.core.settings.MasterSettings;
import io.logloom.core.settings.Settings;
import io.logloom.http.TlsFiles;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;

/** A self-signed certificate and its key, made as an admin would. */
public record SelfSignedCertificate(Path certificate, Path key) {
  public static SelfSignedCertificate ofLoopback() {
    Path directory = Product.newDirectory("identity-");
    SelfSignedCertificate made =
        new SelfSignedCertificate(directory.resolve("cert.pem"), directory.resolve("key.pem"));
    String request =
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=DNS:localhost,IP:127.0.0.1";
    try (Command openssl =
        Product.packaged()
            .startThrough(
                Path.of("openssl"),
                List.of(request.split(" ")),
                "-keyout",
                made.key,
                "-out",
                made.certificate)) {
      openssl.await().succeeded();
    }
    return made;
  }

  SSLContext serving() {
    Settings settings =
        Settings.of(
            Map.of(
                "router.ssl.certificate",
                certificate.toString(),
                "router.ssl.key",
                key.toString()));
    return TlsFiles.serving(settings, MasterSettings.TLS_CERTIFICATE, MasterSettings.TLS_KEY)
        .context();
  }
}
