package io.logloom.search.scan;

import com.google.common.base.Ticker;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The memory that all reads share for putting events in order. Beyond it, they use the disk.
 *
 * <p>A read whose client takes nothing is blocked, and cannot give anything back. So the thread
 * that needs the memory moves other reads' events to disk itself. It must hold no lock meanwhile.
 */
public final class ReadMemory {
  /** How many splits one read may load before it needs them. */
  static final int LOOK_AHEAD_EACH = Math.min(8, Runtime.getRuntime().availableProcessors() + 1);

  private static final int HEAP_SHARE = 4;

  /** About what a row group of the default size takes once it is decoded. */
  private static final long SPLIT_BYTES = 16 << 20;

  /** A read that holds less than this share would take as much back at once. */
  private static final int SMALL_READ_SHARE = 256;

  /** A read that has loaded nothing for this long is the first to lose what it holds. */
  private static final Duration IDLE = Duration.ofSeconds(1);

  private final long limit;
  private final Ticker ticker;
  private final Semaphore lookAhead;
  private final Semaphore loads;
  private final AtomicLong used = new AtomicLong();
  private final Set<EventMerger> reads = ConcurrentHashMap.newKeySet();

  /** {@code lookAhead} is how many splits all reads together may load before they need them. */
  public ReadMemory(long limit, int lookAhead, Ticker ticker) {
    this.limit = limit;
    this.ticker = ticker;
    this.lookAhead = new Semaphore(lookAhead);
    this.loads = new Semaphore((int) Math.max(2, Math.min(1_024, limit / SPLIT_BYTES)), true);
  }

  public static ReadMemory ofHeap() {
    return new ReadMemory(
        Runtime.getRuntime().maxMemory() / HEAP_SHARE, 2 * LOOK_AHEAD_EACH, Ticker.systemTicker());
  }

  Ticker ticker() {
    return ticker;
  }

  void register(EventMerger read) {
    reads.add(read);
  }

  void unregister(EventMerger read) {
    reads.remove(read);
  }

  void add(long bytes) {
    used.addAndGet(bytes);
  }

  long usedBytes() {
    return used.get();
  }

  /** Spills reads until the rest fit: idle ones before active ones, and the largest first. */
  void enforceLimit() {
    for (int left = reads.size(); left > 0 && used.get() > limit; left--) {
      EventMerger idle = largest(true);
      EventMerger next = idle != null ? idle : largest(false);
      if (next == null) {
        return;
      }
      next.spill();
    }
  }

  /** Bounds the splits that are being decoded, whose size is not known until they are. */
  Semaphore loads() {
    return loads;
  }

  /** Takes the look-ahead from idle reads, if there is none left for an active one. */
  void reclaimLookAhead() {
    if (lookAhead.availablePermits() == 0) {
      reads.stream().filter(this::isIdle).forEach(EventMerger::dropLookAhead);
    }
  }

  boolean takeLookAhead() {
    return used.get() <= limit && lookAhead.tryAcquire();
  }

  void returnLookAhead(int splits) {
    lookAhead.release(splits);
  }

  private @Nullable EventMerger largest(boolean onlyIdle) {
    EventMerger largest = null;
    long most = limit / SMALL_READ_SHARE;
    for (EventMerger read : reads) {
      long bytes = read.spillableBytes();
      if (bytes > most && (!onlyIdle || isIdle(read))) {
        largest = read;
        most = bytes;
      }
    }
    return largest;
  }

  private boolean isIdle(EventMerger read) {
    return ticker.read() - read.activeAt() >= IDLE.toNanos();
  }
}
