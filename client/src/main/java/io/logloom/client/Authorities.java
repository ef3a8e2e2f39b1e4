package io.logloom.client;

import static io.logloom.client.LogloomException.badInput;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** A site's own certificate authorities. */
public final class Authorities {
  private Authorities() {}

  /** Sockets that trust the certificates in this PEM file, and no others. */
  public static SSLSocketFactory trusting(Path file) {
    try {
      byte[] pem = Files.readString(file).replace("\uFEFF", "").getBytes(UTF_8);
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(pem))) {
        trusted.setCertificateEntry("authority " + trusted.size(), certificate);
      }
      if (trusted.size() == 0) {
        throw new CertificateException("It is empty");
      }
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (IOException | GeneralSecurityException e) {
      throw badInput("Cannot read PEM certificates from %s (%s)".formatted(file, e), e);
    }
  }
}
