package io.logloom.master.cluster.yarn;

import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** The keytab and Kafka's key stores, of which the service's containers get copies. */
final class SecurityFiles {
  private SecurityFiles() {}

  /** By the keys of the settings that name them. */
  static Map<String, Path> of(Settings settings) {
    Map<String, Path> files = new TreeMap<>();
    settings
        .get(KerberosSettings.KEYTAB)
        .ifPresent(keytab -> files.put(KerberosSettings.KEYTAB.key(), keytab));
    settings
        .withPrefix(KafkaSettings.CLIENT_PREFIX)
        .forEach(
            (key, value) -> {
              if (key.matches("ssl\\.(key|trust)store\\.location")
                  && Files.isRegularFile(Path.of(value))) {
                files.put(KafkaSettings.CLIENT_PREFIX + key, Path.of(value));
              }
            });
    return files;
  }
}
