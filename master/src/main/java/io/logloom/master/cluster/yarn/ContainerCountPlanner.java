package io.logloom.master.cluster.yarn;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Decides how to get one application master to the requested number of containers.
 *
 * <p>Twill's begins each attempt with the count of the launch. A change that reaches it while it is
 * launching a container keeps it from ever asking for another, so it is told only when the last
 * change is complete and the count stands still. It also never replaces a container that exits with
 * 0 or loses its disks. Whatever leaves it stuck has the same cure: another application.
 */
final class ContainerCountPlanner {
  /** Longer than Twill takes to kill a container that ignores its request to stop. */
  static final Duration STALL_LIMIT = Duration.ofSeconds(60);

  /** Longer than Twill takes to launch a container that it has been granted. */
  static final Duration SETTLING = Duration.ofSeconds(4);

  enum Move {
    NONE,
    RESIZE,
    REPLACE
  }

  private final LongSupplier nanoTime;
  private String attempt = "";
  private int told;
  private boolean changing;
  private int lastRunning;
  private long steadySinceNanos;
  private long progressNanos;

  ContainerCountPlanner(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  /**
   * The next move; call {@link #told} once a {@code RESIZE} is done.
   *
   * @param queued whether the scheduler has requests that it has not granted
   */
  Move next(String currentAttempt, int requested, int running, boolean queued) {
    long now = nanoTime.getAsLong();
    if (!currentAttempt.equals(attempt)) {
      attempt = currentAttempt;
      told = 0;
      changing = false;
      lastRunning = -1;
    }
    if (running != lastRunning) {
      steadySinceNanos = now;
    }
    if (running == requested || running != lastRunning || (queued && running < requested)) {
      progressNanos = now;
    }
    lastRunning = running;
    changing &= running != told;
    if (now - progressNanos > STALL_LIMIT.toNanos()) {
      return Move.REPLACE;
    }
    boolean idle = running > 0 && !changing && now - steadySinceNanos >= SETTLING.toNanos();
    return idle && running != requested && told != requested ? Move.RESIZE : Move.NONE;
  }

  void told(int count) {
    told = count;
    changing = true;
    progressNanos = nanoTime.getAsLong();
  }
}
