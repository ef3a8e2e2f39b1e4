package io.logloom.search.tail;

import io.logloom.core.ScratchDirectory;
import java.nio.file.Path;

/**
 * How much of the tail is kept.
 *
 * @param diskBytes for the events beyond {@code heapBytes}, in a private part of {@code directory}
 */
public record TailLimits(long heapBytes, long diskBytes, Path directory) {
  private static final int HEAP_SHARE = 8;
  private static final long DISK_BYTES = 2L << 30;

  public static TailLimits ofHeap() {
    return new TailLimits(
        Runtime.getRuntime().maxMemory() / HEAP_SHARE, DISK_BYTES, ScratchDirectory.TEMPORARY);
  }

  /** So many quarters of each limit. */
  TailLimits quarters(int count) {
    return new TailLimits(heapBytes / 4 * count, diskBytes / 4 * count, directory);
  }
}
