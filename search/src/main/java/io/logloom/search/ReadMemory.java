package io.logloom.search;

import java.util.concurrent.atomic.AtomicLong;

/** The memory that all reads share for putting events in order. Beyond it, they use the disk. */
public final class ReadMemory {
  private static final int HEAP_SHARE = 4;

  /** A read that holds less than this share is not the one to blame. */
  private static final int SMALL_READ_SHARE = 32;

  private final long limit;
  private final AtomicLong used = new AtomicLong();

  public ReadMemory(long limit) {
    this.limit = limit;
  }

  public static ReadMemory ofHeap() {
    return new ReadMemory(Runtime.getRuntime().maxMemory() / HEAP_SHARE);
  }

  void add(long bytes) {
    used.addAndGet(bytes);
  }

  boolean mustFree(long heldBytes) {
    return used.get() > limit && heldBytes > limit / SMALL_READ_SHARE;
  }
}
