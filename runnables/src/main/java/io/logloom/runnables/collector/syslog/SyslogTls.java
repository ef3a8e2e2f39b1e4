package io.logloom.runnables.collector.syslog;

import com.google.common.base.Throwables;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.core.settings.Setting;
import io.logloom.core.settings.Settings;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** The certificate and key for syslog over TLS. */
public final class SyslogTls {
  private SyslogTls() {}

  /**
   * Nothing while TLS is off.
   *
   * @throws InvalidSettingsException if a file is missing or is not what it should be
   */
  public static Optional<SslContext> load(Settings settings) {
    if (settings.get(CollectorSettings.TLS_PORT).isEmpty()) {
      return Optional.empty();
    }
    File certificate = file(settings, CollectorSettings.TLS_CERTIFICATE);
    File key = file(settings, CollectorSettings.TLS_KEY);
    try {
      return Optional.of(SslContextBuilder.forServer(certificate, key).build());
    } catch (SSLException | IllegalArgumentException e) {
      throw invalid(
          "%s must be a PEM certificate, and %s its key in unencrypted PKCS #8: %s"
              .formatted(certificate, key, Throwables.getRootCause(e).getMessage()));
    }
  }

  private static File file(Settings settings, Setting<Optional<Path>> setting) {
    return settings
        .get(setting)
        .filter(Files::isReadable)
        .orElseThrow(
            () ->
                invalid(
                    "%s must name a readable file, since %s is set"
                        .formatted(setting.key(), CollectorSettings.TLS_PORT.key())))
        .toFile();
  }

  private static InvalidSettingsException invalid(String mistake) {
    return new InvalidSettingsException(List.of(mistake));
  }
}
