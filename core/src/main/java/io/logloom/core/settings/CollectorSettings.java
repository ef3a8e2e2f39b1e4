package io.logloom.core.settings;

import io.logloom.record.StreamId;
import java.net.URI;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Optional;

/** The collectors, which take events over HTTP and syslog. */
public final class CollectorSettings {
  public static final int MOST_INSTANCES = 100;

  private static final SettingType<Integer> PORT = SettingType.integer(1, 65_535);

  private static final SettingType<String> NAMESPACE =
      new SettingType<>(
          "1 to 80 bytes without a '/'", name -> new StreamId(name, "any", "any").namespace());

  public static final Setting<String> BIND_ADDRESS =
      new Setting<>(
          "collector.bind.address",
          "127.0.0.1",
          SettingType.text(),
          "The address that a collector listens on; `0.0.0.0` for all.");

  public static final Setting<Integer> BIND_PORT =
      new Setting<>(
          "collector.bind.port",
          "9085",
          SettingType.integer(0, 65_535),
          "A collector's HTTP port; 0 takes a free one.");

  public static final Setting<Integer> INSTANCES =
      new Setting<>(
          "collector.num.instances",
          "0",
          SettingType.integer(0, MOST_INSTANCES),
          "Collectors that the master keeps running in YARN, in the savers' queue.");

  public static final Setting<Integer> MEMORY_MB =
      new Setting<>(
          "collector.container.memory.mb",
          "1024",
          SettingType.integer(512, 65_536),
          "The memory of a collector's container.");

  public static final Setting<Integer> CORES =
      new Setting<>(
          "collector.container.num.cores",
          "1",
          SettingType.integer(1, 256),
          "The virtual cores of a collector's container.");

  public static final Setting<Optional<Integer>> PULSE_PORT =
      Setting.optional(
          "collector.pulse.port",
          PORT,
          "The port for Pulse's appenders, which present no token. Empty turns it off.");

  public static final Setting<String> PULSE_NAMESPACE =
      new Setting<>(
          "collector.pulse.namespace",
          StreamId.DEFAULT_NAMESPACE,
          NAMESPACE,
          "The namespace that all events on that port go to.");

  public static final Setting<AddressRanges> PULSE_SENDERS =
      new Setting<>(
          "collector.pulse.allow",
          "",
          AddressRanges.TYPE,
          "The addresses that may use that port. Empty allows all.");

  public static final Setting<Optional<Integer>> SYSLOG_PORT =
      Setting.optional(
          "collector.syslog.port",
          PORT,
          "The port for syslog over UDP and TCP. Empty turns both off.");

  public static final Setting<String> SYSLOG_NAMESPACE =
      new Setting<>(
          "collector.syslog.namespace",
          StreamId.DEFAULT_NAMESPACE,
          NAMESPACE,
          "The namespace that all syslog messages go to.");

  public static final Setting<AddressRanges> SYSLOG_SENDERS =
      new Setting<>(
          "collector.syslog.allow",
          "",
          AddressRanges.TYPE,
          "The addresses that may send syslog. Empty allows all.");

  public static final Setting<Optional<ZoneId>> SYSLOG_ZONE =
      Setting.optional(
          "collector.syslog.timezone",
          new SettingType<>("a zone such as Europe/Berlin", CollectorSettings::zone),
          "The zone of syslog times that name none. Empty is the collector's own.");

  public static final Setting<Optional<Integer>> TLS_PORT =
      Setting.optional(
          "collector.syslog.tls.port", PORT, "The port for syslog over TLS. Empty turns it off.");

  public static final Setting<Boolean> HTTP_TLS =
      new Setting<>(
          "collector.http.tls", "false", SettingType.flag(), "Whether the HTTP port speaks TLS.");

  public static final Setting<Boolean> HTTP_CLEARTEXT =
      new Setting<>(
          "collector.http.cleartext.allowed",
          "false",
          SettingType.flag(),
          "Lets the HTTP port take tokens beyond loopback without TLS. Logloom's own senders send none that way.");

  public static final Setting<Optional<URI>> PROXY_URL =
      Setting.optional(
          "collector.proxy.url",
          SettingType.origin("https", "https://collectors.example.com"),
          "Where senders reach a proxy that ends TLS in front of the HTTP port. They are given this URL in place of the collector's own.");

  public static final Setting<Optional<Path>> TLS_CERTIFICATE =
      Setting.optional(
          "collector.tls.certificate",
          SettingType.path(),
          "The PEM file with the certificate chain for syslog and HTTP over TLS.");

  public static final Setting<Optional<Path>> TLS_KEY =
      Setting.optional(
          "collector.tls.key",
          SettingType.path(),
          "The PEM file with that certificate's private key, in PKCS #8 and not encrypted.");

  private CollectorSettings() {}

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
