package io.logloom.runnables.collector.syslog;

import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.Settings;
import io.logloom.http.TlsFiles;
import io.netty.handler.ssl.SslContext;
import java.util.Optional;

/** The certificate and key for syslog over TLS. */
public final class SyslogTls {
  private SyslogTls() {}

  /** Nothing while TLS is off. Fails as {@link TlsFiles} does. */
  public static Optional<SslContext> load(Settings settings) {
    return settings
        .get(CollectorSettings.TLS_PORT)
        .map(
            port ->
                TlsFiles.serving(
                    settings, CollectorSettings.TLS_CERTIFICATE, CollectorSettings.TLS_KEY));
  }
}
