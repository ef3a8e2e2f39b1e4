package io.logloom.core.settings;

import java.util.Optional;

/** Alerts and their mail. Settings travel to every container, so none of these is a secret. */
public final class AlertSettings {
  /** How the connection to the mail server is protected. */
  public enum SmtpSecurity {
    AUTO,
    STARTTLS,
    TLS,
    NONE
  }

  public static final Setting<String> FILE =
      new Setting<>(
          "alerts.file",
          "alerts.yml",
          SettingType.text(),
          "The rules. A relative path starts in the configuration directory.");

  public static final Setting<Optional<String>> SILENCED_FILE =
      Setting.optional(
          "alerts.silenced.applications.file",
          SettingType.text(),
          "A file that names, one a line, applications whose rules notify nobody.");

  public static final Setting<Optional<String>> LINK =
      Setting.optional(
          "alerts.link.url",
          SettingType.matching("an http or https URL", "https?://[^\\s?#]+"),
          "The web UI as the readers of notifications reach it. If empty, the address that the master listens on.");

  public static final Setting<Optional<String>> SMTP_SERVER =
      Setting.optional(
          "alerts.smtp.server", SettingType.matching("a host", "[\\w.-]+"), "The mail server.");

  public static final Setting<Integer> SMTP_PORT =
      new Setting<>("alerts.smtp.port", "25", SettingType.integer(1, 65_535), "Its port.");

  public static final Setting<SmtpSecurity> SMTP_SECURITY =
      new Setting<>(
          "alerts.smtp.security",
          "auto",
          SettingType.oneOf(SmtpSecurity.class),
          "`auto` is TLS on port 465, and otherwise STARTTLS if a password would leave this machine.");

  public static final Setting<Optional<String>> SMTP_USER =
      Setting.optional(
          "alerts.smtp.user", SettingType.text(), "Who logs in, if there is a password.");

  public static final Setting<Optional<String>> SMTP_PASSWORD_FILE =
      Setting.optional(
          "alerts.smtp.password.file",
          SettingType.text(),
          "A file that holds the password. If empty, the environment variable `SMTP_PASSWORD` does.");

  public static final Setting<Optional<String>> SMTP_FROM =
      Setting.optional(
          "alerts.smtp.from",
          SettingType.matching("a mail address", ".+@.+"),
          "The sender. If empty, the user where that is an address, or else `logloom` at this host.");

  private AlertSettings() {}
}
