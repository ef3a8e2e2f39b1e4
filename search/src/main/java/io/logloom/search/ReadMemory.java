package io.logloom.search;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** The memory that all reads share for putting events in order. Beyond it, they use the disk. */
public final class ReadMemory {
  /** How many pieces one read may load before it needs them. */
  static final int LOOK_AHEAD_EACH = Math.min(8, Runtime.getRuntime().availableProcessors() + 1);

  private static final int HEAP_SHARE = 4;

  /** A read that holds less than this share is not the one to blame. */
  private static final int SMALL_READ_SHARE = 32;

  private final long limit;
  private final Semaphore lookAhead;
  private final AtomicLong used = new AtomicLong();

  /** For reads that load nothing before they need it. */
  public ReadMemory(long limit) {
    this(limit, 0);
  }

  private ReadMemory(long limit, int lookAhead) {
    this.limit = limit;
    this.lookAhead = new Semaphore(lookAhead);
  }

  public static ReadMemory ofHeap() {
    return new ReadMemory(Runtime.getRuntime().maxMemory() / HEAP_SHARE, 2 * LOOK_AHEAD_EACH);
  }

  void add(long bytes) {
    used.addAndGet(bytes);
  }

  boolean mustFree(long heldBytes) {
    return used.get() > limit && heldBytes > limit / SMALL_READ_SHARE;
  }

  boolean takeLookAhead() {
    return used.get() <= limit && lookAhead.tryAcquire();
  }

  void returnLookAhead(int pieces) {
    lookAhead.release(pieces);
  }
}
