package io.logloom.core.settings;

import java.util.Optional;

/**
 * One setting. A public constant of this type in a class that {@link SettingRegistry} lists is all
 * that it takes to have it checked and documented.
 *
 * @param defaultValue as it would be written in the site file; may refer to others as {@code
 *     ${key}}
 */
public record Setting<T>(String key, String defaultValue, SettingType<T> type, String description) {
  /** A setting that is empty by default. */
  static <T> Setting<Optional<T>> optional(String key, SettingType<T> type, String description) {
    return new Setting<>(key, "", type.optional(), description);
  }
}
