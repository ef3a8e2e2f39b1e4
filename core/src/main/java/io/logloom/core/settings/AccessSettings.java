package io.logloom.core.settings;

/** Who may call the master and the collectors. */
public final class AccessSettings {
  public static final Setting<Boolean> ENABLED =
      new Setting<>(
          "security.enabled",
          "true",
          SettingType.flag(),
          "Whether callers have to sign in. Without it, whoever reaches the master is its admin. The sandbox turns it off.");

  public static final Setting<String> ADMIN_TOKEN_FILE =
      new Setting<>(
          "security.admin.token.file",
          "${local.data.dir}/admin.token",
          SettingType.text(),
          "Where a master that finds no valid token writes an admin's, for its own user alone.");

  public static final Setting<Boolean> STORE_ACLS =
      new Setting<>(
          "security.store.acls.enabled",
          "false",
          SettingType.flag(),
          "Whether a role that may read a namespace also gets its sealed files, through HDFS ACLs.");

  private AccessSettings() {}
}
