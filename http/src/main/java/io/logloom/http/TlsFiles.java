package io.logloom.http;

import com.google.common.base.Throwables;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.core.settings.Setting;
import io.logloom.core.settings.Settings;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;

/**
 * The PEM files that settings name. One that is missing, or is not what it should be, is an {@link
 * InvalidSettingsException}.
 */
public final class TlsFiles {
  private TlsFiles() {}

  /** For a server with this certificate chain and key. */
  public static JdkSslContext serving(
      Settings settings, Setting<Optional<Path>> certificate, Setting<Optional<Path>> key) {
    File chain = file(settings, certificate);
    File secret = file(settings, key);
    try {
      return build(SslContextBuilder.forServer(chain, secret));
    } catch (SSLException | IllegalArgumentException e) {
      throw invalid(
          "%s must be a PEM certificate, and %s its key in unencrypted PKCS #8: %s"
              .formatted(chain, secret, Throwables.getRootCause(e).getMessage()));
    }
  }

  /** For a client that trusts these authorities alone. */
  public static JdkSslContext trusting(Settings settings, Setting<Optional<Path>> authorities) {
    File file = file(settings, authorities);
    try {
      return build(SslContextBuilder.forClient().trustManager(file));
    } catch (SSLException | IllegalArgumentException e) {
      throw invalid(
          "%s must hold PEM certificates: %s"
              .formatted(file, Throwables.getRootCause(e).getMessage()));
    }
  }

  private static JdkSslContext build(SslContextBuilder builder) throws SSLException {
    return (JdkSslContext) builder.sslProvider(SslProvider.JDK).build();
  }

  private static File file(Settings settings, Setting<Optional<Path>> setting) {
    return settings
        .get(setting)
        .filter(Files::isReadable)
        .orElseThrow(() -> invalid(setting.key() + " must name a readable file, for TLS"))
        .toFile();
  }

  private static InvalidSettingsException invalid(String mistake) {
    return new InvalidSettingsException(List.of(mistake));
  }
}
