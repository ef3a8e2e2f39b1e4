package io.logloom.core.settings;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** How people prove who they are. */
public final class SignInSettings {
  public static final Setting<Duration> SESSION_LIFE =
      new Setting<>(
          "security.session.life.ms",
          "43200000",
          SettingType.millis(1_000, Duration.ofDays(7).toMillis()),
          "How long a sign-in lasts, in the web UI and after `logloom login`.");

  public static final Setting<Optional<Path>> SPNEGO_KEYTAB =
      Setting.optional(
          "security.spnego.keytab",
          SettingType.path(),
          "A keytab with `HTTP/HOST` for each name that the master is called by. Empty turns signing in by Kerberos ticket off.");

  public static final Setting<Optional<URI>> LDAP_URL =
      Setting.optional(
          "security.ldap.url",
          SettingType.origin("ldaps?", "ldaps://ldap.example.com"),
          "The directory that checks passwords; `ldap://` to another host uses StartTLS. Empty turns passwords off.");

  public static final Setting<Optional<Path>> LDAP_CA =
      Setting.optional(
          "security.ldap.ca.file",
          SettingType.path(),
          "The PEM file of the authority that signed the directory's certificate. Empty trusts those that Java does.");

  public static final Setting<Optional<String>> LDAP_BASE =
      Setting.optional(
          "security.ldap.user.base",
          SettingType.text(),
          "The entry below which people are found, such as `ou=people,dc=example,dc=com`.");

  public static final Setting<String> LDAP_ATTRIBUTE =
      new Setting<>(
          "security.ldap.user.attribute",
          "uid",
          SettingType.matching("an attribute's name", "[A-Za-z][A-Za-z0-9-]*"),
          "The attribute with a person's name in Hadoop; `sAMAccountName` in Active Directory.");

  public static final Setting<String> LDAP_FILTER =
      new Setting<>(
          "security.ldap.user.filter",
          "(objectClass=*)",
          SettingType.matching("an LDAP filter in parentheses", "\\([^{}]+\\)"),
          "What else an entry has to match to sign in, such as membership of a group.");

  public static final Setting<Optional<String>> LDAP_BIND_DN =
      Setting.optional(
          "security.ldap.bind.dn",
          SettingType.text(),
          "The account with which the master looks people up. Empty searches anonymously.");

  public static final Setting<Optional<Path>> LDAP_BIND_PASSWORD =
      Setting.optional(
          "security.ldap.bind.password.file",
          SettingType.path(),
          "The file whose first line is that account's password.");

  private SignInSettings() {}
}
