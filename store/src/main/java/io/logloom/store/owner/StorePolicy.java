package io.logloom.store.owner;

import io.logloom.coordination.ActiveReads;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import java.time.Duration;

/**
 * When files are cut, merged, sealed and cleaned up.
 *
 * @param mergeWidth how many recent files are merged at a time
 * @param manifestSources how many changed sources a manifest holds, before they go to a file
 * @param readGrace how long a replaced file stays for reads that have not yet announced themselves
 */
public record StorePolicy(
    Duration sealAge,
    long sealBytes,
    int rowGroupBytes,
    int mergeWidth,
    int manifestSources,
    Duration cleanupInterval,
    int cleanupBatchSize,
    Duration readGrace) {
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  public static StorePolicy of(Settings settings) {
    return new StorePolicy(
        settings.get(StoreSettings.SEAL_AGE),
        settings.get(StoreSettings.SEAL_BYTES),
        settings.get(StoreSettings.ROW_GROUP_BYTES),
        8,
        2_000,
        settings.get(StoreSettings.CLEANUP_INTERVAL),
        settings.get(StoreSettings.CLEANUP_BATCH_SIZE),
        ActiveReads.ANNOUNCE_INTERVAL.multipliedBy(6));
  }

  /**
   * The start of the period that a time of receipt falls in. Each day is cut into periods of the
   * seal age. No file spans two, and a period's events are sealed when it ends.
   */
  public long periodOf(long received) {
    return received - Math.floorMod(received, DAY_MILLIS) % sealAge.toMillis();
  }
}
