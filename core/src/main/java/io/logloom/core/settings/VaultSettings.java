package io.logloom.core.settings;

import io.logloom.core.event.Retention;

/** Redaction, and the vault that holds what it takes out. */
public final class VaultSettings {
  public static final Setting<String> ROOT =
      new Setting<>(
          "log.vault.root",
          "${log.collection.root}-vault",
          StoreSettings.LOCATION,
          "Where the originals of redacted events, the keys and the decorators are kept, for the service's user alone.");

  public static final Setting<Integer> RETENTION_DAYS =
      new Setting<>(
          "log.vault.retention.days",
          "7",
          SettingType.integer(0, Retention.MAX_DAYS),
          "How long originals and records that were set aside are kept. With 0, none are written.");

  public static final Setting<String> KEY_PROVIDER =
      new Setting<>(
          "log.redaction.credential.provider.path",
          "",
          SettingType.matching("nothing, or a credential provider's URI", "(\\w+://.+)?"),
          "The Hadoop credential provider for the redaction keys. If empty, each key is a keystore in the vault.");

  public static final Setting<String> PLUGIN_DIRECTORY =
      new Setting<>(
          "log.decorator.lib.dir",
          "",
          SettingType.matching("nothing, or an absolute path", "(/.*)?"),
          "A directory on the master with the jars of plug-in decorators.");

  private VaultSettings() {}
}
