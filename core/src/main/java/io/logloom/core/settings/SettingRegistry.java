package io.logloom.core.settings;

import static java.util.Comparator.comparing;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** All the keys that Logloom knows. */
final class SettingRegistry {
  static final List<Class<?>> GROUPS =
      List.of(
          ClusterSettings.class,
          CollectorSettings.class,
          HarvesterSettings.class,
          KafkaSettings.class,
          KerberosSettings.class,
          MasterSettings.class,
          PipelineSettings.class,
          AlertSettings.class,
          SaverSettings.class,
          StoreSettings.class,
          SupervisorSettings.class,
          AccessSettings.class,
          SignInSettings.class,
          VaultSettings.class);

  static final List<Setting<?>> ALL =
      GROUPS.stream().flatMap(group -> declaredIn(group).stream()).toList();

  /** The settings that no saver reads. */
  private static final List<Setting<?>> MASTER_ONLY =
      Stream.of(
              declaredIn(CollectorSettings.class),
              declaredIn(HarvesterSettings.class),
              declaredIn(MasterSettings.class),
              declaredIn(SignInSettings.class),
              List.<Setting<?>>of(AccessSettings.ADMIN_TOKEN_FILE, AccessSettings.STORE_ACLS),
              declaredIn(PipelineSettings.class),
              declaredIn(AlertSettings.class),
              declaredIn(SupervisorSettings.class),
              List.<Setting<?>>of(
                  ClusterSettings.LOCAL_DATA_DIR,
                  KafkaSettings.PARTITIONS,
                  KafkaSettings.TRIM_MARGIN,
                  KafkaSettings.OPEN_TOPIC_ALLOWED,
                  SaverSettings.INSTANCES,
                  SaverSettings.MAX_INSTANCES))
          .flatMap(List::stream)
          .toList();

  /** CDAP's log settings for machinery that Logloom does without. Copying them over is harmless. */
  static final List<String> UNUSED_PREFIXES =
      List.of(
          "kafka.server.",
          "kafka.zookeeper.",
          "log.base.dir",
          "log.buffer.",
          "log.publisher.",
          "log.query.server.",
          "log.queue.size",
          "log.saver.status.",
          "log.tms.",
          "master.service.max.instances",
          "master.service.num.cores",
          "system.log.process.retry.policy.");

  private SettingRegistry() {}

  static List<Setting<?>> declaredIn(Class<?> group) {
    List<Setting<?>> settings = new ArrayList<>();
    for (Field field : group.getFields()) {
      try {
        if (field.get(null) instanceof Setting<?> setting) {
          settings.add(setting);
        }
      } catch (IllegalAccessException e) {
        throw new LinkageError(field + " is public", e);
      }
    }
    return settings;
  }

  /** Whether the value of this key has an effect. */
  static boolean uses(String key) {
    return key.startsWith(KafkaSettings.CLIENT_PREFIX)
        || PipelineSettings.isProperty(key)
        || ALL.stream().anyMatch(setting -> setting.key().equals(key));
  }

  static boolean concernsSavers(String key) {
    return !PipelineSettings.isProperty(key)
        && MASTER_ONLY.stream().map(Setting::key).noneMatch(key::equals);
  }

  /** A harvester may read the store, as a saver does. */
  static boolean concernsHarvesters(String key) {
    return concernsSavers(key)
        || key.equals(HarvesterSettings.MEMORY_MB.key())
        || key.equals(HarvesterSettings.CORES.key());
  }

  static boolean concernsCollectors(String key) {
    Stream<Setting<?>> read =
        Stream.of(
                ClusterSettings.class,
                CollectorSettings.class,
                KafkaSettings.class,
                KerberosSettings.class)
            .flatMap(group -> declaredIn(group).stream())
            .filter(setting -> !setting.equals(CollectorSettings.INSTANCES));
    return key.startsWith(KafkaSettings.CLIENT_PREFIX)
        || Stream.concat(read, Stream.of(SaverSettings.QUEUE, AccessSettings.ENABLED))
            .map(Setting::key)
            .anyMatch(key::equals);
  }

  static boolean knows(String key) {
    return uses(key)
        || KerberosSettings.CDAP_KEYS.containsKey(key)
        || UNUSED_PREFIXES.stream().anyMatch(key::startsWith);
  }

  static String closestTo(String key) {
    var distance = LevenshteinDistance.getDefaultInstance();
    return Collections.min(ALL, comparing(setting -> distance.apply(key, setting.key()))).key();
  }
}
