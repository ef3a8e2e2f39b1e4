package io.logloom.marker;

import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The calls that publish an event and write it to a file. A checkpoint is taken between them, so
 * that its batches and its bytes have the same events. Thread-safe.
 */
public final class LoggingCalls {
  /** A pause takes a few system calls. This limit is for a checkpoint that is held up. */
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(20);

  private static final Duration LONGEST_WAIT = Duration.ofMillis(250);
  private static final long POLL_NANOS = 20_000;
  private static final int ATTEMPTS = 3;
  private static final long BEGUN = 1L << Integer.SIZE;

  /** The high half counts the calls that have begun, and the low half those that have not ended. */
  private static volatile AtomicLong calls = new AtomicLong();

  private static volatile CountDownLatch pause = new CountDownLatch(0);

  interface Work {
    void run() throws IOException;
  }

  private LoggingCalls() {}

  /** Returns false if this thread is in a call already. */
  public static boolean begin() {
    CurrentEvent current = CurrentEvent.get();
    if (current.countedIn != null) {
      return false;
    }
    CountDownLatch latch = pause;
    if (latch.getCount() > 0) {
      await(latch);
    }
    current.countedIn = calls;
    current.countedIn.addAndGet(BEGUN + 1);
    return true;
  }

  /** Returns false if this thread was in no call. */
  public static boolean end() {
    CurrentEvent current = CurrentEvent.get();
    AtomicLong counter = current.countedIn;
    if (counter != null) {
      counter.decrementAndGet();
      current.countedIn = null;
    }
    return counter != null;
  }

  public static boolean isInCall() {
    return CurrentEvent.get().countedIn != null;
  }

  /** Does the work while no call is under way, if it can. It repeats work that a call disturbs. */
  static void runBetween(Work work) throws IOException {
    Deadline deadline = Deadline.after(LONGEST_WAIT);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      CountDownLatch latch = new CountDownLatch(1);
      pause = latch;
      try {
        long before = calls.get();
        for (; (int) before != 0 && !deadline.hasPassed(); before = calls.get()) {
          LockSupport.parkNanos(POLL_NANOS);
        }
        work.run();
        if ((int) before != 0) {
          // A call hangs, or has ended with an exception. Later checkpoints do not wait for it.
          calls = new AtomicLong();
          return;
        } else if (calls.get() == before) {
          return;
        }
      } finally {
        latch.countDown();
      }
    }
  }

  private static void await(CountDownLatch latch) {
    try {
      if (!latch.await(LONGEST_PAUSE.toNanos(), TimeUnit.NANOSECONDS)) {
        latch.countDown();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
