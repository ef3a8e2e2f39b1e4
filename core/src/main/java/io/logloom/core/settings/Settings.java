package io.logloom.core.settings;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/** The value of every setting, expanded and checked. Immutable. */
public final class Settings {
  /** The later file wins. */
  private static final List<String> SITE_FILES = List.of("cdap-site.xml", "logloom-site.xml");

  private final SortedMap<String, String> values;

  private Settings(SortedMap<String, String> values) {
    this.values = values;
  }

  /**
   * The defaults, overridden by the site files in {@code directory} and then by {@code overrides}.
   *
   * @throws InvalidSettingsException naming all mistakes
   */
  public static Settings load(Path directory, Map<String, String> overrides) {
    Map<String, String> given = new HashMap<>();
    Set<String> meantForUs = new TreeSet<>(overrides.keySet());
    List<String> mistakes = new ArrayList<>();
    for (String name : SITE_FILES) {
      Map<String, String> file = read(directory.resolve(name), mistakes);
      given.putAll(file);
      // Most of CDAP's file configures the rest of CDAP.
      if (name.startsWith("logloom")) {
        meantForUs.addAll(file.keySet());
      }
    }
    given.putAll(overrides);
    KerberosSettings.adopt(given, mistakes);
    return checked(given, meantForUs, mistakes);
  }

  /** The defaults, overridden by {@code given}. Also the inverse of {@link #toMap}. */
  public static Settings of(Map<String, String> given) {
    return checked(given, new TreeSet<>(given.keySet()), new ArrayList<>());
  }

  public <T> T get(Setting<T> setting) {
    return setting.type().parser().apply(requireNonNull(values.get(setting.key())));
  }

  /** The settings whose keys start with {@code prefix}, by the rest of their keys. */
  public Map<String, String> withPrefix(String prefix) {
    return values.entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(prefix))
        .collect(
            Collectors.toMap(
                entry -> entry.getKey().substring(prefix.length()), Map.Entry::getValue));
  }

  /** Everything, for another process to rebuild these settings from. May hold Kafka's secrets. */
  public SortedMap<String, String> toMap() {
    return new TreeMap<>(values);
  }

  /** The settings whose change relaunches the savers. */
  public SortedMap<String, String> concerningSavers() {
    return new TreeMap<>(Maps.filterKeys(values, SettingRegistry::concernsSavers));
  }

  /** The settings whose change relaunches the harvesters. */
  public SortedMap<String, String> concerningHarvesters() {
    return new TreeMap<>(Maps.filterKeys(values, SettingRegistry::concernsHarvesters));
  }

  /** The settings whose change relaunches the collectors. */
  public SortedMap<String, String> concerningCollectors() {
    return new TreeMap<>(Maps.filterKeys(values, SettingRegistry::concernsCollectors));
  }

  private static Map<String, String> read(Path file, List<String> mistakes) {
    Map<String, String> properties = new HashMap<>();
    if (Files.exists(file)) {
      try {
        Configuration site = new Configuration(false);
        site.addResource(file.toUri().toURL());
        site.forEach(property -> properties.put(property.getKey(), property.getValue()));
      } catch (IOException | RuntimeException e) {
        String cause = String.valueOf(Throwables.getRootCause(e).getMessage());
        mistakes.add("%s cannot be read: %s".formatted(file, cause.replaceAll("\\s+", " ")));
      }
    }
    return properties;
  }

  private static Settings checked(
      Map<String, String> given, Set<String> meantForUs, List<String> mistakes) {
    Configuration expander = new Configuration(false);
    SettingRegistry.ALL.forEach(setting -> expander.set(setting.key(), setting.defaultValue()));
    given.forEach(expander::set);
    SortedMap<String, String> values = new TreeMap<>();
    for (Map.Entry<String, String> property : expander) {
      if (SettingRegistry.uses(property.getKey())) {
        values.put(property.getKey(), expand(expander, property));
      }
    }

    for (String key : meantForUs) {
      boolean variable = given.values().stream().anyMatch(text -> text.contains("${" + key + "}"));
      if (!SettingRegistry.knows(key) && !variable) {
        mistakes.add(
            "%s is not a setting; did you mean %s?".formatted(key, SettingRegistry.closestTo(key)));
      }
    }
    Settings settings = new Settings(values);
    Set<Setting<?>> invalid = new HashSet<>();
    for (Setting<?> setting : SettingRegistry.ALL) {
      try {
        settings.get(setting);
      } catch (IllegalArgumentException e) {
        invalid.add(setting);
        mistakes.add(settings.mistake(setting, setting.type().allowed()));
      }
    }
    if (!invalid.contains(SaverSettings.INSTANCES)
        && !invalid.contains(SaverSettings.MAX_INSTANCES)
        && !invalid.contains(KafkaSettings.PARTITIONS)) {
      int most = SaverSettings.mostInstances(settings, settings.get(KafkaSettings.PARTITIONS));
      if (settings.get(SaverSettings.INSTANCES) > most) {
        String limits =
            KafkaSettings.PARTITIONS.key() + " and " + SaverSettings.MAX_INSTANCES.key();
        mistakes.add(
            settings.mistake(SaverSettings.INSTANCES, "from 1 to " + most + ", within " + limits));
      }
    }
    if (!mistakes.isEmpty()) {
      throw new InvalidSettingsException(mistakes);
    }
    return settings;
  }

  private static String expand(Configuration expander, Map.Entry<String, String> property) {
    try {
      return expander.getTrimmed(property.getKey());
    } catch (IllegalStateException e) {
      throw new InvalidSettingsException(
          List.of(property.getKey() + " refers to itself through '" + property.getValue() + "'"));
    }
  }

  private String mistake(Setting<?> setting, String allowed) {
    return "%s is '%s'; it must be %s".formatted(setting.key(), values.get(setting.key()), allowed);
  }
}
