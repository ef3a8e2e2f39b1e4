package io.logloom.core.settings;

/** The master and its HTTP API. */
public final class MasterSettings {
  public static final Setting<String> BIND_ADDRESS =
      new Setting<>(
          "router.bind.address",
          "127.0.0.1",
          SettingType.text(),
          "The address that the HTTP API listens on.");

  public static final Setting<Integer> BIND_PORT =
      new Setting<>(
          "router.bind.port", "11015", SettingType.integer(0, 65_535), "The port of the HTTP API.");

  public static final Setting<String> LOG_PATTERN =
      new Setting<>(
          "log.pattern",
          "%d{ISO8601} - %-5p [%t:%c{1}@%L] - %m%n",
          SettingType.text(),
          "The Logback pattern in which CDAP's routes give events as text.");

  private MasterSettings() {}
}
