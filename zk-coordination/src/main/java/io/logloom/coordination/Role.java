package io.logloom.coordination;

import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.HarvesterSettings;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Setting;
import java.util.Arrays;
import java.util.Locale;

/** A kind of process of which the master keeps a requested number running. */
public enum Role {
  SAVER("log.saver", SaverSettings.INSTANCES, SaverSettings.MEMORY_MB, SaverSettings.CORES),
  COLLECTOR(
      "collector",
      CollectorSettings.INSTANCES,
      CollectorSettings.MEMORY_MB,
      CollectorSettings.CORES),
  HARVESTER(
      "harvester",
      HarvesterSettings.INSTANCES,
      HarvesterSettings.MEMORY_MB,
      HarvesterSettings.CORES);

  /** Its name in URLs, in YARN, and as a stream. */
  public final String service;

  @SuppressWarnings("ImmutableEnumChecker") // Settings are constants.
  public final Setting<Integer> instances;

  @SuppressWarnings("ImmutableEnumChecker")
  public final Setting<Integer> memoryMb;

  @SuppressWarnings("ImmutableEnumChecker")
  public final Setting<Integer> cores;

  Role(
      String service,
      Setting<Integer> instances,
      Setting<Integer> memoryMb,
      Setting<Integer> cores) {
    this.service = service;
    this.instances = instances;
    this.memoryMb = memoryMb;
    this.cores = cores;
  }

  public static Role ofService(String service) {
    return Arrays.stream(values())
        .filter(role -> role.service.equals(service))
        .findAny()
        .orElseThrow();
  }

  /** Its name at the start of a sentence. */
  public String title() {
    return name().charAt(0) + toString().substring(1);
  }

  /** Its name in messages and znode paths. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
