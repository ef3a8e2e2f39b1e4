package io.logloom.http;

import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.core.settings.MasterSettings;
import io.logloom.core.settings.Settings;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens, and what protects the way there. Settings under which credentials would
 * cross the network in clear are an {@link InvalidSettingsException}.
 *
 * @param proxy the origin of a proxy in front that ends TLS
 */
public record Endpoint(InetSocketAddress address, @Nullable SSLContext tls, @Nullable URI proxy) {
  public static Endpoint plain(InetSocketAddress address) {
    return new Endpoint(address, null, null);
  }

  public static Endpoint ofMaster(Settings settings) {
    boolean secured =
        settings.get(MasterSettings.TLS_CERTIFICATE).isPresent()
            || settings.get(MasterSettings.TLS_KEY).isPresent();
    Endpoint endpoint =
        new Endpoint(
            new InetSocketAddress(
                settings.get(MasterSettings.BIND_ADDRESS),
                settings.get(secured ? MasterSettings.TLS_PORT : MasterSettings.BIND_PORT)),
            secured
                ? TlsFiles.serving(settings, MasterSettings.TLS_CERTIFICATE, MasterSettings.TLS_KEY)
                    .context()
                : null,
            settings.get(MasterSettings.PROXY_URL).orElse(null));
    return endpoint.unlessExposed(
        settings,
        "set %s and %s, or behind a proxy that ends TLS %s"
            .formatted(
                MasterSettings.TLS_CERTIFICATE.key(),
                MasterSettings.TLS_KEY.key(),
                MasterSettings.PROXY_URL.key()));
  }

  public static Endpoint ofCollector(Settings settings, int port) {
    Endpoint endpoint =
        new Endpoint(
            new InetSocketAddress(settings.get(CollectorSettings.BIND_ADDRESS), port),
            settings.get(CollectorSettings.HTTP_TLS)
                ? TlsFiles.serving(
                        settings, CollectorSettings.TLS_CERTIFICATE, CollectorSettings.TLS_KEY)
                    .context()
                : null,
            settings.get(CollectorSettings.PROXY_URL).orElse(null));
    return settings.get(CollectorSettings.HTTP_CLEARTEXT)
        ? endpoint
        : endpoint.unlessExposed(
            settings,
            "set %s, or behind a proxy that ends TLS %s"
                .formatted(CollectorSettings.HTTP_TLS.key(), CollectorSettings.PROXY_URL.key()));
  }

  /** Whether clients speak TLS, to this server or to its proxy. */
  public boolean isSecure() {
    return tls != null || proxy != null;
  }

  boolean isLoopback() {
    return !address.isUnresolved() && address.getAddress().isLoopbackAddress();
  }

  private Endpoint unlessExposed(Settings settings, String remedy) {
    // An address that does not resolve gets its own message, when it is bound.
    if (settings.get(AccessSettings.ENABLED)
        && !isSecure()
        && !isLoopback()
        && !address.isUnresolved()) {
      throw new InvalidSettingsException(
          List.of(
              "Listening on %s without TLS would have tokens cross the network in clear; %s"
                  .formatted(address.getHostString(), remedy)));
    }
    return this;
  }
}
