package io.logloom.core.settings;

import io.logloom.publish.KafkaSecurity;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Logloom's identity on a Kerberos cluster. */
public final class KerberosSettings {
  public static final Setting<Optional<String>> PRINCIPAL =
      Setting.optional(
          KafkaSecurity.PRINCIPAL,
          SettingType.matching(
              "a principal such as logloom/_HOST@EXAMPLE.COM", "[\\w.$-]+(/[\\w.-]+)?(@[\\w.-]+)?"),
          "The service's principal, for Hadoop, ZooKeeper and Kafka; `_HOST` is this machine. Empty turns Kerberos off. Also read as `cdap.master.kerberos.principal`.");

  public static final Setting<Optional<Path>> KEYTAB =
      Setting.optional(
          KafkaSecurity.KEYTAB,
          SettingType.path(),
          "That principal's keytab. Savers and collectors get a copy; programs never do. Also read as `cdap.master.kerberos.keytab`.");

  public static final Setting<String> ZOOKEEPER_SERVICE =
      new Setting<>(
          "kerberos.zookeeper.service.name",
          "zookeeper",
          SettingType.matching("a name of letters, digits, '.', '_' and '-'", "[\\w.-]+"),
          "The first part of the ZooKeeper servers' principals.");

  /** Our keys, by CDAP's. */
  static final Map<String, String> CDAP_KEYS =
      Map.of(
          "cdap.master.kerberos.principal", PRINCIPAL.key(),
          "cdap.master.kerberos.keytab", KEYTAB.key());

  private KerberosSettings() {}

  public static boolean isOn(Settings settings) {
    return settings.get(PRINCIPAL).isPresent();
  }

  /** Takes over CDAP's keys, and names the host here, since containers get this host's keytab. */
  static void adopt(Map<String, String> given, List<String> mistakes) {
    CDAP_KEYS.forEach(
        (theirs, ours) -> {
          if (given.containsKey(theirs)) {
            given.putIfAbsent(ours, given.get(theirs));
          }
        });
    try {
      given.put(PRINCIPAL.key(), KafkaSecurity.onThisHost(given.getOrDefault(PRINCIPAL.key(), "")));
    } catch (UnknownHostException e) {
      mistakes.add(PRINCIPAL.key() + " has _HOST, but this host has no name: " + e.getMessage());
    }
  }
}
