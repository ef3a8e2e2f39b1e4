package io.logloom.core.settings;

import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/** The master and its HTTP API. */
public final class MasterSettings {
  public static final Setting<String> BIND_ADDRESS =
      new Setting<>(
          "router.bind.address",
          "127.0.0.1",
          SettingType.text(),
          "The address that the HTTP API listens on. Beyond loopback, it needs [TLS](../operate/signing-in.md#tls).");

  public static final Setting<Integer> BIND_PORT =
      new Setting<>(
          "router.bind.port",
          "11015",
          SettingType.integer(0, 65_535),
          "The port of the HTTP API, without TLS.");

  public static final Setting<Integer> TLS_PORT =
      new Setting<>(
          "router.ssl.bind.port",
          "10443",
          SettingType.integer(0, 65_535),
          "Its port with TLS, in place of the other.");

  public static final Setting<Optional<Path>> TLS_CERTIFICATE =
      Setting.optional(
          "router.ssl.certificate",
          SettingType.path(),
          "The PEM file with the master's certificate chain. Empty turns TLS off.");

  public static final Setting<Optional<Path>> TLS_KEY =
      Setting.optional(
          "router.ssl.key",
          SettingType.path(),
          "The PEM file with that certificate's private key, in PKCS #8 and not encrypted.");

  public static final Setting<Optional<URI>> PROXY_URL =
      Setting.optional(
          "router.proxy.url",
          SettingType.origin("https", "https://logs.example.com"),
          "Where people reach a proxy that ends TLS in front of the master.");

  public static final Setting<String> LOG_PATTERN =
      new Setting<>(
          "log.pattern",
          "%d{ISO8601} - %-5p [%t:%c{1}@%L] - %m%n",
          SettingType.text(),
          "The Logback pattern in which CDAP's routes give events as text.");

  private MasterSettings() {}
}
